"""Polite HTTP: paced for each host, retried with back-off, and bounded in size and time."""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from threading import Event, Lock, Semaphore
from typing import TypeVar
from urllib.parse import urlsplit

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from sigaudit.corpus.errors import DownloadError, InputError, NotFound, Refused, TransientError
from sigaudit.corpus.sources.entries import Pace, check_size

T = TypeVar("T")

ATTEMPTS = 5
LONGEST_PAUSE = 300.0
LONGEST_DOWNLOAD = 600.0
SILENCE = 60.0
# After this many addresses in a row have used up their attempts, a host is left alone for the run.
FAILURES_TO_GIVE_UP = 8

_MOST_REDIRECTS = 20
_LONGEST_REFUSAL = 65_536  # bytes
_PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}


class _HostFault(TransientError):
    """A failure that counts against the server."""

    def __init__(self, message: str, host: "_Host") -> None:
        super().__init__(message)
        self.host = host


class _Host:
    """One server's turn-taking, shared by all threads."""

    def __init__(self, pace: Pace, interval: float, closed: Event) -> None:
        self.pace = pace
        self.failures = 0
        self.left_alone: str | None = None  # why
        self._interval = interval
        self._connections = Semaphore(pace.connections)
        self._closed = closed
        self._lock = Lock()
        self._free_at = 0.0

    @contextmanager
    def turn(self, url: str) -> Iterator[None]:
        with self._connections:
            while not self.left_alone and (wait := self._take_turn()) > 0 and not self._closed.wait(wait):
                pass
            if self._closed.is_set():
                raise DownloadError("the run was stopped")
            if self.left_alone:
                raise DownloadError(
                    f"{url} was not tried, as its server {self.left_alone}. Run the command again later."
                )
            yield

    def count_failure(self) -> None:
        self.failures += 1
        if self.failures >= FAILURES_TO_GIVE_UP:
            self.left_alone = "keeps failing"

    def pause(self, seconds: float) -> None:
        with self._lock:
            self._free_at = max(self._free_at, time.monotonic() + seconds)

    def _take_turn(self) -> float:
        with self._lock:
            now = time.monotonic()
            if now < self._free_at:
                return self._free_at - now
            self._free_at = now + self._interval
            return 0.0


class Web:
    def __init__(self, pace_of: Callable[[str], Pace]) -> None:
        self._pace_of = pace_of
        self._delay = _delay()
        self._hosts: dict[str, _Host] = {}
        self._closed = Event()
        self._client = _client()

    def get(self, url: str, max_bytes: int, check: Callable[[bytes], T]) -> T:
        """What `check` makes of the reply. It may raise TransientError to ask for another try."""
        retrying = Retrying(
            retry=retry_if_exception_type(TransientError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=self._back_off,
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return retrying(lambda: check(self._follow(url, max_bytes)))
        except TransientError as fault:
            if isinstance(fault, _HostFault):
                fault.host.count_failure()
            raise DownloadError(
                f"{url} failed {ATTEMPTS} times ({fault}). Check the network, then run again."
            ) from fault

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def _host(self, url: str) -> _Host:
        pace = self._pace_of(url)
        host = _Host(pace, interval(url, pace, self._delay), self._closed)
        return self._hosts.setdefault(pace.domain or urlsplit(url).netloc, host)

    def _back_off(self, state: RetryCallState) -> float:
        first = 1.0 if self._delay is None else self._delay
        return first * 2.0 ** (state.attempt_number - 1)

    def _sleep(self, seconds: float) -> None:
        self._closed.wait(seconds)

    def _follow(self, url: str, max_bytes: int) -> bytes:
        """Fetch an address and follow its redirects, each of which waits for its own host's turn."""
        step = url
        for _ in range(_MOST_REDIRECTS + 1):
            host = self._host(step)
            try:
                with host.turn(step), self._client.stream("GET", step) as response:
                    if response.next_request:
                        step = str(response.next_request.url)
                        continue
                    _check_status(step, response, host)
                    content = _read(response, max_bytes)
            except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
                raise DownloadError(f"{url} cannot be fetched ({error}). Check the address.") from error
            except httpx.HTTPError as error:
                raise _HostFault(str(error) or type(error).__name__, host) from error
            host.failures = 0
            return content
        raise DownloadError(f"{url} cannot be fetched (too many redirects). Check the address.")


def _client() -> httpx.Client:
    headers = {"User-Agent": f"sigaudit/{version('sigaudit')} (audits the statistics in papers)"}
    try:
        return httpx.Client(headers=headers, timeout=httpx.Timeout(SILENCE, connect=15))
    except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
        raise InputError(
            f"The proxy or certificate settings cannot be used ({error}). Correct them."
        ) from error


def interval(url: str, pace: Pace, delay: float | None) -> float:
    """Seconds between requests. The user's delay can hurry only their own machine."""
    if delay is not None and urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"):
        return delay
    return max(pace.interval, delay or 0)


def _check_status(url: str, response: httpx.Response, host: _Host) -> None:
    code, pace = response.status_code, host.pace
    status = f"HTTP {code} {response.reason_phrase}".strip()
    is_one_papers = code in pace.one_paper and pace.one_paper[code] in url
    if code in _PASSING_STATUSES or code in pace.busy:
        pause = _retry_after(response.headers.get("Retry-After", ""))
        if pause > LONGEST_PAUSE:
            host.left_alone = "asks for a long pause"
            raise DownloadError(
                f"{url}: the server asks for a pause of {pause:.0f} s. Run the command again then."
            )
        host.pause(pause)
        raise TransientError(status) if is_one_papers else _HostFault(status, host)
    if code in (404, 410) or is_one_papers:
        raise NotFound(f"{url} was not found ({status}).")
    if code in pace.denied:
        host.left_alone = f"has denied access ({status})"
        raise DownloadError(f"{url} was denied ({status}), so nothing more is asked there. Try another day.")
    if not response.is_success:
        cure = (
            "If it needs a sign-in, save the file yourself." if code in (401, 403) else "Check the address."
        )
        reply = next(response.iter_bytes(_LONGEST_REFUSAL), b"")
        raise Refused(f"{url} was refused ({status}). {cure}", reply)


def _read(response: httpx.Response, max_bytes: int) -> bytes:
    with suppress(ValueError):
        check_size(int(response.headers.get("Content-Length", "0")), max_bytes)
    deadline = time.monotonic() + LONGEST_DOWNLOAD
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        check_size(len(content), max_bytes)
        if time.monotonic() > deadline:
            raise DownloadError(f"{response.url} took over {LONGEST_DOWNLOAD:.0f} s. Save the file yourself.")
    return bytes(content)


def _retry_after(header: str) -> float:
    """The seconds to wait, from a header that gives seconds or a date."""
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return 0.0


def _delay() -> float | None:
    written = os.environ.get("SIGAUDIT_DELAY")
    if not written:
        return None
    with suppress(ValueError):
        if 0 <= float(written) < math.inf:
            return float(written)
    raise InputError(f"SIGAUDIT_DELAY is {written!r}. Set it to the seconds between requests, such as 2.")
