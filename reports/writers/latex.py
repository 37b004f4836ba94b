"""A file for pdfLaTeX that needs only the packages of a basic TeX installation."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sigaudit.reports.blocks import Block, Bullets, Chart, Crop, Grid, Paragraph, Quotation, Report, Section
from sigaudit.reports.writers.latex_text import escape
from sigaudit.reports.writers.layout import column_shares, crop_inches

_PREAMBLE = r"""\documentclass[a4paper,11pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,textcomp,amssymb,array,booktabs,longtable,graphicx,float}
\usepackage[margin=2.3cm]{geometry}
\usepackage[font=small,labelfont=bf,labelsep=period]{caption}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\tabcolsep}{4pt}
\setlength{\LTcapwidth}{\textwidth}
\setlength{\emergencystretch}{3em}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{\dimexpr#1\linewidth-2\tabcolsep}}
\newcolumntype{R}[1]{>{\raggedleft\arraybackslash}p{\dimexpr#1\linewidth-2\tabcolsep}}
"""
_HEADINGS = ("section", "subsection*", "subsubsection*", "paragraph*")


def to_latex(report: Report, figures: Path) -> bytes:
    """A report as LaTeX. Its charts and crops are included from `figures`, a folder beside the file."""
    parts = [
        _PREAMBLE + rf"\graphicspath{{{{{figures.name}/}}}}",
        rf"\title{{{escape(report.title)}\\[1ex]\normalsize {escape(report.subtitle)}}}",
        r"\author{}\date{}",
        "\\begin{document}\n\\maketitle\\vspace{-4em}",
        *_blocks(report.for_print().sections, 0),
        "\\end{document}\n",
    ]
    return "\n\n".join(parts).encode("ascii")


def _blocks(blocks: Iterable[Block], depth: int) -> Iterator[str]:
    for block in blocks:
        match block:
            case Section():
                yield rf"\{_HEADINGS[min(depth, len(_HEADINGS) - 1)]}{{{escape(block.title)}}}"
                yield from _blocks(block.blocks, depth + 1)
            case Paragraph():
                text = (rf"\textbf{{{escape(block.lead)}}} " if block.lead else "") + escape(block.text)
                yield rf"{{\footnotesize {text}\par}}" if block.aside else text
            case Bullets() if block.items:
                items = (rf"\item {escape(item)}" for item in block.items)
                yield _environment("itemize", *items)
            case Grid():
                yield _grid(block)
            case Chart():
                picture = rf"\centering\includegraphics[width=\linewidth]{{{block.name}.pdf}}"
                caption = rf"\caption{{{escape(block.caption)}}}"
                yield _environment("figure", picture, caption, arguments="[H]")
            case Quotation():
                yield _environment("quote", rf"\emph{{{escape(f'“{block.text}”')}}} ({escape(block.source)})")
            case Crop():
                yield rf"\fbox{{\includegraphics[width={crop_inches(block)}in]{{{block.name}.png}}}}"


def _environment(name: str, *lines: str, arguments: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{arguments}", *lines, rf"\end{{{name}}}"])


def _grid(grid: Grid) -> str:
    sides = ["r" if numeric else "l" for numeric in grid.numeric_columns()]
    if shares := column_shares(grid):
        sides = [f"{side.upper()}{{{share}}}" for side, share in zip(sides, shares, strict=True)]
    header, *rows = (" & ".join(map(escape, row)) + r" \\" for row in (grid.header, *grid.rows))
    head = rf"\toprule {header} \midrule"
    first = [rf"\caption{{{escape(grid.caption)}}} \\", rf"{head} \endfirsthead"] if grid.caption else []
    lines = [*first, rf"{head} \endhead", r"\bottomrule \endfoot", *rows]
    table = _environment("longtable", *lines, arguments=f"{{{''.join(sides)}}}")
    # A longtable takes a number even when it has no caption to show it.
    return f"{{\\footnotesize\n{table}}}" + ("" if grid.caption else r"\addtocounter{table}{-1}")
