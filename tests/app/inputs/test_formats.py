"""Every reader of users' tables gives a workbook, Parquet, JSON Lines or a .gz the result of the CSV file."""

import gzip
import io
import json
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest

import sigaudit
from sigaudit.analysis.results import jsonable
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv import read_user_table, reader, table
from sigaudit.inputs.catalogue import read_catalogue

SCORES = pd.DataFrame(np.random.default_rng(0).random((40, 3)).round(6), columns=["a", "b", "c"])
SCORES.insert(0, "id", [f"{number:03}" for number in range(40)])
PAPERS = "file,id,title,year,retracted\na.pdf,007,Café,2020,no\nb.pdf,008,,,yes\n"
CLAIMS = "paper_id,gain,p,same_group\n" + "".join(
    f"p{row // 2},{row / 10},{0.5 / (1 + row) ** 1.5:.4f},{'' if row % 5 else 'yes'}\n" for row in range(30)
)
DOMAINS = "system,dataset,domain,metric,score,n\n" + "".join(
    f"s{row},news,in,accuracy,{80.5 + row},2000\ns{row},web,out,accuracy,{70 + row**1.2:.1f},\n"
    for row in range(6)
)


def from_text(text):
    return pd.read_csv(io.StringIO(text), dtype={"id": str})


def listed(source):
    return sigaudit.list_papers(source).drop(columns="location")


READERS = {
    "pvalues": (from_text(CLAIMS), sigaudit.analyse_pvalues),
    "curves": (from_text(CLAIMS), lambda path: sigaudit.fit_curves(path, sides=1)),
    "domains": (from_text(DOMAINS), sigaudit.analyse_domains),
    "compare": (SCORES, lambda path: sigaudit.compare_systems(path, test="z")),
    "groups": (
        from_text("system,group\na,1\nb,1\nc,\n"),
        lambda path: sigaudit.compare_systems(SCORES, test="z", groups=path),
    ),
    "clusters": (
        pd.DataFrame({"id": SCORES["id"], "doc": np.arange(40) // 2})[::-1],
        lambda path: sigaudit.compare_systems(SCORES, resamples=200, cluster=path),
    ),
    "catalogue": (from_text("dataset,n,usual,aliases\nToy,1200,no,T1;T2\nGame,30,,\n"), read_catalogue),
    "metadata": (from_text(PAPERS), lambda path: listed(path.parent)),
    "list": (from_text(PAPERS), listed),
}


def titled_workbook(frame, path):
    with pd.ExcelWriter(path) as workbook:
        frame.to_excel(workbook, index=False, startrow=2, startcol=1)
        workbook.book.active["A1"] = "Our results, spring"


def json_lines(frame, path):
    frame.to_json(path, orient="records", lines=True)


WRITERS = {
    ".xlsx": lambda frame, path: frame.to_excel(path, index=False),
    ".XLSX": lambda frame, path: (
        titled_workbook(frame, made := path.with_name("t.xlsx")),
        made.rename(path),
    ),
    ".parquet": lambda frame, path: frame.to_parquet(path, index=False),
    ".jsonl": json_lines,
    ".jsonl.gz": json_lines,
    ".csv.gz": lambda frame, path: frame.to_csv(path, index=False),
}


@pytest.mark.parametrize("name", READERS)
def test_every_format_gives_the_result_of_the_csv_file(tmp_path, name):
    frame, read = READERS[name]
    for paper in ("a.pdf", "b.pdf"):
        (tmp_path / paper).write_text(paper)

    def result(suffix, write):
        write(frame, path := tmp_path / f"{name}{suffix}")
        found = json.dumps(jsonable(read(path)))
        path.unlink()
        return re.sub(r"(line|row) \d+", "its place", found)

    expected = result(".csv", WRITERS[".csv.gz"])
    for suffix, write in WRITERS.items():
        assert result(suffix, write) == expected, suffix


def test_the_sheet_with_the_table_is_chosen_and_errors_name_its_row(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["About this file", "by us"])
    sheet = workbook.create_sheet("Results")
    for row in (["Title"], [], ["name", "x"], ["two\nlines", 1], ["last", "#DIV/0!"]):
        sheet.append(row)
    workbook.create_sheet("Empty")
    workbook.save(tmp_path / "t.xlsx")
    found = read_user_table(tmp_path / "t.xlsx", ["name", "x"])
    assert found.notes[0].endswith("has 2 sheets, and only 'Results' was read.")
    with pytest.raises(InputError, match=r"t.xlsx, row 5, column 'x': '#DIV/0!' is not a number"):
        found.numbers("x")


def test_a_frames_numbers_stay_numbers():
    frame = pd.DataFrame(
        {"id": pd.array([2**60 + 1, None], "Int64"), "p": np.float32([0.05, np.nan]), "x": 0.1 + 0.2}
    )
    found = read_user_table(frame)
    assert [str(column.type) for column in found.cells] == ["int64", "double", "double"]
    assert (found.texts("id"), found.texts("p")) == ([str(2**60 + 1), ""], ["0.05", ""])
    assert found.numbers("x").tolist() == [0.1 + 0.2] * 2
    with pytest.raises(InputError, match="row 1, column 'x': 'inf' is not a number"):
        read_user_table(frame.assign(x=np.inf)).numbers("x")


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("kept", [0, 0.5])
def test_an_empty_or_cut_off_file_is_named(tmp_path, suffix, kept):
    WRITERS[suffix](SCORES, path := tmp_path / f"scores{suffix}")
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size) + 3 * bool(kept)])
    with pytest.raises(InputError, match=f"scores{suffix} (cannot be|is empty|has no rows)"):
        sigaudit.compare_systems(path)


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_table_past_the_limits_is_refused(tmp_path, monkeypatch, suffix):
    WRITERS[suffix](pd.DataFrame({"p": ["a long cell " * 9] * 2000}), path := tmp_path / f"p{suffix}")
    for module in (reader, table):
        monkeypatch.setattr(module, "MAX_BYTES", 50_000)
    monkeypatch.setattr(table, "MAX_CELLS", 1000)
    with pytest.raises(InputError, match=r"over the limit of (0.05 MB|1,000 cells)"):
        read_user_table(path)


def test_json_lines_have_a_lower_limit(tmp_path, monkeypatch):
    json_lines(SCORES, path := tmp_path / "scores.jsonl")
    monkeypatch.setattr(reader, "MAX_JSON_LINES_BYTES", 1000)
    with pytest.raises(InputError, match="MB for JSON Lines"):
        read_user_table(path)


def test_a_stray_cell_in_the_far_corner_of_a_sheet_is_refused(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD1048576"] = "p", 1
    workbook.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="25,000,000 cells"):
        read_user_table(tmp_path / "t.xlsx")


def test_compressed_outputs_are_named_as_the_plain_ones(tmp_path):
    for name, labels in {"gold": "abab", "old": "aaaa", "new": "abaa"}.items():
        (tmp_path / f"{name}.txt.gz").write_bytes(gzip.compress("\n".join(labels).encode()))
    result = sigaudit.compare_systems(tmp_path, reference=tmp_path / "gold.txt.gz", metric="accuracy")
    assert jsonable(result)["pairs"][0].items() >= {"a": "new", "b": "old"}.items()


def test_metadata_csv_goes_first_and_another_programs_metadata_is_passed_over(tmp_path):
    (tmp_path / "a.pdf").write_text("a")
    (tmp_path / "metadata.jsonl").write_text('{"crawled": true}\n')
    assert "was passed over" in sigaudit.list_papers(tmp_path).attrs["notes"][0]
    (tmp_path / "metadata.csv").write_text("file,title\na.pdf,Ours\n")
    papers = sigaudit.list_papers(tmp_path)
    assert (papers["title"].tolist(), papers.attrs["notes"]) == (["Ours"], [])


@pytest.mark.parametrize("suffix", [".csv.gz", ".parquet", ".jsonl", ".xlsx"])
@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_ROWS", "3 rows"), ("MAX_COLUMNS", "3 columns.*transposed")]
)
def test_too_many_rows_or_columns_are_refused(tmp_path, monkeypatch, suffix, limit, message):
    WRITERS[suffix](SCORES, path := tmp_path / f"scores{suffix}")
    monkeypatch.setattr(table, limit, 3)
    with pytest.raises(InputError, match=f"over the limit of {message}"):
        read_user_table(path)


def test_na_is_no_id_title_or_venue_and_a_venue_has_one_spelling(tmp_path):
    for name in "abcd":
        (tmp_path / f"{name}.pdf").write_text(name)
    rows = "file,id,title,venue\na.pdf,NA,NA,NA\nb.pdf,NA,B,acl.\nc.pdf,c,C,ACL\nd.pdf,d,D,ACL\n"
    (tmp_path / "metadata.csv").write_text(rows)
    papers = sigaudit.list_papers(tmp_path).fillna({"title": "", "venue": ""})
    found = papers[["paper_id", "title", "venue"]].to_numpy().tolist()
    assert found[:2] == [["a", "", ""], ["b", "B", "ACL"]]


def test_na_in_a_catalogue_is_blank():
    given = pd.DataFrame({"dataset": ["Toy"], "n": 9})
    assert read_catalogue(given.assign(split="NA", aliases="NA", source="NA")) == read_catalogue(given)
