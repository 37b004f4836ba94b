"""Text in reading order, and files that have none."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.extract.formats import read_document
from sigaudit.extract.settings import ExtractSettings
from support.pdfs import BOLD, FILLER, Pdf, placed, raised, run, text_of, typeset


def test_a_paper_s_parts(tmp_path, reader):
    source = """#set page(columns: 2, header: [A Running Head], numbering: "1", height: 16cm)
#set heading(numbering: "1.1")
#place(top + center, scope: "parent", float: true, text(16pt)[*An Efficient Title*])
#heading(numbering: none)[Abstract]
We show the gist.
= Results
== Ablations
START #lorem(300) the gain#footnote[A remark on the side, which is long enough to be prose.] #lorem(700) END.
#heading(numbering: none)[References]
An invented work on the bootstrap.
"""
    document = typeset(tmp_path / "paper.pdf", source, reader)
    assert document.title == "An Efficient Title"
    assert document.pages > 2
    assert text_of(document, "abstract") == "We show the gist."
    assert text_of(document, "footnote").endswith("A remark on the side, which is long enough to be prose.")
    assert text_of(document, "reference") == "An invented work on the bootstrap."
    body = text_of(document, "body")
    assert body.startswith("START")
    assert body.endswith("END.")
    assert "aliquam quaerat voluptatem" in body
    assert len(body.split()) == pytest.approx(1004, abs=10)
    assert "Running Head" not in text_of(document)
    assert {passage.section for passage in document.passages if passage.kind == "body"} == {
        "1 Results / 1.1 Ablations"
    }


def test_a_sentence_goes_on_past_a_table_in_the_next_column(pdf, reader):
    pdf.lines(70, 100, [FILLER] * 8 + ["and so it is that the gain is significant (p ="])
    pdf.rule(90, 310, 520).rows(102, [["System", "F1"], ["Base", "1.1"], ["Ours", "2.2"]], (315, 450)).rule(
        136, 310, 520
    )
    pdf.text(310, 150, "Table 1: Results of the systems that we ran.").lines(
        310, 180, ["0.03) in the end, as we see from all of the runs."] + [FILLER] * 3
    )
    assert "(p = 0.03) in the end" in text_of(pdf.read(reader))


def test_hyphens_at_line_ends(pdf, reader):
    lines = [
        "A fine-tuned model is signif-",
        "icantly better than one that is fine-",
        "tuned less, by a t-",
        "test.",
    ]
    assert text_of(pdf.lines(75, 100, lines).read(reader)) == (
        "A fine-tuned model is significantly better than one that is fine-tuned less, by a t-test."
    )


def test_superscripts_and_stray_spaces(pdf, reader):
    pdf.text(75, 100, ["We find p < 10", raised("-6"), " and p = .0", run(" ", size=1), "27 here."])
    assert text_of(pdf.read(reader)) == "We find p < 10⁻⁶ and p = .027 here."


def test_words_know_their_place(pdf, reader):
    (passage,) = pdf.lines(75, 100, [FILLER, "and p = 0.03 here."]).read(reader).passages
    start = passage.text.index("0.03")
    page, box, _ = passage.locate(start, start + 4)
    assert page == 1
    assert box == pytest.approx((107.6, 104.5, 125.1, 114.2), abs=1.5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file(tmp_path, encoding):
    path = tmp_path / "paper.txt"
    text = "A Title\r\n\r\nThe naïve gain holds (p =\r\n0.21).\r\n"
    text += "\fTable 1: Results.\r\n\r\nSystem   F1\r\nBase     1.1\r\nOurs     2.2\r\n"
    path.write_bytes(text.encode(encoding))
    document = read_document(path)
    assert (document.title, document.tables[0].location.page) == ("A Title", 2)
    assert "The naïve gain holds (p = 0.21)." in text_of(document)
    assert placed(document.tables[0]) == [("Base", "F1", 1.1), ("Ours", "F1", 2.2)]


def scanned(path):
    pdf = Pdf(path)
    pdf.canvas.drawImage(ImageReader(Image.new("L", (50, 70), 200)), 0, 0, 595, 842)
    pdf.page().save()


def cut_off(path):
    Pdf(path).text(75, 100, run(FILLER, BOLD)).save()
    path.write_bytes(path.read_bytes()[:700])


@pytest.mark.parametrize(
    ("make", "status", "words"),
    [
        (scanned, "no_text_layer", "OCR"),
        (cut_off, "damaged", "cut off"),
        (lambda path: Pdf(path, password="secret").text(75, 100, FILLER).save(), "encrypted", "password"),
        (lambda path: Pdf(path).page().save(), "empty", "no text"),
        (lambda path: path.write_bytes(b""), "empty", "is empty"),
        (lambda path: path.write_text("<!DOCTYPE html><p>Sign in"), "not_pdf", "web page"),
        (lambda path: Pdf(path).page().page().page().save(), "too_large", "limit is 2"),
    ],
)
def test_unreadable_files_say_why(tmp_path, reader, make, status, words):
    make(tmp_path / "paper.pdf")
    with pytest.raises(UnreadablePaper, match=words) as refusal:
        read_document(tmp_path / "paper.pdf", ExtractSettings(reader=reader, max_pages=2))
    assert refusal.value.status == status
