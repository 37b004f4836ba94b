"""Small PDFs with every glyph where a test wants it, and typeset ones from Typst source."""

import typst
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfgen.canvas import Canvas

from sigaudit.extract.formats import read_document
from sigaudit.extract.settings import ExtractSettings

WIDTH, HEIGHT = 595, 842
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"
SIGNS = "MathematicalPi-One"
FILLER = "the results of this study are in line with that of the"


class _SignFace(pdfmetrics.TypeFace):
    """A publisher's font of signs, whose glyphs claim to be ordinary characters."""

    def __init__(self):
        super().__init__(SIGNS)
        self.glyphWidths = pdfmetrics.getTypeFace(ROMAN).glyphWidths

    def addObjects(self, document):
        metrics = {"Flags": 32, "ItalicAngle": 0, "Ascent": 700, "Descent": -200, "StemV": 80}
        names = {
            "Type": PDFName("FontDescriptor"),
            "FontName": PDFName(SIGNS),
            "FontBBox": PDFArray([0, -200, 1000, 700]),
        }
        return document.Reference(PDFDictionary(metrics | names), f"descriptor:{SIGNS}")


class _SignFont(pdfmetrics.Font):
    def __init__(self):
        pdfmetrics.registerTypeFace(_SignFace())
        super().__init__(SIGNS, SIGNS, "WinAnsiEncoding")
        self.widths = pdfmetrics.getFont(ROMAN).widths


pdfmetrics.registerFont(_SignFont())


def run(text, font=ROMAN, size=10, rise=0, gap=0):
    return text, font, size, rise, gap


def raised(text):
    return run(text, size=7, rise=3.6)


def lowered(text):
    return run(text, size=7, rise=-1.5)


class Pdf:
    """y counts down from the top of the page. A cell or line is a string, a run, or a list of them."""

    def __init__(self, path, password=None):
        self.path = path
        encrypt = StandardEncryption(password) if password else None
        self.canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), encrypt=encrypt, invariant=True)

    def text(self, x, y, content):
        for piece in content if isinstance(content, list) else [content]:
            text, font, size, rise, gap = run(piece) if isinstance(piece, str) else piece
            self.canvas.setFont(font, size)
            self.canvas.drawString(x + gap, HEIGHT - y + rise, text)
            x += gap + pdfmetrics.stringWidth(text, font, size)
        return self

    def lines(self, x, y, lines):
        for index, line in enumerate(lines):
            self.text(x, y + 12 * index, line)
        return self

    def rule(self, y, x0=70, x1=400):
        self.canvas.setLineWidth(0.4)
        self.canvas.line(x0, HEIGHT - y, x1, HEIGHT - y)
        return self

    def rows(self, y, rows, xs=(75, 180, 260, 340)):
        for index, row in enumerate(rows):
            for x, cell in zip(xs, row, strict=False):
                self.text(x, y + 14 * index, cell)
        return self

    def table(self, y, header, rows, caption="Table 1: Results."):
        """Three horizontal rules, with the caption above."""
        self.text(75, y, caption).rule(y + 8).rows(y + 20, [header]).rule(y + 25)
        return self.rows(y + 37, rows).rule(y + 29 + 14 * len(rows))

    def page(self):
        self.canvas.showPage()
        return self

    def save(self):
        self.canvas.save()
        return self.path

    def read(self, reader="pdfium"):
        return read_document(self.save(), ExtractSettings(reader=reader))


def typeset(path, source, reader="pdfium"):
    preamble = '#set text(font: "New Computer Modern", size: 10pt)\n#set par(justify: true)\n'
    path.write_bytes(typst.compile((preamble + source).encode(), ignore_system_fonts=True))
    return read_document(path, ExtractSettings(reader=reader))


def placed(table):
    """Each number as (row label, column label, value)."""
    return [
        (" ".join(filter(None, row.labels)), " ".join(cell.headers), number.value)
        for row in table.rows
        for cell in row.cells
        for number in cell.numbers
    ]


def numbers(table):
    return [number for row in table.rows for cell in row.cells for number in cell.numbers]


def text_of(document, *kinds):
    return "\n".join(passage.text for passage in document.passages if not kinds or passage.kind in kinds)
