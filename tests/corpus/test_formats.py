"""Datasets as releases have stored them. Add a folder for each new format, and never rewrite an old one."""

import re
from pathlib import Path

import pyarrow.parquet as parquet
import pytest

import sigaudit
from sigaudit.corpus.location import Box
from sigaudit.corpus.records.schema import FORMAT_VERSION, RECORDS, arrow_schema, to_pandas

HERE = Path(__file__).parent


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_stored_format_still_opens_with_all_its_columns(version):
    folder = HERE / f"formats/{version}"
    dataset = sigaudit.load(folder)
    assert dataset.papers.title.tolist() == ["Counting Tōkens"]
    assert dataset.comparisons.gain.tolist() == [2, 2]
    assert [score.value for score in dataset.extractions(["invented"])[0].scores] == [70, 60, 72, 62]
    paths = list(folder.glob("*.parquet"))
    assert len(paths) >= 8
    for path in paths:
        stored = to_pandas(parquet.read_table(path))
        assert dataset.table(path.stem, list(stored)).equals(stored), path.name


@pytest.mark.parametrize("table", RECORDS)
def test_every_column_is_documented(table):
    page = (HERE.parents[1] / "docs/reference/dataset.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {table}:")[2].partition("\n## ")[0]
    described = {"paper_id", *Box._fields, *re.findall(r"`(\w+)`", section)}
    assert set(arrow_schema(table).names) - described == set()
