import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from email.utils import formatdate
from pathlib import Path

import pytest

from sigaudit.corpus.errors import InputError, SigauditError, UnreadablePaper
from sigaudit.corpus.files import cache_folder
from sigaudit.corpus.input_formats import format_of
from sigaudit.corpus.sources import http
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.services import pace_of
from support.web import Reply, fetched, ids, tiny_pdf

PDF = tiny_pdf()


@pytest.fixture
def downloads():
    with closing(Downloads(pace_of)) as opened:
        yield opened


def get(downloads, url, crc32=None):
    return downloads.paper(url, crc32, 1000).read_bytes()


def refusal(downloads, url, crc32=None):
    with pytest.raises(UnreadablePaper) as caught:
        get(downloads, url, crc32)
    return caught.value.status, caught.value.reason


@pytest.mark.parametrize(
    "fault",
    [Reply(status=429), Reply(status=500), Reply(), Reply(PDF, cut=True), Reply(PDF, cut=True, sized=False)],
    ids=["429", "500", "empty", "cut", "cut-unannounced"],
)
def test_a_passing_fault_is_retried_and_the_paper_kept(server, downloads, fault):
    url = server.serve("/a.pdf", fault, fault, PDF)
    assert get(downloads, url) == get(Downloads(pace_of), url) == PDF
    assert len(server.requests) == 3
    assert server.requests[0].agent.startswith("sigaudit/")


@pytest.mark.parametrize(
    ("reply", "status", "words", "requests"),
    [
        (Reply(status=503), "download_failed", "HTTP 503", 5),
        (Reply(PDF, cut=True), "download_failed", "failed 5 times", 5),
        (Reply(status=403), "download_failed", "HTTP 403", 1),
        (
            Reply(b"<!DOCTYPE html>Sign in", headers=[("Content-Type", "application/pdf")]),
            "not_pdf",
            "web page",
            1,
        ),
        (Reply(PDF * 99), "too_large", "--max-size", 1),
        (Reply(PDF * 99, sized=False), "too_large", "--max-size", 1),
        (Reply(status=302, headers=[("Location", "/a.pdf")]), "download_failed", "redirects", 21),
    ],
)
def test_a_lasting_fault_is_explained_and_not_kept(server, downloads, reply, status, words, requests):
    found, reason = refusal(downloads, server.serve("/a.pdf", reply))
    assert (found, len(server.requests)) == (status, requests) and words in reason
    assert not cache_folder().exists()


def test_a_missing_paper_is_asked_for_again_only_on_refresh(server, downloads):
    url = server.serve("/a.pdf", Reply(status=404), PDF)
    assert refusal(downloads, url) == refusal(downloads, url)
    assert get(Downloads(pace_of, refresh=True), url) == get(downloads, url) == PDF


def test_a_new_checksum_renews_the_kept_copy(server, downloads):
    revised = tiny_pdf("revised")
    url = server.serve("/a.pdf", Reply(PDF, cut=True, sized=False), PDF, revised)
    assert get(downloads, url, f"{zlib.crc32(PDF):08x}") == PDF
    assert get(downloads, url, f"{zlib.crc32(revised):08x}") == revised


def test_a_whole_file_with_another_checksum_is_fetched_once_and_kept_with_a_remark(server):
    paper = '<paper id="1"><pdf hash="0000000A"/></paper>'
    server.serve(
        "/xml/2030.toy.xml",
        f'<collection id="2030.toy"><volume id="1">{paper}</volume></collection>'.encode(),
    )
    server.serve("/acl/2030.toy-1.1.pdf", PDF)
    for _ in range(2):
        [file] = fetched("acl:2030.toy")
        assert file.path.read_bytes() == PDF and "checksum" in file.remark
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("name", "content"), [("a.xml", b"<article></article>"), ("a.tex", rb"\documentclass{article}")]
)
def test_a_plain_address_may_be_jats_or_latex(server, name, content):
    url = server.serve(f"/{name}", content)
    assert ids(url) == ["a"] and format_of(fetched(url)[0].path) == format_of(Path(name))


def test_the_waits_between_tries_double(server, downloads, monkeypatch):
    waits = []
    monkeypatch.setenv("SIGAUDIT_DELAY", "0.001")
    monkeypatch.setattr(http.Web, "_sleep", lambda _, seconds: waits.append(seconds))
    refusal(downloads, server.serve("/a.pdf", Reply(status=500)))
    assert waits == [0.001, 0.002, 0.004, 0.008]


def test_retry_after_is_honoured(server, downloads):
    get(downloads, server.serve("/a.pdf", Reply(status=429, headers=[("Retry-After", 1)]), PDF))
    assert server.requests[1].time - server.requests[0].time >= 1


def test_a_server_that_asks_for_an_hour_is_left_alone(server, downloads):
    later = formatdate(time.time() + 3600, usegmt=True)
    assert (
        "pause of 3"
        in refusal(downloads, server.serve("/a.pdf", Reply(status=503, headers=[("Retry-After", later)])))[1]
    )
    assert "not tried" in refusal(downloads, server.serve("/b.pdf", PDF))[1]
    assert len(server.requests) == 1


def test_a_server_that_keeps_failing_is_left_alone(server, downloads):
    for number in range(http.FAILURES_TO_GIVE_UP + 3):
        refusal(downloads, server.serve(f"/{number}.pdf", Reply(status=500)))
    assert len(server.requests) == http.FAILURES_TO_GIVE_UP * http.ATTEMPTS


def test_threads_share_one_pace(server, downloads, monkeypatch):
    monkeypatch.setenv("SIGAUDIT_DELAY", "0.1")
    urls = [server.serve(f"/{number}.pdf", PDF) for number in range(4)]
    start = time.monotonic()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda url: get(downloads, url), urls)) == [PDF] * 4
    assert server.requests[-1].time - start >= 0.3


@pytest.mark.parametrize(
    ("host", "delay", "expected"),
    [
        ("export.arxiv.org", 0, (3, 1)),
        ("arxiv.org", None, (3, 1)),
        ("aclanthology.org", 0, (0.2, 4)),
        ("a.test", 5, (5, 4)),
    ],
)
def test_a_delay_can_only_slow_a_real_host(host, delay, expected):
    url = f"https://{host}/a.pdf"
    assert (http.interval(url, pace_of(url), delay), pace_of(url).connections) == expected


def test_a_wrong_delay_is_explained(server, downloads, monkeypatch):
    monkeypatch.setenv("SIGAUDIT_DELAY", "soon")
    with pytest.raises(InputError, match="SIGAUDIT_DELAY"):
        get(downloads, server.serve("/a.pdf", PDF))


def test_a_cache_that_cannot_be_written_is_named(server, downloads):
    cache_folder().write_text("a file in the way")
    with pytest.raises(SigauditError, match="SIGAUDIT_CACHE"):
        get(downloads, server.serve("/a.pdf", PDF))


def test_no_address_leads_outside_the_cache(server, downloads):
    path = downloads.paper(server.serve("/..%2F..%2F..%2Fup.pdf", PDF), None, 1000)
    assert path.resolve().parent == cache_folder() / "downloads/127_0_0_1"
