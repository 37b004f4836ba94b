"""Time and memory as a venue grows: whole audits of distinct papers, then a report on replicated records."""

import argparse
import math
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as compute
import pyarrow.parquet as parquet
from measuring import DATA, SIGDIAL, distinct_copies, run_sigaudit, scratch

import sigaudit
from sigaudit.corpus.records.schema import RECORDS, starts_with_paper_id


def growing_audits(venue: Path, work: Path, sizes: list[int]) -> None:
    papers, seconds = sorted(venue.glob("*.pdf")), []
    for size in sizes:
        copies = distinct_copies(papers, size, work / f"papers-{size}")
        run = run_sigaudit("audit", copies, "--out", work / f"audit-{size}", "--strict")
        print(f"{f'audit of {size:,} papers':36}{run} {run.seconds / size:7.3f} s a paper", flush=True)
        seconds.append(run.seconds)
    growth = f"{sizes[-1] / sizes[0]:g} times the papers took {seconds[-1] / seconds[0]:.1f} times as long"
    print(f"  {growth} (at most linear, and under 1.5 GB)")


def replicate(original: Path, out: Path, count: int) -> None:
    """Whole copies of a dataset under new ids, until there are at least `count` papers."""
    (out / "dataset").mkdir(parents=True)
    copies = math.ceil(count / sigaudit.load(original).row_count("papers"))
    for name in RECORDS:
        rows = parquet.read_table(original / f"dataset/{name}.parquet")
        with parquet.ParquetWriter(out / f"dataset/{name}.parquet", rows.schema, compression="zstd") as file:
            for number in range(copies):
                file.write_table(with_prefix(rows, str(number)))


def with_prefix(rows: pa.Table, prefix: str) -> pa.Table:
    for index, name in enumerate(rows.schema.names):
        if starts_with_paper_id(name):
            rows = rows.set_column(index, name, compute.binary_join_element_wise(prefix, rows[name], "-"))
    return rows


def large_report(sources: list[Path], work: Path, count: int) -> None:
    run_sigaudit("extract", *sources, "--out", work / "original")
    replicate(work / "original", work / "large", count)
    dataset = sigaudit.load(work / "large")
    print(dataset, flush=True)
    label = f"report on {dataset.row_count('papers'):,} papers"
    print(f"{label:36}{run_sigaudit('report', work / 'large')}")
    print("  (under 600 s and 8 GB)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--venue", type=Path, default=SIGDIAL, help="the PDFs to copy")
    parser.add_argument("--sizes", type=int, nargs="*", default=[200, 2000], help="none skips the audits")
    parser.add_argument("--records", type=Path, nargs="+", default=[DATA / "venues", DATA / "labelled/pdf"])
    parser.add_argument("--replicated", type=int, default=100_000, help="0 skips the large report")
    options = parser.parse_args()
    with scratch() as work:
        if options.sizes:
            growing_audits(options.venue, work, options.sizes)
        if options.replicated:
            large_report(options.records, work, options.replicated)


if __name__ == "__main__":
    main()
