"""Whatever a paper's text holds, it stays text."""

import io
import subprocess
from html.parser import HTMLParser

import pandas as pd
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.console import Console

from sigaudit.corpus.text import printable
from sigaudit.reports.blocks import (
    Bullets,
    Chart,
    Directory,
    Grid,
    PaperBlock,
    Paragraph,
    Quotation,
    Report,
    Section,
)
from sigaudit.reports.figures.style import new_figure
from sigaudit.reports.publish import publish
from sigaudit.reports.writers.latex_text import escape
from sigaudit.reports.writers.markdown import to_markdown
from sigaudit.reports.writers.terminal import print_section

HOSTILE = [
    "<script>alert(1)</script>",
    r"\input{x}",
    '#import "x"',
    "[red]x[/red]",
    "=1+1",
    "$x_$ 5% a|b *c*",
]
PLACES = 9  # in which `blocks_with` shows a string, its title included


def blocks_with(text):
    grid = Grid(text, ("Name", text), ((text, "1.0"),))
    return (Paragraph(text, lead=text), Bullets((text,)), grid, Quotation(text, text))


def chart_with(text):
    def draw():
        figure = new_figure(1)
        figure.subplots().set_title(text)
        return figure

    return Chart("chart", "A caption.", text, pd.DataFrame({"system": [text]}), draw)


def pdf_text(path):
    with pypdfium2.PdfDocument(path) as document:
        return "".join("".join(page.get_textpage().get_text_range().split()) for page in document)


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def render_markdown(content):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(content))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    every = " ".join(HOSTILE)
    entry = PaperBlock(every, every, every, (every,), every, blocks_with(every))
    extras = Section("Extras", (chart_with(every), Directory(("A", "B"), (entry,), ())))
    sections = (*(Section(text, blocks_with(text)) for text in HOSTILE), extras)
    path = tmp_path_factory.mktemp("hostile")
    publish(Report(every, every, sections), path, ["html", "md", "tex", "pdf"])
    return path


def test_html(folder):
    page = Page((folder / "report.html").read_text("utf-8"))
    assert page.tags.count("script") == 2  # its code, and its groups of papers
    assert all(page.text.count(text) >= PLACES for text in HOSTILE)


def test_markdown(folder):
    page = render_markdown((folder / "report.md").read_text("utf-8"))
    assert not {"script", "em", "a", "code"} & set(page.tags)
    assert all(page.text.count(text) >= PLACES for text in HOSTILE)


@given(st.text("\\`*_{}[]()<>#+-=.!|~&;:1a \n\x1b", min_size=1, max_size=12).filter(str.strip))
def test_any_markdown_comes_back_as_written(tmp_path_factory, text):
    report = Report("T", "S", (Section("H", (Paragraph(text),)),))
    page = render_markdown(to_markdown(report, tmp_path_factory.getbasetemp()).decode())
    assert page.tags == ["h1", "p", "h2", "p"]
    assert page.text.splitlines()[-1] == " ".join(printable(text).split())


def test_pdf(folder):
    printed = pdf_text(folder / "report.pdf").replace("\u200b", "")
    assert all(printed.count(text.replace(" ", "")) >= PLACES for text in HOSTILE)


def test_terminal():
    console = Console(file=io.StringIO(), width=200)
    for text in [*HOSTILE, "\x1b[2J"]:
        print_section(Section(text, blocks_with(text)), console)
    printed = console.file.getvalue()
    assert all(printed.count(text) == PLACES for text in HOSTILE)
    assert "\x1b" not in printed


def test_a_figures_data_is_no_formula(tmp_path):
    publish(Report("T", "S", (Section("H", (chart_with("=1+1"),)),)), tmp_path, ["md"])
    cell = (tmp_path / "figures" / "chart.csv").read_text("utf-8").splitlines()[1]
    assert cell.endswith("=1+1") and not cell.startswith("=")


@given(st.text())
def test_latex_is_ascii_with_balanced_braces(text):
    escaped = escape(text)
    bare = escaped.replace(r"\{", "").replace(r"\}", "")
    assert escaped.isascii() and escaped.isprintable()
    assert bare.count("{") == bare.count("}")


def compile_latex(folder):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-jobname=latex", "report.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    return pdf_text(folder / "latex.pdf")


@pytest.mark.programs
def test_latex_compiles_and_prints_the_text(folder):
    printed = compile_latex(folder)
    assert all(printed.count(text.replace(" ", "")) >= PLACES for text in HOSTILE)


@pytest.mark.programs
def test_latex_compiles_in_any_script(tmp_path):
    codes = [*range(0x500), *range(0x1E00, 0x2400), *range(0x25A0, 0x2720), 0x4E2D, 0xFB01, 0x1D6FC, 0x1F600]
    words = " ".join(map(chr, codes))
    publish(Report("Dvořák 中", "S", (Section("χ²", (Paragraph(words),)),)), tmp_path, ["tex"])
    assert "[U+4E2D]" in compile_latex(tmp_path)
