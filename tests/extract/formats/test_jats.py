import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.extract.formats import read_document
from sigaudit.extract.formats.jats import source_text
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
    assert [source_text(path, number.location.locator) for number in numbers] == texts


PIECES = ["<p>", "</p>", "<table-wrap>", "</table-wrap>", "<tr><td colspan='9999999999'>1</td></tr>", "&x;"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from([*PIECES, "<table/>", "<tex-math>{^</tex-math>", "<xref/>", "p = .1"])))
def test_any_markup_is_read_or_refused(path, pieces):
    try:
        assert read(path, article("".join(pieces))).title == "Counting wrens"
    except UnreadablePaper as error:
        assert error.reason.endswith(".")
