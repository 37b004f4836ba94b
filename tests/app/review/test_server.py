import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
import pytest

import sigaudit
from sigaudit.analysis.gains.audit import audit_gains
from sigaudit.corpus.corrections.csv_file import add_correction, read_corrections
from sigaudit.corpus.errors import InputError
from sigaudit.review.server import ReviewServer
from sigaudit.review.session import Session
from sigaudit.run.checking import checked_papers
from support.corrections import P_BOX, correction
from support.venues import column, invented_venue, paper, stored


@pytest.fixture
def server(serve, folder):
    return serve(folder)


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client


def number(client, paper, text):
    items = client.get("/paper", params={"paper": paper}).json()["items"]
    return next(item for item in items if item["text"] == text)


def decision(item, action, **form):
    return {"paper": item["paper"], "id": item["id"], "action": action, "form": form}


def test_only_the_page_itself_is_answered(server, client, folder):
    port = server.server_address[1]
    assert server.socket.getsockname()[0] == "127.0.0.1"
    request = decision(number(client, "anchor", "86.8"), "reject")
    for headers in [
        {"Host": f"other.example:{port}"},
        {"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"},
        {"Host": f"127.0.0.1.other.example:{port}"},
        {"Origin": "http://other.example"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ]:
        assert client.get("/papers", headers=headers).status_code == 403
        assert client.post("/decide", json=request, headers=headers).status_code == 403
    assert client.post("/decide", json=request, headers={"Content-Type": "text/plain"}).status_code == 415
    assert read_corrections(folder) == []
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert client.post("/decide", json=request, headers=own).status_code == 200
    assert "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]


def test_a_decision_is_saved_at_once_applied_and_undone(client, folder):
    item = number(client, "anchor", "86.8")
    answer = client.post("/decide", json=decision(item, "edit", value="87.90", n="1,500")).json()
    (shown,) = (one for one in answer["items"] if one["id"] == item["id"])
    assert (shown["text"], shown["was"], shown["status"]) == ("87.90", "86.8", "edited")
    assert answer["contests"][0]["sides"][0]["score"] == "87.90"
    (main,) = sigaudit.load(folder).comparisons.query("primary and paper_id == 'anchor'").itertuples()
    assert (main.gain, main.n) == (2.5, 1500)
    client.post("/withdraw", json={"key": answer["made"][0]["key"]})
    assert number(client, "anchor", "86.8") == item


def test_mending_the_p_value_behind_a_question_withdraws_the_question(client, folder):
    def questioned():
        return {finding.paper_id for finding in audit_gains(sigaudit.load(folder)).findings}

    assert "plover" in questioned()
    client.post("/decide", json=decision(number(client, "plover", "0.001"), "edit", value=".901"))
    assert "plover" not in questioned()


def test_the_list_starts_with_the_tables_behind_questions_and_lost_corrections_are_named(client, folder):
    assert client.get("/papers?show=influential").json()["papers"][0]["reason"].startswith("The report asks")
    client.post("/decide", json=decision(number(client, "anchor", "86.8"), "confirm"))
    path = folder / "corrections.csv"
    path.write_text(path.read_text().replace(read_corrections(folder)[0].sha256, "f" * 64))
    assert number(client, "anchor", "86.8")["status"] is None
    assert "matches no number" in client.get("/decisions").json()["decisions"][0]["problem"]


def test_bad_requests_get_a_reason_and_write_nothing(client, folder):
    item = number(client, "anchor", "86.8")
    for reply, reason in [
        (client.post("/decide", json=decision(item, "edit", value="high")), "not a number"),
        (client.post("/decide", json=decision(item, "edit", role="boss")), "proposed, baseline, other"),
        (client.post("/decide", json=decision(item | {"id": "x"}, "confirm")), "no longer in the dataset"),
        (client.post("/decide", json=decision(item, "edit", system="x" * 70_000)), "too long"),
        (client.post("/decide", json=[]), "malformed"),
        (client.get("/page.png?paper=anchor&page=9"), "cannot be drawn"),
        (client.get("/paper?paper=nobody"), "no paper"),
        (client.get("/__init__.py"), "no such page"),
    ]:
        assert reply.is_client_error
        assert reason in reply.json()["error"]
    assert read_corrections(folder) == []


def test_a_port_in_use_is_explained(server):
    with pytest.raises(InputError, match="--port"):
        ReviewServer(server.session, server.server_address[1])


def test_the_command_prints_its_address_and_stops_on_ctrl_c(folder):
    command = [sys.executable, "-m", "sigaudit", "review", str(folder), "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert "sigaudit review" in httpx.get(process.stdout.readline().strip(), trust_env=False).text
        finally:
            process.send_signal(signal.SIGINT)
        assert "sigaudit report" in process.stderr.read()
    assert process.returncode == 0


def test_every_decision_names_the_number_as_it_was_extracted(client, folder):
    item = number(client, "anchor", "86.8")
    for form in ({"value": "87.90"}, {"n": "1500"}):
        client.post("/decide", json=decision(item, "edit", **form))
    assert [one.was for one in read_corrections(folder)] == ["86.8", "86.8"]


@pytest.mark.parametrize("command", ["pvalues", "domains"])
def test_an_analysis_reports_a_correction_that_no_longer_matches(cli, folder, command):
    add_correction(folder, correction(P_BOX, value=1.0))
    (unmatched,) = sigaudit.load(folder).corrections.unmatched
    done = cli(command, folder, "--json")
    assert str(unmatched) in done.stderr and json.loads(done.stdout)


def test_a_tabs_decisions_are_saved_in_the_order_that_it_made_them(server, client, folder):
    item = number(client, "anchor", "86.8")
    seen = {"tab": "one", "version": server.session.version("anchor")}

    def send(at):
        request = decision(item, "edit", value=f"8{at}.0") | seen | {"number": at}
        return client.post("/decide", json=request, timeout=30).status_code

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(send, [3, 2, 1])) == [200] * 3
    assert [one.changes["value"] for one in read_corrections(folder)] == [81, 82, 83]


def test_a_misplaced_point_is_questioned(client, folder):
    reply = client.post("/decide", json=decision(number(client, "anchor", "86.8"), "edit", value="8.68"))
    assert "you typed 8.68" in reply.json()["error"] and read_corrections(folder) == []


def test_rebuilding_keeps_the_title_and_renews_the_anonymous_report(serve, demo_papers, tmp_path):
    sigaudit.audit(demo_papers / "anchor.pdf", tmp_path, formats="md", anonymous=True, title="Our Workshop")
    reports = [tmp_path / "report.md", tmp_path / "report-anonymous.md"]
    before = [path.read_text("utf-8") for path in reports]
    session = serve(tmp_path).session
    for table in session.paper("anchor")["tables"]:
        session.decide("anchor", table["anchor"], "edit", {"design": "other"})
    assert session.rebuild() == {"reports": list(map(str, reports)), "is_current": True}
    for path, old in zip(reports, before, strict=True):
        assert old != (new := path.read_text("utf-8")) and "Our Workshop" in new


def test_a_settled_paper_of_the_sample_has_only_its_headline_checked(tmp_path):
    session = Session(stored(tmp_path, invented_venue(60)))
    sampled = [row["paper"] for row in session.listing.papers("sample", "")["papers"]]
    outside = {row["paper"] for row in session.listing.papers("unreviewed", "")["papers"]} - set(sampled)
    for paper_id in (sampled[0], min(outside)):
        session.settle(paper_id, None)
    checked = checked_papers(sigaudit.load(tmp_path), 1)
    assert list(checked.drawn) == sampled and len(sampled) == 50
    assert checked.settled == {sampled[0]} and "person" not in checked.checked_by.values()


def test_a_role_that_differs_by_column_is_shown_so_and_a_contest_without_a_pair_is_no_headline(tmp_path):
    scores = [*column("a", [80, 70]), *(replace(one, role="baseline") for one in column("a", [60, 50], 1))]
    session = Session(stored(tmp_path, [paper("a", scores=scores)]))
    assert [one["role"] for one in session.paper("a")["tables"][0]["systems"]] == ["varies", "baseline"]
    with pytest.raises(InputError, match="marked as the authors’ own"):
        session.settle("a", "a:t1:r0c1")
