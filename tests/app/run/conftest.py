import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import support
from support.web import server  # noqa: F401


class StandIn:
    """Papers for the extractor of support/stand_in, and what it has done with them."""

    def __init__(self, folder):
        self.folder = folder / "papers"
        self.folder.mkdir()
        self.log = folder / "log"
        self.log.touch()
        self.started = []

    def papers(self, **orders):
        for name, words in orders.items():
            (self.folder / f"{name}.pdf").write_text(f"{name} {words}")
        return self.folder

    def calls(self):
        """Each call's paper and process, in order."""
        lines = [line.split() for line in self.log.read_text().splitlines()]
        return [(words[1], int(words[0])) for words in lines]

    def read_names(self):
        return [name for name, _ in self.calls()]

    def release(self):
        """Let the papers that were told to wait go on."""
        self.log.with_name("go").touch()

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "what the test waited for never happened"
            time.sleep(0.02)

    def start(self, module, *arguments, **options):
        """A program in a process group of its own, as a shell would run it."""
        command = [sys.executable, "-m", module, *map(str, arguments)]
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, **options}
        # A test run in the background inherits an ignored SIGINT.
        options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.started.append(subprocess.Popen(command, text=True, process_group=0, **options))
        return self.started[-1]


@pytest.fixture(autouse=True)
def never_the_live_services(server):  # noqa: F811
    pass


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    helpers = Path(support.__file__).parent
    for folder in (helpers.parent, helpers / "stand_in"):
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("STAND_IN_LOG", str(tmp_path / "log"))
    fake = StandIn(tmp_path)
    yield fake
    fake.release()
    for process in fake.started:
        with process:  # closes its pipes
            process.kill()
