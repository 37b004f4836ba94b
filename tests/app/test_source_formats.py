"""LaTeX and JATS through the commands."""

import shutil

import pytest

import sigaudit
from sigaudit.corpus.corrections.csv_file import add_correction
from sigaudit.corpus.corrections.model import Correction

MAIN = r"""\documentclass{article}\title{Lark: Counting the Songs of Wrens}
\newcommand{\chunk}[1]{\input{parts/#1}}
\begin{document}\maketitle
\begin{abstract}We propose Lark, which outperforms earlier classifiers.\end{abstract}
\section{Results}\includegraphics{overview}
\chunk{results}\end{document}"""
RESULTS = r"""Lark is better, $t(20) = 1.10$, $p = .001$.
\begin{table}\caption{Accuracy on the test set (n = 200).}\begin{tabular}{lc}Model & Accuracy\\\hline
Wren (Lee et al., 2019) & 81.0\\ Lark (ours) & 81.5\\\end{tabular}\end{table}"""
ARTICLE = (
    "<article><front><article-title>{}</article-title></front>"
    "<body><p>Song grew, t(20) = 1.10, p = .001.</p></body></article>"
)


@pytest.fixture
def papers(tmp_path):
    files = {
        "lark/main.tex": MAIN,
        "lark/parts/results.tex": RESULTS,
        "lark/parts/old.tex": "An old draft.",
        "lark/rebuttal.tex": r"\begin{document}Thank you.\end{document}",
        "lark/overview.pdf": "a figure",
        "lark/figures/unused.pdf": "a figure",
        "wren.xml": ARTICLE.format("Wrens"),
        "wren.txt": "Song grew.",
        "settings.xml": "<settings/>",
        "zz.xml": ARTICLE.format("Lark: Counting the songs of wrens"),
    }
    for name, text in files.items():
        (tmp_path / "papers" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "papers" / name).write_text(text)
    return tmp_path / "papers"


@pytest.mark.parametrize("zipped", [False, True])
def test_each_paper_of_a_mixed_folder_counts_once(papers, tmp_path, zipped):
    source = shutil.make_archive(tmp_path / "papers", "zip", papers) if zipped else papers
    dataset = sigaudit.extract_papers(source, tmp_path / "out")
    read = dataset.papers[["paper_id", "format", "status"]].to_numpy().tolist()
    assert read == [["lark", "latex", "ok"], ["wren", "jats", "ok"]]
    assert dataset.scores.locator.tolist() == ["parts/results.tex:3:27", "parts/results.tex:3:48"]


@pytest.mark.parametrize("name", ["lark", "lark/main.tex"])
def test_check_and_tables_follow_a_project(papers, name):
    question = sigaudit.check_paper(papers / name).questions[0]
    assert (
        question.question.startswith("parts/results.tex, line 1 prints") and question.status == "from_source"
    )
    assert sigaudit.read_tables(papers / name)[0].cells["Accuracy"].tolist() == ["81.0", "81.5"]


def test_the_report_marks_the_cells_and_a_correction_finds_them(papers, tmp_path):
    done = sigaudit.audit(papers, tmp_path / "out", formats="md")
    assert "» 81.5 «" in done.files[0].read_text()
    place = {"sha256": done.dataset.papers.sha256[0], "locator": done.dataset.scores.locator[1]}
    add_correction(done.folder, Correction(**place, record="score", action="edit", changes={"value": 91.0}))
    assert sigaudit.load(done.folder).comparisons.gain.tolist() == [10]
