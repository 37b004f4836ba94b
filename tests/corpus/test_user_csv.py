import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.user_csv import read_user_table, write_csv
from sigaudit.corpus.user_csv.numbers import decimals_in, parse_number

CLEAN = 'system,test_set,score\n"Big, slow",Café,1234.5\nSmall,news,-0.25\n'
SEMICOLONS = "system;test_set;score\nBig, slow;Café;{}\nSmall;news;-0,25\n"
FORMS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "no-break space": CLEAN.replace(" ", "\u00a0"),
    "title": "Our results,,\n,,\n" + CLEAN,
    "comments": "# Exported: today, by us, twice\n" + CLEAN + "# the end\n",
    "group names": "Details,,Values\n" + CLEAN,
    "sep line": "sep=,\n" + CLEAN,
    "fence": f"```csv\n{CLEAN}```\n",
    "units": CLEAN.replace("score\n", "score\n,,%\n"),
    "total": CLEAN + "Total,,1234.25\n",
    "blank rows": CLEAN.replace("Small", "  \n,,\nSmall") + ",,\n\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "header in words": CLEAN.replace("system,test_set", "SYSTEM , Test Set"),
    "tabs": "system\ttest_set\tscore\nBig, slow\tCafé\t1,234.5\nSmall\tnews\t−0.25\n",
    "decimal comma": SEMICOLONS.format("1234,5"),
    "thousands points": SEMICOLONS.format("1.234,5"),
    "thousands spaces": SEMICOLONS.format("1\u00a0234,5 %"),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("expected", [(), ("system", "score")])
@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them_read_alike(saved, form, expected):
    sheet = read_user_table(saved(FORMS[form]), expected)
    assert len(sheet.columns) == 3
    assert sheet.texts("system") == ["Big, slow", "Small"]
    assert sheet.texts("test_set") == ["Café", "news"]
    assert sheet.numbers("score").tolist() == [1234.5, -0.25]
    assert bool(sheet.notes) == (form in ("units", "total"))


def test_rows_know_their_lines(saved):
    sheet = read_user_table(saved('Title\n\nname,x\n"two\nlines",1\n\nlast,about 2\n'), ["name", "x"])
    assert list(sheet.lines) == [4, 7]
    with pytest.raises(InputError, match=r"table.csv, line 7, column 'x': 'about 2' is not a number\. Write"):
        sheet.numbers("x")


@pytest.mark.parametrize("header", ["p\n", ""])
def test_one_column_with_decimal_commas(saved, header):
    sheet = read_user_table(saved(header + "0,05\n0,031\n"), ["p"])
    assert sheet.has_header == bool(header)
    assert sheet.numbers(sheet.columns[0]).tolist() == [0.05, 0.031]


def test_an_unnamed_column_of_words_keeps_the_header(saved):
    sheet = read_user_table(saved("gold,a,\ncat,dog,x\ndog,dog,y\n"))
    assert (sheet.columns, len(sheet)) == (("gold", "a", "column 3"), 2)


def test_an_unnamed_index_keeps_the_header(saved):
    sheet = read_user_table(saved(",BERT,bert\n0,1,0\n1,1,1\n"))
    assert sheet.columns == ("column 1", "BERT", "bert")
    assert sheet.numbers("bert").tolist() == [0, 1]
    with pytest.raises(InputError, match="2 columns named"):
        sheet.find("Bert")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (b"PK\x03\x04\x14\0\0\0\x08\0\x8d\x90", "is not text.*.xlsx"),
        ("name,x\na,1\nb,c,2\nd,3\n", "line 3 has 3 cells"),
        ('name,x\n"a,1\nb,2\n', "line 2: a quotation mark"),
        ("name,y\na,1\n", "no column 'x'. Its columns are: name, y"),
        ('name,x\na,"1,234"\n', "two ways"),
        ("name;x\na;1.234\nb;0,5\n", "two ways"),
        ("name,x\na,1e999\n", "not a number"),
        ("name,x\na,1_0\n", "not a number"),
        ("name,x\na,71.4²\n", "not a number"),
        ("name,x\na,#DIV/0!\n", "not a number"),
    ],
)
def test_what_cannot_be_read_is_named(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_user_table(saved(content), ["name", "x"]).numbers("x")


def test_counts_settle_thousands(saved):
    assert read_user_table(saved('a,n\nx,"10,000"\ny,12.0\n')).numbers("n", whole=True).tolist() == [
        10000,
        12,
    ]
    assert read_user_table(saved("a;n\nx;10.000\n")).numbers("n", whole=True).tolist() == [10000]
    with pytest.raises(InputError, match="not a whole number"):
        read_user_table(saved("a,n\nx,12.5\n")).numbers("n", whole=True)


def test_missing_values_and_percentages():
    assert all(np.isnan(parse_number(text)) for text in ("", "NA", "n/a", "—", "NaN"))
    assert parse_number("５%") == 5


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_is_read_in_both_conventions(value):
    assert parse_number(repr(value)) == value
    assert parse_number(repr(value).replace(".", ","), decimal_mark=",") == value


@pytest.mark.parametrize(
    ("text", "value", "decimals"),
    [
        ("1,234.50", 1234.5, 2),
        ("-1.234,5 %", -1234.5, 1),
        ("1,234", 1234, 0),
        ("3.2e-5", 3.2e-5, 6),
        (".00", 0, 2),
    ],
)
def test_decimals_are_counted_in_any_convention(text, value, decimals):
    assert decimals_in(text, value) == decimals


def test_yes_no_and_missing_cells(saved):
    table = read_user_table(saved("id,a,b\nv,TRUE,yes\nw,No.,✓\nx,1.0,\ny,N/A,\nz,—,\n"))
    assert table.flag("a") == [True, False, True, None, None]
    assert table.flag(table.find("absent")) == [None] * 5
    with pytest.raises(InputError, match="line 3, column 'b': '✓' is neither yes nor no"):
        table.flag("b")


def test_a_frame_reads_like_its_file(tmp_path):
    frame = pd.DataFrame({"Paper ID": ["a", None], "year": [2020, None], "x": [1.234, -1e-9]})
    write_csv(frame, tmp_path / "out.csv")
    for sheet in (
        read_user_table(frame),
        read_user_table(frame.set_index("Paper ID")),
        read_user_table(tmp_path / "out.csv"),
    ):
        assert list(sheet.records("paper_id", "z")) == [{"paper_id": "a", "z": ""}, {"paper_id": "", "z": ""}]
        np.testing.assert_array_equal(sheet.numbers("year", whole=True), [2020, np.nan])
        assert sheet.numbers("x").tolist() == [1.234, -1e-9]
    assert read_user_table(frame).place(1) == "the DataFrame, row 2"


def test_formulas_are_written_as_text(tmp_path):
    write_csv(pd.DataFrame({"@a": ["=1+1", "-2", "-2+3"], "b": [["t", "z"], [], None]}), tmp_path / "o.csv")
    assert (tmp_path / "o.csv").read_text().splitlines() == ["'@a,b", "'=1+1,t; z", "-2,", "'-2+3,"]


@given(st.lists(st.text("ab1é=+-@'\",;\t\n #").map(str.strip), min_size=1, max_size=5))
def test_written_text_comes_back_unchanged(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "round.csv"
    write_csv(pd.DataFrame({"text": cells, "key": "k"}), path)
    assert read_user_table(path, ["text", "key"]).texts("text") == cells


def test_a_failed_write_keeps_the_old_file(saved):
    class Unprintable(float):
        def __str__(self):
            raise OSError("disk full")

    path = saved(CLEAN)
    with pytest.raises(OSError, match="disk full"):
        write_csv(pd.DataFrame({"é": pd.Series([Unprintable(1)], dtype=object)}), path)
    assert [file.read_text(encoding="utf-8") for file in path.parent.iterdir()] == [CLEAN]


def test_a_sheet_takes_about_the_memory_of_its_file(saved):
    path = saved("a,b,c,d\n" + "0.125,0.25,0.375,0.5\n" * 10_000)
    sheet = read_user_table(path)
    held = sum(column.nbytes for column in sheet.cells)
    assert len(sheet) == 10_000
    assert held < 2 * path.stat().st_size


def test_reading_needs_no_pandas(saved):
    code = (
        "import sys, sigaudit.corpus.user_csv as s\n"
        "s.read_user_table(sys.argv[1]).texts('score')\n"
        "print(*sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", code, saved(CLEAN)], capture_output=True, text=True, check=True
    )
    assert "pandas" not in run.stdout.split()
