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

from sigaudit.corpus.errors import DownloadError, InputError, NotFound, TransientError
from sigaudit.corpus.sources.entries import Pace, check_size

T = TypeVar("T")

ATTEMPTS = 5
LONGEST_PAUSE = 300.0
LONGEST_DOWNLOAD = 600.0
SILENCE = 60.0
# After this many addresses in a row have used up their attempts, a host is left alone for the run.
FAILURES_TO_GIVE_UP = 8

_PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}


class _Host:
    """One server's turn-taking, shared by all threads."""

    def __init__(self, interval: float, connections: int, closed: Event) -> None:
        self.failures = 0
        self._interval = interval
        self._connections = Semaphore(connections)
        self._closed = closed
        self._lock = Lock()
        self._free_at = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._connections:
            while (wait := self._take_turn()) > 0 and not self._closed.wait(wait):
                pass
            if self._closed.is_set():
                raise DownloadError("the run was stopped")
            yield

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
        host = self._host(url)
        if host.failures >= FAILURES_TO_GIVE_UP:
            raise DownloadError(
                f"{url} was not tried, as its server keeps failing. Run the command again later."
            )
        retrying = Retrying(
            retry=retry_if_exception_type(TransientError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=self._back_off,
            sleep=self._sleep,
            reraise=True,
        )
        replies = 0

        def attempt() -> T:
            nonlocal replies
            content = self._request(url, host, max_bytes)
            replies += 1
            return check(content)

        try:
            return retrying(attempt)
        except TransientError as fault:
            host.failures += not replies
            raise DownloadError(
                f"{url} failed {ATTEMPTS} times ({fault}). Check the network, then run again."
            ) from fault
        finally:
            if replies:
                host.failures = 0

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def _host(self, url: str) -> _Host:
        pace = self._pace_of(url)
        host = _Host(interval(url, pace, self._delay), pace.connections, self._closed)
        return self._hosts.setdefault(pace.domain or urlsplit(url).netloc, host)

    def _back_off(self, state: RetryCallState) -> float:
        first = 1.0 if self._delay is None else self._delay
        return first * 2.0 ** (state.attempt_number - 1)

    def _sleep(self, seconds: float) -> None:
        self._closed.wait(seconds)

    def _request(self, url: str, host: _Host, max_bytes: int) -> bytes:
        try:
            with host.turn(), self._client.stream("GET", url) as response:
                _check_status(url, response, host)
                return _read(response, max_bytes)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects, UnicodeError) as error:
            raise DownloadError(f"{url} cannot be fetched ({error}). Check the address.") from error
        except httpx.HTTPError as error:
            raise TransientError(str(error) or type(error).__name__) from error


def _client() -> httpx.Client:
    headers = {"User-Agent": f"sigaudit/{version('sigaudit')} (audits the statistics in papers)"}
    try:
        return httpx.Client(
            headers=headers, follow_redirects=True, timeout=httpx.Timeout(SILENCE, connect=15)
        )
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
    status = f"HTTP {response.status_code} {response.reason_phrase}".strip()
    if response.status_code in (404, 410):
        raise NotFound(f"{url} was not found ({status}).")
    if response.status_code in _PASSING_STATUSES:
        pause = _retry_after(response.headers.get("Retry-After", ""))
        if pause > LONGEST_PAUSE:
            host.failures = FAILURES_TO_GIVE_UP
            raise DownloadError(
                f"{url}: the server asks for a pause of {pause:.0f} s. Run the command again then."
            )
        host.pause(pause)
        raise TransientError(status)
    if not response.is_success:
        raise DownloadError(
            f"{url} was refused ({status}). Check it; if it needs a sign-in, save the file yourself."
        )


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
    """The header gives seconds or a date."""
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
