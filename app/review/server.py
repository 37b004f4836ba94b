"""The review page's server. It listens on loopback only, and answers only its own page."""

import json
import sys
import threading
from dataclasses import asdict
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from sigaudit.corpus.errors import DatasetError, InputError, SigauditError
from sigaudit.corpus.location import Box
from sigaudit.review.form import DoubtError
from sigaudit.review.pages import draw_page
from sigaudit.review.session import Session
from sigaudit.review.tables import Json
from sigaudit.review.tabs import Tab, Tabs

LOOPBACK = "127.0.0.1"
_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_FILES = {f"/{path.name}": path for path in _STATIC.iterdir() if path.suffix in _TYPES}
_LARGEST_REQUEST = 65_536
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data: blob:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Reply(NamedTuple):
    body: bytes
    content_type: str
    status: HTTPStatus = HTTPStatus.OK


class ReviewServer(ThreadingHTTPServer):
    """Threads keep a browser's idle connections from blocking it; the work itself is done in turn."""

    def __init__(self, session: Session, port: int = 0) -> None:
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            raise InputError(
                f"Port {port} cannot be used ({error.strerror}). Choose another with --port, or leave it out."
            ) from error
        self.session, self.turn, self.tabs = session, threading.Lock(), Tabs()
        port = self.server_address[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own would wait for a name lookup

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a browser drops what it no longer needs
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 30

    def do_GET(self) -> None:
        reply = self._refusal() or self._answer()
        self.send_response(reply.status)
        headers = {"Content-Type": reply.content_type, "Content-Length": str(len(reply.body)), **_HEADERS}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal stays quiet."""

    def _refusal(self) -> _Reply | None:
        """Another site can reach loopback through the user's browser, by its own name or by ours."""
        host = self.headers.get("Host", "").lower()
        own_origin = f"http://{host}"
        embedded = self.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if (
            host not in self.server.hosts
            or self.headers.get("Origin", own_origin) != own_origin
            or (embedded and self.path != "/")
        ):
            return _error(HTTPStatus.FORBIDDEN, f"Only the page at {self.server.url} is answered.")
        if self.command == "POST" and self.headers.get_content_type() != "application/json":
            return _error(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "A decision is sent as JSON.")
        return None

    def _answer(self) -> _Reply:
        try:
            address = urlsplit(self.path)
            request = self._body() if self.command == "POST" else dict(parse_qsl(address.query))
            if address.path in ("/page", "/page.png"):
                return self._page(address.path, request)
            if self.command == "POST":
                return _json(self._post(address.path, request))
            with self.server.turn:
                return _read(self.server.session, address.path, request)
        except DoubtError as doubt:
            return _error(HTTPStatus.UNPROCESSABLE_ENTITY, str(doubt))
        except SigauditError as error:
            status = HTTPStatus.BAD_REQUEST if isinstance(error, InputError) else HTTPStatus.CONFLICT
            return _error(status, str(error))
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
            return _error(HTTPStatus.BAD_REQUEST, f"The request is malformed ({error!r}). Reload the page.")

    def _post(self, route: str, request: Json) -> Json:
        session = self.server.session
        if route == "/report":  # slow, so decisions do not wait for it
            return session.rebuild()
        order = self.server.tabs.in_order(str(request.get("tab")), int(request.get("number", 0)))
        with order as tab, self.server.turn:
            _require_seen(session, tab, request)
            answer = _write(session, route, request)
            if "version" in answer and "version" in request:
                tab.versions[answer["paper"]] = answer["version"]
            return answer

    def _page(self, route: str, query: dict[str, str]) -> _Reply:
        with self.server.turn:
            path = self.server.session.pdf(query["paper"])
        page = draw_page(path, int(query["page"]))  # slow, so decisions do not wait for it
        if route == "/page.png":
            return _Reply(page.png, "image/png")
        return _json({"width": page.width, "height": page.height, "numbers": list(map(asdict, page.numbers))})

    def _body(self) -> Any:
        length = int(self.headers.get("Content-Length", 0))
        if not 0 <= length <= _LARGEST_REQUEST:
            raise InputError("The decision is too long. Shorten what you typed.")
        return json.loads(self.rfile.read(length))


def _read(session: Session, route: str, query: dict[str, str]) -> _Reply:
    if file := _FILES.get("/index.html" if route == "/" else route):
        return _Reply(file.read_bytes(), f"{_TYPES[file.suffix]}; charset=utf-8")
    match route:
        case "/papers":
            return _json(session.listing.papers(query.get("show", "sample"), query.get("words", "")))
        case "/decisions":
            return _json(session.decisions())
        case "/answers":
            return _json(session.answers(query["paper"]))
        case "/paper":
            return _json(session.paper(query["paper"]))
    return _error(HTTPStatus.NOT_FOUND, "There is no such page.")


def _require_seen(session: Session, tab: Tab, request: Json) -> None:
    """Refuse a decision that rests on a state of the paper which its tab has not seen."""
    if request.get("follows") and tab.has_failed:
        raise InputError("What you did just before was not saved, so this was not done either.")
    if "version" in request:
        paper = request["paper"]
        if session.version(paper) not in (request["version"], tab.versions.get(paper)):
            raise DatasetError("This paper was changed elsewhere, so nothing was saved. Look at it again.")


def _write(session: Session, route: str, request: Json) -> Json:
    match route:
        case "/withdraw" if "key" in request:
            return session.withdraw(request["key"])
        case "/withdraw":
            return session.withdraw_latest(request["paper"])
        case "/settle":
            return session.settle(request["paper"], request["id"])
        case "/mark":
            return session.mark(request["id"], request["mark"], request["was"])
        case "/decide":
            decision = (request[name] for name in ("paper", "id", "action", "form"))
            return session.decide(*decision, is_sure=bool(request.get("sure")))
        case "/supply":
            page, box = int(request["page"]), Box(*map(float, request["box"]))
            return session.supply(request["paper"], page, box, request["record"], request["form"])
    raise InputError("There is no such page.")


def _json(content: object, status: HTTPStatus = HTTPStatus.OK) -> _Reply:
    return _Reply(json.dumps(content).encode(), "application/json", status)


def _error(status: HTTPStatus, message: str) -> _Reply:
    return _json({"error": message}, status)
