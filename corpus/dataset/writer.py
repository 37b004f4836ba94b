"""Writing DIR/dataset: rows stream into a folder beside it, which takes its place only when complete."""

import hashlib
import json
import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.json as arrow_json
import pyarrow.parquet as parquet
from filelock import FileLock, Timeout

from sigaudit.corpus.dataset.json_rows import Lines
from sigaudit.corpus.dataset.reader import (
    DATASET,
    MANIFEST,
    PREVIOUS,
    STAMP_KEY,
    arrow_reader,
    is_dataset,
    read_manifest,
)
from sigaudit.corpus.errors import DatasetError, InputError
from sigaudit.corpus.files import file_sha256, has_hash, set_aside
from sigaudit.corpus.records.schema import FORMAT_VERSION, RECORDS, arrow_schema, to_frame, to_pandas
from sigaudit.corpus.user_csv.writer import as_csv

_PARTIAL = ".sigaudit-partial"
_LOCK = ".sigaudit-lock"
_OUR_FILES = (MANIFEST, *(f"{name}.parquet" for name in RECORDS))
_ROW_GROUP_BYTES = 16 * 2**20  # of JSON: some 25,000 scores


@contextmanager
def locked(out: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Hold DIR for one run; a second run waits its turn. The lock ends with the process that holds it."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a folder, new or from an earlier run.")
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        on_wait()
        lock.acquire(poll_interval=0.2)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def claim(out: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Hold DIR in order to replace its dataset."""
    with locked(out, on_wait):
        make_way(out)
        yield


def make_way(out: Path) -> None:
    """Make sure that the dataset of a locked DIR may be replaced."""
    _refuse_foreign(out / DATASET)
    _recover(out)


def write_dataset(
    out: Path,
    papers: Iterable[Lines | dict[str, pa.Table]],
    provenance: Mapping[str, object],
    *,
    csv: bool = False,
) -> None:
    """Replace the dataset of a DIR that the caller has claimed. `provenance` is read after the last paper."""
    partial = out / _PARTIAL
    try:
        partial.mkdir()
        _write_tables(partial, papers)
        _carry_over(out / DATASET, partial)
        copies = {f"{name}.csv": _write_csv_copy(partial, name) for name in RECORDS if csv}
        manifest = {"format": FORMAT_VERSION, **provenance, "csv": copies}
        (partial / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
        for name in (*_OUR_FILES, *copies):
            with (partial / name).open("rb+") as file:
                os.fsync(file.fileno())
        _swap(out)
    except OSError as error:
        raise DatasetError(
            f"The dataset could not be written to {out}: {error.strerror or error}. What was there is "
            "unchanged. Free some space or check the permissions, then run the same command again."
        ) from error
    finally:
        _recover(out)


def _write_tables(folder: Path, papers: Iterable[Lines | dict[str, pa.Table]]) -> None:
    waiting: dict[str, bytearray] = defaultdict(bytearray)
    stamp = hashlib.sha256()
    with ExitStack() as stack:
        files = {}
        for name in RECORDS:
            file = parquet.ParquetWriter(folder / f"{name}.parquet", arrow_schema(name), compression="zstd")
            files[name] = stack.enter_context(file)
        for lines in papers:
            for name, rows in lines.items():
                if isinstance(rows, pa.Table):
                    files[name].write_table(rows)
                    for batch in rows.to_batches():
                        stamp.update(batch.serialize())
                    continue
                waiting[name] += rows
                stamp.update(rows)
                if len(waiting[name]) >= _ROW_GROUP_BYTES:
                    _write_row_group(files[name], waiting.pop(name))
        for name, rest in waiting.items():
            _write_row_group(files[name], rest)
        for file in files.values():
            file.add_key_value_metadata({STAMP_KEY: stamp.hexdigest()})


def _write_row_group(file: parquet.ParquetWriter, rows: bytearray) -> None:
    if rows:
        as_one_block = arrow_json.ReadOptions(use_threads=False, block_size=len(rows) + 1)
        typed = arrow_json.ParseOptions(explicit_schema=file.schema)
        file.write_table(arrow_json.read_json(arrow_reader(rows), as_one_block, typed))


def _write_csv_copy(folder: Path, name: str) -> str:
    """Write a table as CSV, and return its hash, by which a later run knows whether the user edited it."""
    copy = folder / f"{name}.csv"
    set_aside(copy)
    # Excel needs the byte-order mark to read UTF-8.
    with copy.open("w", encoding="utf-8-sig", newline="") as file:
        file.write(as_csv(to_frame(name)))
        with parquet.ParquetFile(folder / f"{name}.parquet") as table:
            for index in range(table.num_row_groups):
                file.write(as_csv(to_pandas(table.read_row_group(index)), header=False))
    return file_sha256(copy)


def _refuse_foreign(dataset: Path) -> None:
    if dataset.is_symlink():
        raise InputError(
            f"{dataset} is a link, and a run would replace it. Remove it or choose another --out."
        )
    if dataset.exists() and not (dataset.is_dir() and (is_dataset(dataset) or not any(dataset.iterdir()))):
        raise InputError(f"{dataset} was not made by sigaudit, so it is left alone. Choose another --out.")


def _carry_over(old: Path, new: Path) -> None:
    """Copy whatever the user added to the old dataset, and any CSV copy that they edited."""
    if old.is_dir():
        copies = read_manifest(old).get("csv", {})
        ours = {str(old): [*_OUR_FILES, *(name for name in copies if has_hash(old / name, copies[name]))]}
        shutil.copytree(old, new, symlinks=True, ignore=lambda at, _: ours.get(at, []), dirs_exist_ok=True)


def _swap(out: Path) -> None:
    """Put the new dataset in place. Between the two renames, readers find the old one under PREVIOUS."""
    if (out / DATASET).exists():
        (out / DATASET).rename(out / PREVIOUS)
    (out / _PARTIAL).rename(out / DATASET)


def _recover(out: Path) -> None:
    """Tidy up after a run, wherever it stopped."""
    if (out / PREVIOUS).exists() and not (out / DATASET).exists():
        (out / PREVIOUS).rename(out / DATASET)
    for leftover in (PREVIOUS, _PARTIAL):
        shutil.rmtree(out / leftover, ignore_errors=True)
