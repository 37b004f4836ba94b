"""The CPU time of `pvalues`, `report` and the review page, start-up included, beside an earlier release's."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from measuring import SIGDIAL, run_sigaudit, scratch

SIX_ROWS = "paper_id,p\na,.03\na,.2\nb,.049\nc,<.05\nd,.001\ne,.06\n"
ROOT = Path(__file__).resolve().parents[1]


def package(release: str | None, folder: Path) -> Path:
    """A folder for PYTHONPATH that holds a commit, or the work tree, laid out as a wheel is."""
    source = ROOT
    if release:
        archive = subprocess.run(["git", "archive", release], cwd=ROOT, capture_output=True, check=True)
        with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
            files.extractall(source := folder / "source", filter="data")
    shutil.copytree(source / "app", folder / "sigaudit")
    for name in ("corpus", "extract", "analysis", "reports"):
        shutil.copytree(source / name, folder / "sigaudit" / name)
    return folder


def review(folder: Path, papers: list[str]) -> dict[str, float]:
    """The server's CPU time until it listens, and the median for opening a paper and for a save."""
    command = [sys.executable, "-m", "sigaudit", "review", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url, process = server.stdout.readline().strip(), psutil.Process(server.pid)

            def spent() -> float:
                return sum(process.cpu_times()[:2])

            def ask(route: str, body: dict | None = None) -> tuple[dict, float]:
                request = Request(url + route, body and json.dumps(body).encode())
                request.add_header("Content-Type", "application/json")
                before = spent()
                return json.load(build_opener(ProxyHandler({})).open(request)), spent() - before

            start, opened, saves = spent(), [], []
            for paper in papers:
                found, seconds = ask(f"paper?{urlencode({'paper': paper})}")
                opened.append(seconds)
                scores = (one for one in found["items"] if one["record"] == "score")
                for item in [one for one in scores if one["fields"]["kind"] == "result"][:2]:
                    decision = {"paper": paper, "id": item["id"], "action": "edit", "form": {"n": "1234"}}
                    saves.append(ask("decide", decision)[1])
        finally:
            server.terminate()
    (folder / "corrections.csv").unlink()
    return {"review, start": start, "review, open a paper": median(opened), "review, save": median(saves)}


def small(work: Path, audit: Path, papers: list[str]) -> dict[str, float]:
    return {
        "pvalues, six rows": run_sigaudit("pvalues", work / "six.csv").cpu_seconds,
        "report, three papers": run_sigaudit("report", audit).cpu_seconds,
        **review(audit, papers),
    }


def large(audit: Path) -> None:
    import sigaudit

    ids = sorted(set(sigaudit.load(audit).comparisons["paper_id"]))
    print(
        f"report, {sigaudit.load(audit).row_count('papers'):,} papers", run_sigaudit("report", audit, cores=1)
    )
    for name, seconds in review(audit, Random(0).sample(ids, min(10, len(ids)))).items():
        print(f"{name:24}{seconds:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--venue", type=Path, default=SIGDIAL, help="a folder of PDFs, of which three are drawn"
    )
    parser.add_argument("--release", default="7bc9cea", help="the commit to compare with")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--large", type=Path, help="time a copy of this audit instead, without the release")
    options = parser.parse_args()
    with scratch() as work:
        # As when installed, the modules are compiled once.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(work / "compiled"))
        if options.large:
            large(shutil.copytree(options.large, work / "large"))
            return
        files = Random(0).sample(sorted(options.venue.glob("*.pdf")), 3)
        copies = [shutil.copy(file, work) for file in files]
        (work / "six.csv").write_text(SIX_ROWS)
        trees = [package(options.release, work / "then"), package(None, work / "now")]
        rounds: dict[Path, list[dict[str, float]]] = {tree: [] for tree in trees}
        for turn in range(options.repeats + 1):  # in turn, so that both meet the same load
            for tree in trees:
                os.environ["PYTHONPATH"] = str(tree)
                if not turn:
                    run_sigaudit("audit", *copies, "--out", tree / "audit", "--jobs", 1)
                rounds[tree].append(small(work, tree / "audit", [file.stem for file in files]))
    print(f"{'Median CPU seconds':24}{options.release:>8}{'now':>8}{'share':>8}")
    for name in rounds[trees[0]][0]:
        then, now = (median(one[name] for one in rounds[tree][1:]) for tree in trees)
        print(f"{name:24}{then:8.2f}{now:8.2f}{now / then:8.0%}")


if __name__ == "__main__":
    main()
