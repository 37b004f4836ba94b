import gzip
import io
import json
import random
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

import sigaudit
from sigaudit.corpus.errors import InputError, UnreadablePaper
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import Pace
from sigaudit.corpus.sources.services import arxiv, pace_of
from support.web import Reply, fetched, ids, tiny_pdf

TEX = rb"\documentclass{article}\begin{document}Song grew, $t(20) = 1.10$, $p = .001$.\end{document}"


def feed(arxiv_ids, total, comment=""):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/{one}</id><title>On\n  {one}</title>"
        f"<published>2030-01-02T00:00:00Z</published><x:comment>{comment}</x:comment></entry>"
        for one in arxiv_ids
    )
    spaces = 'xmlns:o="http://a9.com/-/spec/opensearch/1.1/" xmlns:x="http://arxiv.org/schemas/atom"'
    body = f"<o:totalResults>{total}</o:totalResults>{entries}"
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {spaces}>{body}</feed>'.encode()


def refusal():
    return feed(["x"], 1).replace(b"/abs/x</id>", b"/api/errors#x</id><summary>no such field</summary>")


def test_an_arxiv_query_is_paged_past_an_empty_reply(server, monkeypatch):
    monkeypatch.setattr(arxiv, "PAGE_SIZE", 2)
    found = [f"3001.0000{n}" for n in range(5)]

    def page(request):
        return feed([f"{one}v2" for one in found[int(request.query["start"]) :][:2]], 5)

    server.serve("/arxiv/api/query", page, feed([], 5), feed([], 0), page)
    assert ids("arxiv:toy parsing", limit=3) == found[:3]
    assert ids("arxiv:toy parsing") == found
    assert [request.query["start"] for request in server.requests] == ["0", "2", "2", "2", "4"]
    assert server.requests[0].query["search_query"] == "all:toy AND all:parsing"


def test_arxiv_ids_old_new_withdrawn_and_unknown(server):
    server.serve(
        "/arxiv/api/query", feed(["cs/0112017v1", "3001.00001v3"], 2, "This paper has been withdrawn")
    )
    papers = sigaudit.list_papers("arxiv:3001.00001, cs/0112017v1,3001.99999")
    assert papers.location[:2].tolist() == [
        f"{server.url}/arxiv/pdf/{one}" for one in ("3001.00001v3", "cs/0112017v1")
    ]
    assert papers.loc[0, ["paper_id", "title", "year", "retracted"]].tolist() == [
        "3001.00001",
        "On 3001.00001v3",
        2030,
        True,
    ]
    assert "no paper with this id" in papers.reason[2]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (feed([], 0), "found nothing"),
        (feed(["3001.00001v1"], 10_001), "at most 10,000"),
        (refusal(), "arXiv refused"),
        (Reply(refusal(), status=400), "arXiv refused 'cat:cs.CL': no such field"),
    ],
)
def test_a_query_that_arxiv_cannot_answer(server, reply, message):
    server.serve("/arxiv/api/query", reply)
    with pytest.raises(InputError, match=message):
        ids("arxiv:cat:cs.CL")


def test_no_page_reaches_past_the_last_result_that_arxiv_gives(server, monkeypatch):
    monkeypatch.setattr(arxiv, "_MOST_RESULTS", 5)
    monkeypatch.setattr(arxiv, "PAGE_SIZE", 3)

    def page(request):
        start, size = int(request.query["start"]), int(request.query["max_results"])
        return (
            Reply(status=500)
            if start + size > 5
            else feed([f"3001.0000{start + n}" for n in range(size)], 99)
        )

    server.serve("/arxiv/api/query", page)
    assert len(ids("arxiv:cs.CL", limit=5)) == 5


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("hep-th", "cat:hep-th"),
        ("cond-mat.stat-mech", "cat:cond-mat.stat-mech"),
        ("cs.cl", "cat:cs.CL"),
        ("astro-ph", "(cat:astro-ph OR cat:astro-ph.*)"),
        ("self-attention", "all:self-attention"),
        ("node.js", "all:node.js"),
    ],
)
def test_a_category_is_no_word_search(server, name, query):
    server.serve("/arxiv/api/query", Reply(status=406), feed(["3001.00001v1"], 1))
    assert ids(f"arxiv:{name}") == ["3001.00001"]
    assert [request.query["search_query"] for request in server.requests] == [query] * 2


def test_a_batch_of_unknown_ids_costs_only_itself(server, monkeypatch):
    monkeypatch.setattr(arxiv, "_IDS_IN_A_REQUEST", 1)
    server.serve("/arxiv/api/query", feed([], 0), feed(["3001.00001v1"], 1))
    assert sigaudit.list_papers("arxiv:3001.99999,3001.00001").location.notna().tolist() == [False, True]


def test_nothing_more_is_asked_after_a_denial_even_through_a_redirect(server):
    urls = [server.serve(f"/arxiv/pdf/{number}", Reply(status=403)) for number in range(100)]
    with closing(Downloads(pace_of)) as downloads:

        def get(url):
            with suppress(UnreadablePaper):
                return downloads.paper(url, None, 1000)

        with ThreadPoolExecutor(4) as threads:
            assert not any(threads.map(get, urls))
        assert get(server.serve("/doi", Reply(status=302, headers=[("Location", urls[0])]))) is None
        assert get(server.serve("/elsewhere.pdf", tiny_pdf()))
    assert sum("/arxiv/" in request.path for request in server.requests) == 1


def test_a_redirect_waits_for_the_turn_of_the_host_that_it_leads_to(server, monkeypatch):
    monkeypatch.delenv("SIGAUDIT_DELAY")
    target = server.serve("/slow/a.pdf", tiny_pdf())
    with closing(Downloads(lambda url: Pace(0.3, 1, "slow") if "/slow/" in url else Pace(0))) as downloads:
        for name in "ab":
            downloads.paper(
                server.serve(f"/{name}", Reply(status=302, headers=[("Location", target)])), None, 99
            )
    assert server.requests[3].time - server.requests[0].time >= 0.3


def test_a_withdrawn_version_gives_way_to_the_last_that_has_a_file(server):
    server.serve("/arxiv/api/query", feed(["3001.00001v4"], 1))
    urls = [server.serve(f"/arxiv/pdf/3001.00001v{number}", tiny_pdf(number)) for number in (1, 2)]
    [file] = fetched("arxiv:3001.00001")
    assert file.url == urls[1] and "3001.00001v4 could not be had" in file.remark
    server.requests.clear()
    assert fetched("arxiv:3001.00001") == [file] and not server.requests


def test_a_passing_fault_does_not_bring_in_an_older_version(server):
    server.serve("/arxiv/api/query", feed(["3001.00001v2"], 1))
    server.serve("/arxiv/pdf/3001.00001v2", Reply(status=500))
    server.serve("/arxiv/pdf/3001.00001v1", tiny_pdf())
    assert fetched("arxiv:3001.00001")[0].status == "download_failed"


def project():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in {"plot.png": random.Random(0).randbytes(9000), "main.tex": TEX}.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def test_source_is_read_however_arxiv_packs_it(server, tmp_path):
    names = ["3001.00001v1", "3001.00002v1", "cs/0112017v1"]
    server.serve("/arxiv/api/query", feed(names, 3))
    for name, content in zip(names, [project(), gzip.compress(TEX), TEX], strict=True):
        server.serve(f"/arxiv/src/{name}", Reply(content, sized=False))
    dataset = sigaudit.extract_papers("arxiv-src:cs.CL", tmp_path / "out", jobs=1)
    assert dataset.papers.format.tolist() == ["latex"] * 3
    assert dataset.pvalues.value.tolist() == [0.001] * 3


@pytest.mark.parametrize(
    ("reply", "address"),
    [
        (tiny_pdf(), "src"),
        (Reply(status=404), "pdf"),
        (Reply(status=403), "pdf"),
        (Reply(status=500), "pdf"),
        (gzip.compress(b"%!PS-Adobe"), "pdf"),
        (b"<html>Unavailable</html>", "pdf"),
    ],
    ids=["pdf-only", "none", "private", "unavailable", "postscript", "web-page"],
)
def test_without_source_the_same_versions_pdf_is_read(server, reply, address):
    server.serve("/arxiv/api/query", feed(["3001.00001v2"], 1))
    server.serve("/arxiv/src/3001.00001v2", reply)
    server.serve("/arxiv/src/3001.00001v1", project())
    server.serve("/arxiv/pdf/3001.00001v2", tiny_pdf())
    [file] = fetched("https://arxiv.org/e-print/3001.00001")
    assert (file.path.suffix, file.url) == (".pdf", f"{server.url}/arxiv/{address}/3001.00001v2")


def test_source_that_is_cut_off_is_fetched_again_and_kept(server):
    server.serve("/arxiv/api/query", feed(["3001.00001v1"], 1))
    whole = project()
    server.serve("/arxiv/src/3001.00001v1", Reply(whole, cut=True, sized=False), whole[:-4], whole)
    assert [fetched("arxiv-src:3001.00001")[0].path.read_bytes() for _ in range(2)] == [whole] * 2
    assert len(server.requests) == 4


@pytest.mark.shared
def test_recorded_replies(server, shared):
    def replay(*names):
        records = [json.loads((shared / f"listings/arxiv/{name}.json").read_text()) for name in names]
        server.serve(
            "/arxiv/api/query", *(Reply(one["body"].encode(), one["status_code"]) for one in records)
        )

    replay("error-400")
    with pytest.raises(InputError, match="incorrect id format for abc"):
        ids("arxiv:id:abc")
    replay("unknown-id")
    assert "no paper with this id" in sigaudit.list_papers("arxiv:0808.05394").reason[0]
    replay("query-page-1", "query-page-2")
    assert len(set(ids("arxiv:testing", limit=15))) == 15
