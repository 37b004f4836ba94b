"""A server on loopback that stands for every service, with replies that a test scripts."""

import time
from collections import defaultdict
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest

import sigaudit
from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.fetch import Fetcher
from sigaudit.corpus.sources.services import list_remote, pace_of

# Each service's variable, SIGAUDIT_<NAME>_URL, and its folder on the server.
FOLDERS = {"ACL_XML": "xml"} | {
    name.upper(): name for name in ("acl", "pmlr", "arxiv", "neurips", "iclr", "colm", "pmc")
}


class Reply(NamedTuple):
    body: bytes = b""
    status: int = 200
    headers: tuple = ()
    cut: bool = False  # promise the whole body and send half
    sized: bool = True  # without a Content-Length, only the connection's end closes the body


class Request(NamedTuple):
    path: str
    query: dict
    agent: str
    time: float


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        request = Request(url.path, dict(parse_qsl(url.query)), self.headers["User-Agent"], time.monotonic())
        reply = self.server.answer(request)
        self.send_response(reply.status)
        for header in (*reply.headers, *[("Content-Length", len(reply.body))] * reply.sized):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.body[: len(reply.body) // 2] if reply.cut else reply.body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self._replies = defaultdict(lambda: [Reply(status=404)])

    def serve(self, path, *replies):
        """Replies come in turn, and the last repeats. One may be bytes, or a function of the request."""
        self._replies[path] = list(replies)
        return self.url + path

    def answer(self, request):
        self.requests.append(request)
        waiting = self._replies[request.path]
        reply = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        reply = reply(request) if callable(reply) else reply
        return Reply(reply) if isinstance(reply, bytes) else reply

    def handle_error(self, *_):
        """A client that hangs up on a reply that is too large is no fault."""


@pytest.fixture
def server(monkeypatch, tmp_path):
    """Every base URL points here, and the cache is empty."""
    with Server() as running:
        Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        for service, folder in FOLDERS.items():
            monkeypatch.setenv(f"SIGAUDIT_{service}_URL", f"{running.url}/{folder}")
        monkeypatch.setenv("SIGAUDIT_DELAY", "0")
        monkeypatch.setenv("SIGAUDIT_CACHE", str(tmp_path / ".cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield running
        running.shutdown()


def tiny_pdf(words="a paper"):
    """Enough of a PDF for a download's checks."""
    return f"%PDF-1.4\n{words}\n%%EOF\n".encode()


def ids(source, **options):
    return sigaudit.list_papers(source, **options).paper_id.tolist()


def fetched(source, max_bytes=10**6):
    """For each paper of a name, its LocalFile or else its UnreadablePaper."""
    outcomes = []
    with closing(Downloads(pace_of)) as downloads:
        for entry in list_remote(source, downloads).entries:
            try:
                outcomes.append(Fetcher(downloads, max_bytes).fetch(entry))
            except UnreadablePaper as error:
                outcomes.append(error)
    return outcomes
