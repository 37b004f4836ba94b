import json

import pytest
from PIL import Image

import sigaudit
from sigaudit.corpus.user_csv import read_user_table
from sigaudit.reports.blocks import Grid
from sigaudit.reports.sections.tables import section
from support.pdfs import Pdf


@pytest.fixture
def paper(tmp_path):
    pdf = Pdf(tmp_path / "paper.pdf").table(
        100, ["System", "F1"], [["[red]Base", "24.1"], ["=1+1 net", "25.3*"]]
    )
    return pdf.text(75, 400, "Table 2: A picture.").save()


def test_tables_are_printed_as_text(cli, paper):
    printed = cli("tables", paper).stdout
    assert "[red]Base" in printed
    assert "25.3*" in printed
    assert "Not read." in printed


def test_csv_and_overlay(cli, paper, tmp_path):
    result = cli("tables", paper, "--overlay", "--json", "--out", tmp_path / "out")
    assert [table["unread"] is None for table in json.loads(result.stdout)["tables"]] == [True, False]
    assert read_user_table(tmp_path / "out/table-1.csv").texts("System") == ["[red]Base", "=1+1 net"]
    assert "\n=1+1" not in (tmp_path / "out/table-1.csv").read_text()
    colours = {colour for _, colour in Image.open(tmp_path / "out/page-1.png").getcolors(1 << 20)}
    assert {(0, 114, 178), (213, 94, 0)} <= colours


def test_the_api_gives_frames(paper):
    assert sigaudit.read_tables(paper)[0].cells["F1"].tolist() == ["24.1", "25.3*"]


def test_a_missing_file_is_a_wrong_call(cli, tmp_path):
    result = cli("tables", tmp_path / "none.pdf")
    assert (result.returncode, "is not a file" in result.stderr) == (2, True)


def test_a_wide_table_is_shown_in_parts_that_fit(paper):
    grids = [
        block
        for block in section("", sigaudit.read_tables(paper), width=80).blocks
        if isinstance(block, Grid)
    ]
    assert [grid.header for grid in grids] == [("System", "F1")]
    wide = (
        Pdf(paper).table(100, ["System", "P", "R"], [["Base", "1.1", "1.2"], ["Ours", "2.1", "2.2"]]).save()
    )
    grids = [
        block for block in section("", sigaudit.read_tables(wide), width=14).blocks if isinstance(block, Grid)
    ]
    assert [grid.header for grid in grids] == [("System", "P"), ("System", "R")]
