"""Extraction's accuracy on the labelled papers, and how far the two readers agree."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import DATA
from score import split_of

import sigaudit

ROOT = Path(__file__).resolve().parents[1]
PAPERS = DATA / "labelled/pdf"
RECENT = DATA / "recent"
PUBLISHED = ROOT / "extract/accuracy.json"
SPLITS = ("tune", "aside", "all")


def _scored(scorer: str, folder: Path, labels: Path, split: str) -> dict[str, float]:
    call = [sys.executable, "-B", ROOT / "benchmarks" / scorer, folder / "dataset", labels, "--json"]
    output = subprocess.check_output([*call, "--split", split])
    return {name: round(share, 3) for name, share in json.loads(output).items()}


def score(work: Path) -> dict[str, dict[str, float]]:
    """The figures for each split of the labelled papers, and for the recent ones that were set aside."""
    sigaudit.extract_papers(PAPERS, work / "pdfium")
    figures = {split: _scored("score.py", work / "pdfium", PAPERS.parent, split) for split in SPLITS}
    # The model has learnt from the other recent papers, so only cross-validation can score them.
    unseen = [path for path in sorted(RECENT.glob("pdf/*.pdf")) if split_of(path.stem) == "aside"]
    sigaudit.extract_papers(unseen, work / "recent")
    return figures | {"recent": _scored("meaning.py", work / "recent", RECENT / "contests.jsonl", "aside")}


def agreement(first: Path, second: Path) -> float:
    """Scores and p-values that both readers found on a page, over those that either found."""
    datasets = [sigaudit.load(folder) for folder in (first, second)]
    papers = set(datasets[1].papers["paper_id"])
    one, other = (
        Counter(
            (name, *row)
            for name in ("scores", "pvalues")
            for row in dataset.table(name, ["paper_id", "page", "value"]).dropna().itertuples(index=False)
            if row.paper_id in papers
        )
        for dataset in datasets
    )
    return (one & other).total() / (one | other).total()


def as_markdown(figures: dict[str, dict[str, float]]) -> str:
    rows = [
        f"| `{name}` | " + " | ".join(f"{figures[split][name]:.3f}" for split in SPLITS) + " |"
        for name in figures["all"]
    ]
    return "\n".join(["| Figure | Tuned on | Set aside | All |", "|---|---|---|---|", *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="publish the figures, for reports and docs")
    parser.add_argument("--readers", action="store_true", help="also compare the readers (some minutes)")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        fast, slow = Path(scratch, "pdfium"), Path(scratch, "pdfplumber")
        figures = score(Path(scratch))
        print(as_markdown(figures), figures["recent"], sep="\n")
        if options.readers:
            sigaudit.extract_papers(PAPERS, slow, reader="pdfplumber")
            print(f"\nThe readers agree on {agreement(fast, slow):.2%} of the values.")
    if options.write:
        page = ROOT / "docs/accuracy.md"
        old = as_markdown(json.loads(PUBLISHED.read_text()))
        page.write_text(page.read_text("utf-8").replace(old, as_markdown(figures)), "utf-8")
        PUBLISHED.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
