from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.extract.formats import read_document
from sigaudit.extract.paper import records_of
from sigaudit.extract.settings import ExtractSettings

FRONT = (
    "<front><journal-meta><journal-title>Wren Letters</journal-title></journal-meta><article-meta>"
    "<title-group><article-title>Counting <italic>wrens</italic></article-title></title-group>"
    "<pub-date><year>2021</year></pub-date></article-meta></front>"
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("jats") / "article.xml"


def article(body, after="", before=""):
    return f"{before}<article>{FRONT}<body>{body}</body>{after}</article>"


def read(path, source):
    path.write_text(source, "utf-8")
    return read_document(path)


def table(rows, head="<thead><tr><th>Model</th><th>Accuracy</th></tr></thead>"):
    caption = "<label>Table 1</label><caption><p>Results.</p></caption>"
    return f"<p>See below.</p><table-wrap>{caption}<table>{head}<tbody>{rows}</tbody></table></table-wrap>"


def test_the_front_matter_names_the_article(path):
    document = read(path, article("<p>Wrens sing.</p>"))
    assert (document.title, document.venue, document.year) == ("Counting wrens", "Wren Letters", 2021)


def test_only_the_authors_own_pvalues_are_read(path):
    body = "<p>Song grew, <italic>P</italic> = 2 × 10<sup>−10</sup>, as did nests (p=&lt;0.0001).</p>"
    others = (
        "<back><ref-list><ref><mixed-citation>Why p = 0.04 misleads.</mixed-citation></ref></ref-list></back>"
        "<sub-article><body><p>The authors find p = 0.03.</p></body></sub-article>"
    )
    found = records_of(read(path, article(body, others)), "a", ExtractSettings()).pvalues
    assert [(each.comparator, each.value) for each in found] == [("=", 2e-10), ("<", 0.0001)]


def test_spans_reach_the_cells_under_them(path):
    head = (
        '<thead><tr><th rowspan="2">Model</th><th colspan="2">F1</th></tr>'
        "<tr><th>Dev</th><th>Test</th></tr></thead>"
    )
    rows = "<tr><td>Lark</td><td>71.2</td><td><bold>70.4</bold><sup>*</sup></td></tr>"
    (row,) = read(path, article(table(rows, head))).tables[0].rows
    assert [cell.headers for cell in row.cells] == [("F1", "Dev"), ("F1", "Test")]
    assert (row.cells[1].numbers[0].bold, row.cells[1].numbers[0].marks) == (True, ("*",))


def test_a_table_given_as_a_picture_is_recorded_as_unread(path):
    body = "<p>See below.</p><table-wrap><label>Table 1</label><graphic/></table-wrap>"
    assert "picture" in read(path, article(body)).tables[0].unread


@pytest.mark.parametrize(
    ("source", "status", "reason"),
    [
        (article("<p>Wrens sing.</p>")[:-30], "damaged", "cut off"),
        (
            article("<p>&b;</p>", before='<!DOCTYPE a [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'),
            "too_large",
            "&b;",
        ),
        (
            article("<p>&a;</p>", before='<!DOCTYPE a [<!ENTITY a SYSTEM "part.txt">]>'),
            "missing",
            "not loaded",
        ),
        (article("<sec>" * 200), "damaged", "open at once"),
        (article(""), "empty", "no body"),
        ("<html><p>Sign in</p></html>", "not_pdf", "no JATS article"),
    ],
)
def test_a_file_that_cannot_be_read_ends_with_a_reason(path, source, status, reason):
    with pytest.raises(UnreadablePaper, match=reason) as raised:
        read(path, source)
    assert raised.value.status == status


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(100, 999), min_size=2, max_size=6), st.sampled_from(["", "bold", "italic"]))
def test_every_number_is_read_and_its_locator_points_at_it(path, tenths, tag):
    texts = [f"{each / 10:.1f}" for each in tenths]
    cells = [f"<{tag}>{text}</{tag}>" if tag else text for text in texts]
    rows = "".join(f"<tr><td>Lark {'x' * at}</td><td>{cell}</td></tr>" for at, cell in enumerate(cells))
    numbers = [row.cells[0].numbers[0] for row in read(path, article(table(rows))).tables[0].rows]
    root = ElementTree.parse(path)
    found = [root.find(number.location.locator.replace("/article[1]", ".")) for number in numbers]
    assert ["".join(cell.itertext()) for cell in found] == texts


PIECES = ["<p>", "</p>", "<table-wrap>", "</table-wrap>", "<tr><td colspan='9999999999'>1</td></tr>", "&x;"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from([*PIECES, "<table/>", "<tex-math>{^</tex-math>", "<xref/>", "p = .1"])))
def test_any_markup_is_read_or_refused(path, pieces):
    try:
        assert read(path, article("".join(pieces))).title == "Counting wrens"
    except UnreadablePaper as error:
        assert error.reason.endswith(".")


def pvalues_in(path, body):
    return [found.value for found in records_of(read(path, article(body)), "x", ExtractSettings()).pvalues]


@pytest.mark.parametrize(
    "struck",
    [
        "<strike>p = 0.011</strike>",
        '<styled-content style="text-decoration: line-through">p = 0.011</styled-content>',
        '<math><menclose notation="horizontalstrike"><mi>p</mi><mo>=</mo><mn>0.011</mn></menclose></math>',
    ],
)
def test_what_is_struck_out_is_not_read(path, struck):
    assert pvalues_in(path, f"<p>A t-test gave {struck} p = 0.22.</p>") == [0.22]


@pytest.mark.parametrize("around", ["<p>A t-test gave {} in all.</p>", "<p>A t-test gave</p>{}"])
@pytest.mark.parametrize(
    "formula",
    ["p = 0.031", "<tex-math>p = 0.031</tex-math>", "<math><mi>p</mi><mo>=</mo><mn>0.031</mn></math>"],
)
def test_a_displayed_formula_may_state_a_p_value(path, around, formula):
    assert pvalues_in(path, around.format(f"<disp-formula><label>1</label>{formula}</disp-formula>")) == [
        0.031
    ]


@pytest.mark.parametrize(
    "cell",
    [
        '<td><styled-content style="font-weight: bold">74.6</styled-content></td>',
        '<td><named-content content-type="bold">74.6</named-content></td>',
        '<td style="font-weight:700">74.6</td>',
    ],
)
def test_bold_may_be_given_as_a_style(path, cell):
    rows = f'<tr><td>A</td><td style="font-weight: normal">71.2</td></tr><tr><td>B</td>{cell}</tr>'
    (found,) = read(path, article(table(rows))).tables
    assert [row.cells[0].numbers[0].bold for row in found.rows] == [False, True]


@pytest.mark.parametrize("lines", ["{}<break/>{}", "<p>{}</p><p>{}</p>"])
def test_rows_that_are_written_as_one_are_parted(path, lines):
    row = f"<tr><td>{lines.format('Base', 'Ours')}</td><td>{lines.format('71.2', '74.6')}</td></tr>"
    (found,) = read(path, article(table(row))).tables
    assert [(*row.labels, row.cells[0].text) for row in found.rows] == [("Base", "71.2"), ("Ours", "74.6")]


def test_a_group_with_the_caption_is_one_table(path):
    grid = "<table><tr><th>Model</th><th>F1</th></tr><tr><td>Base</td><td>71.2</td></tr></table>"
    panels = "".join(f"<table-wrap><label>{name}</label>{grid}</table-wrap>" for name in ("News", "Chat"))
    caption = "<label>Table 1</label><caption><p>Scores.</p></caption>"
    group = f"<table-wrap-group>{caption}{panels}</table-wrap-group>"
    (found,) = read(path, article(group)).tables
    assert (found.number, found.caption.text) == ("1", "Table 1. Scores.")
    assert [row.section for row in found.rows] == ["News", "Chat"]


def test_a_row_with_rules_in_its_cells_stays_whole(path):
    (found,) = read(
        path, article(table("<tr><td>Base<hr/></td><td>71.2<hr/></td><td><hr/></td></tr>"))
    ).tables
    assert [(*row.labels, row.cells[0].text) for row in found.rows] == [("Base", "71.2")]
