import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["support.demo", "support.models"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or fills the user's cache."""
    os.environ["SIGAUDIT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    """The real papers and reference figures, which may not be copied into the repository."""
    folder = Path(os.environ.get("SIGAUDIT_BENCHMARK_DATA", ""))
    assert (folder / "labelled").is_dir(), "Set SIGAUDIT_BENCHMARK_DATA to the folder of the benchmark data."
    return folder


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command through the real entry point, in this process."""
    from sigaudit.cli import main

    monkeypatch.setattr("sigaudit.cli._tune_process", lambda: None)  # the process is pytest's

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sigaudit", *map(str, arguments)])
        monkeypatch.setenv("COLUMNS", "200")
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        return subprocess.CompletedProcess(arguments, stop.value.code or 0, *capsys.readouterr())

    return run
