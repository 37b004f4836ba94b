"""What speed.py, scale.py and fuzz.py share: timing a command, and making distinct papers."""

import compileall
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil

# Unset, it stands for itself, so that the error about a missing folder names it.
DATA = Path(os.environ.get("SIGAUDIT_BENCHMARK_DATA", "$SIGAUDIT_BENCHMARK_DATA"))
SIGDIAL = DATA / "venues/sigdial2020"


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_gb: float  # resident memory, summed over the command's processes
    stderr: str

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s {self.cpu_seconds:7.1f} s of CPU {self.peak_gb:6.2f} GB"


def measure(*arguments: object, cores: int | None = None) -> Measured:
    """Run Python with these arguments, pinned to so many cores (Linux only). Start-up is included."""
    pinned = sorted(os.sched_getaffinity(0))[:cores]
    before, start, peak = _children_cpu(), time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as stderr:
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            preexec_fn=lambda: os.sched_setaffinity(0, pinned),
        )
        while process.returncode is None:
            peak = max(peak, _resident(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - start
        stderr.seek(0)
        said = stderr.read()
    if process.returncode:
        sys.exit(f"{' '.join(map(str, arguments))} failed:\n{said}")
    return Measured(seconds, _children_cpu() - before, peak / 1e9, said)


def run_sigaudit(*arguments: object, cores: int | None = None) -> Measured:
    return measure("-m", "sigaudit", *arguments, cores=cores)


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder that also holds the cache, so that the user's is neither read nor filled."""
    print(f"{platform.platform()}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}")
    _compile_package()
    with tempfile.TemporaryDirectory(prefix="sigaudit-") as folder:
        os.environ["SIGAUDIT_CACHE"] = f"{folder}/cache"
        yield Path(folder)


def distinct_copies(papers: Sequence[Path], count: int, folder: Path) -> Path:
    """Each copy ends in a comment of its own, so neither the cache nor the check for duplicates can help."""
    folder.mkdir(exist_ok=True)
    for number, paper in zip(range(count), cycle(papers)):
        (folder / f"{number}.pdf").write_bytes(paper.read_bytes() + f"\n% {folder.name} {number}\n".encode())
    # Under one title, the copies of a paper would count once.
    titles = "".join(f"{number}.pdf,{folder.name} copy {number}\n" for number in range(count))
    (folder / "metadata.csv").write_text(f"file,title\n{titles}")
    return folder


def _compile_package() -> None:
    """Write the bytecode that an installed package has. A checkout may lack it, and compile on every run."""
    for part in ("", ".corpus", ".extract", ".analysis", ".reports"):
        compileall.compile_dir(import_module(f"sigaudit{part}").__path__[0], quiet=1)


def _resident(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
    return total


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
