"""Reading DIR/dataset, as written by this release or any earlier one."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

import pyarrow as pa
import pyarrow.parquet as parquet

from sigaudit.corpus.dataset.folders import SOURCE_FOLDERS, moved_files
from sigaudit.corpus.dataset.upgrade import has_table, missing_values
from sigaudit.corpus.errors import DatasetError, InputError
from sigaudit.corpus.records.schema import FORMAT_VERSION, RECORDS, arrow_schema

DATASET = "dataset"
PREVIOUS = ".sigaudit-previous"
MANIFEST = "sigaudit.json"
STAMP_KEY = b"sigaudit_stamp"  # a hash of the whole dataset's rows, which each of its files carries

_FORMAT_KEY = b"sigaudit_format"
_HELD_IN_MEMORY = 32 * 2**20


def is_dataset(folder: Path) -> bool:
    if (folder / MANIFEST).is_file():
        return True
    try:
        return _FORMAT_KEY in (parquet.read_schema(folder / "papers.parquet").metadata or {})
    except (OSError, pa.ArrowException):
        return False


def read_manifest(folder: Path) -> dict[str, Any]:
    """How the dataset was made. The tables can be read without it."""
    with suppress(OSError, ValueError):
        if isinstance(manifest := json.loads((folder / MANIFEST).read_bytes()), dict):
            return manifest
    return {}


def arrow_reader(content: bytes | bytearray) -> pa.BufferReader:
    """A reader over a copy that Arrow owns. If Arrow frees Python's memory during exit, Python aborts."""
    copy = pa.BufferOutputStream()
    copy.write(content)
    return pa.BufferReader(copy.getvalue())


class StoredTable:
    """One Parquet file, opened at once so that a later run on the same DIR cannot change what is read."""

    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name = path, name
        self._one_reader = Lock()
        with self._explained():
            small = path.stat().st_size < _HELD_IN_MEMORY
            self._file = parquet.ParquetFile(arrow_reader(path.read_bytes()) if small else path)
            schema = self._file.schema_arrow
            self._columns = frozenset(schema.names)
            self.format = int((schema.metadata or {}).get(_FORMAT_KEY, FORMAT_VERSION))
            self.stamp: bytes | None = (self._file.metadata.metadata or {}).get(STAMP_KEY)
        if self.format > FORMAT_VERSION:
            raise DatasetError(
                f"{path.parent} is in format {self.format}, and this release of sigaudit reads formats up to "
                f"{FORMAT_VERSION}. Upgrade sigaudit, or extract the papers again."
            )

    def __len__(self) -> int:
        return int(self._file.metadata.num_rows)

    def read(self, columns: Sequence[str], paper_ids: Set[str] | None = None) -> pa.Table:
        """The rows of these papers, or of all, skipping other row groups. `columns` must include paper_id."""
        present = [column for column in columns if column in self._columns]
        with self._one_reader, self._explained():
            if paper_ids is None:
                return self._conform(self._file.read(present), columns)
            groups = [index for index, ids in enumerate(self._ids_by_group) if not ids.isdisjoint(paper_ids)]
            pieces = [of_papers(self._file.read_row_group(index, present), paper_ids) for index in groups]
            return self._conform(
                pa.concat_tables(pieces or [self._file.read_row_groups([], present)]), columns
            )

    def paper_ids(self) -> set[str]:
        with self._one_reader, self._explained():
            return set().union(*self._ids_by_group)

    @cached_property
    def _ids_by_group(self) -> list[set[str]]:
        groups = (
            self._file.read_row_group(index, ["paper_id"]) for index in range(self._file.num_row_groups)
        )
        return [set(group["paper_id"].unique().to_pylist()) for group in groups]

    def _conform(self, rows: pa.Table, columns: Sequence[str]) -> pa.Table:
        """A column that is newer than the file takes its record's default."""
        schema = pa.schema([arrow_schema(self._name).field(column) for column in columns])
        defaults = missing_values(self.format, self._name)
        for column in schema:
            if column.name not in self._columns:
                default = pa.scalar(defaults.get(column.name), column.type)
                rows = rows.append_column(column.name, pa.repeat(default, len(rows)))
        rows = rows.select(columns)
        return rows if rows.schema.equals(schema) else rows.cast(schema)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, KeyError, pa.ArrowException) as error:
            raise DatasetError(
                f"{self._path} cannot be read ({getattr(error, 'strerror', None) or error}). "
                "Run `sigaudit extract` again to rebuild the dataset; corrections are kept."
            ) from error


class StoredDataset:
    """The tables of one DIR, exactly as they were extracted."""

    def __init__(self, given: Path) -> None:
        # A run may swap the folder while it is being opened; a second try then sees the new one whole.
        for tries_left in (2, 1, 0):
            folder = _locate(given)
            before = _identity(folder)
            try:
                self._open(folder)
            except DatasetError:
                if not tries_left or _identity(folder) == before:
                    raise
            else:
                if _identity(folder) == before:
                    break
        self.folder = folder.parent if folder.name in (DATASET, PREVIOUS) else folder

    def read(self, name: str, columns: Sequence[str], paper_ids: Set[str] | None) -> pa.Table:
        """As `StoredTable.read`, with the paths that the papers' files have now."""
        rows = self.tables[name].read(columns, paper_ids)
        if "source_path" not in columns or not self._moved:
            return rows
        paths = [self._moved.get(path, path) for path in rows["source_path"].to_pylist()]
        at = rows.schema.get_field_index("source_path")
        return rows.set_column(at, rows.schema.field(at), pa.array(paths, rows.schema.field(at).type))

    @cached_property
    def _moved(self) -> dict[str, str]:
        files = self.tables["papers"].read(["paper_id", "source_path", "sha256"]).to_pylist()
        return moved_files(self.folder, ((file["source_path"], file["sha256"]) for file in files))

    def _open(self, folder: Path) -> None:
        self.tables = {"papers": StoredTable(folder / "papers.parquet", "papers")}
        for name in RECORDS.keys() - {"papers"}:
            if has_table(self.tables["papers"].format, name):
                self.tables[name] = StoredTable(folder / f"{name}.parquet", name)
        if foreign := _foreign_table(self.tables):
            raise DatasetError(
                f"{folder / foreign}.parquet is not from the same audit as the other files there. Put the "
                "right one back, or run `sigaudit extract` again; corrections are kept."
            )
        manifest = read_manifest(folder)
        self.notes: list[str] = manifest.pop("notes", [])  # they name files, so they stay out of results.json
        self.source_folders: dict[str, list[str]] = manifest.pop(SOURCE_FOLDERS, {})
        self.provenance = {key: value for key, value in manifest.items() if key != "csv"}


def _foreign_table(tables: dict[str, StoredTable]) -> str | None:
    """A table that was written with another dataset. Without stamps, only its papers can show that."""
    stamps = Counter(table.stamp for table in tables.values() if table.stamp)
    if len(stamps) > 1:
        return next(name for name in tables if tables[name].stamp == stamps.most_common()[-1][0])
    if stamps.total() == len(tables):
        return None
    known = tables["papers"].paper_ids()
    odd = [name for name in sorted(tables) if tables[name].paper_ids() - known]
    return "papers" if len(odd) > 1 else next(iter(odd), None)


def of_papers(rows: pa.Table, paper_ids: Set[str], *, keep: bool = True) -> pa.Table:
    """The rows of these papers, or all the others."""
    import pyarrow.compute as compute

    among = compute.is_in(rows["paper_id"], pa.array(list(paper_ids), pa.string()))
    return rows.filter(among if keep else compute.invert(among))


def _locate(given: Path) -> Path:
    if not given.exists():
        raise InputError(f"{given} does not exist. Give the folder that `sigaudit extract --out` wrote.")
    # DATASET comes twice in case a run finishes its swap between two looks.
    for folder in (given / DATASET, given / PREVIOUS, given / DATASET, given.resolve()):
        if (folder / "papers.parquet").exists() or (folder / MANIFEST).exists():
            return folder
    how = f"{given} --out DIR" if any(given.glob("*.pdf")) else f"SOURCE --out {given}"
    raise InputError(f"{given} holds no dataset. Make one with `sigaudit extract {how}`.")


def _identity(folder: Path) -> tuple[int, int] | None:
    with suppress(FileNotFoundError):
        status = folder.stat()
        return status.st_ino, status.st_ctime_ns
    return None
