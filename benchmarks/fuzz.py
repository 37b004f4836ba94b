"""Extract damaged copies of papers in PDF, LaTeX and JATS. Fails on any hang, crash or traceback."""

import argparse
import random
import re
import shutil
import sys
from pathlib import Path

from measuring import run_sigaudit, scratch

import sigaudit
from sigaudit.corpus.input_formats import SUFFIXES
from sigaudit.demo.typeset import typeset_papers

FAULTS = ("timeout", "crashed", "out_of_memory", "error")
MARKED_UP = Path(__file__).parent / "fuzz_papers"
PIECES = {
    ".tex": re.compile(rb"\\[a-zA-Z]+|\\.|\w+|\S"),
    ".xml": re.compile(rb"<[^<>]*/>|<([\w:-]+)\b[^<>]*>.*?</\1>", re.DOTALL),
}


def mutate(content: bytes, chance: random.Random) -> bytes:
    """A quarter are cut short. The rest have 1 to 64 bytes changed; the fewer, the deeper the reader gets."""
    if chance.random() < 0.25:
        return content[: chance.randrange(len(content))]
    mutant = bytearray(content)
    for _ in range(2 ** chance.randrange(7)):
        mutant[chance.randrange(len(mutant))] ^= chance.choice(
            [1 << chance.randrange(8), chance.randrange(1, 256)]
        )
    return bytes(mutant)


def rearrange(content: bytes, piece: re.Pattern[bytes], chance: random.Random) -> bytes:
    """Drop, repeat or replace 1 to 16 commands or elements. A changed byte seldom gets past an XML parser."""
    for _ in range(2 ** chance.randrange(5)):
        old, other = (piece.search(content, chance.randrange(len(content) + 1)) for _ in range(2))
        if old and other:
            new = chance.choice([b"", old[0] * (2 if len(old[0]) > 100 else 300), other[0]])
            content = content[: old.start()] + new + content[old.end() :]
    return content


def damaged(paper: Path, chance: random.Random) -> bytes:
    if paper.suffix in PIECES and chance.random() < 0.7:
        return rearrange(paper.read_bytes(), PIECES[paper.suffix], chance)
    return mutate(paper.read_bytes(), chance)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--reader", default="pdfium")
    parser.add_argument("--papers", type=Path, help="a folder of papers to use instead")
    parser.add_argument("--keep", type=Path, help="copy the files that caused a fault here")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    with scratch() as work:
        if options.papers:
            papers = sorted(options.papers.iterdir())
        else:
            papers = [*typeset_papers(work / "originals"), *sorted(MARKED_UP.iterdir())]
        by_format = [
            found for suffixes in SUFFIXES.values() if (found := [p for p in papers if p.suffix in suffixes])
        ]
        (work / "mutants").mkdir()
        for number in range(options.copies):
            paper = chance.choice(by_format[number % len(by_format)])
            (work / f"mutants/{paper.suffix[1:]}-{number}{paper.suffix}").write_bytes(damaged(paper, chance))
        settings = "--reader", options.reader, "--timeout", 30, "--jobs", options.jobs
        # Under one title, the copies of a paper would count once.
        titles = "".join(f"{number}.pdf,Mutant {number}\n" for number in range(options.copies))
        (work / "mutants/metadata.csv").write_text(f"file,title\n{titles}")
        run = run_sigaudit("extract", work / "mutants", "--out", work / "out", *settings)
        read = sigaudit.load(work / "out").papers
        print(f"{options.copies:,} copies, seed {options.seed}: {run}")
        print(read.groupby([read.paper_id.str[:3], "status"]).size().to_string(header=False))
        faulty = read[read.status.isin(FAULTS)]
        for paper in faulty.itertuples():
            print(f"{paper.paper_id}: {paper.reason}")
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                shutil.copy(paper.source_path, options.keep)
    if "Traceback" in run.stderr:
        sys.exit(run.stderr)
    sys.exit(1 if len(faulty) else 0)


if __name__ == "__main__":
    main()
