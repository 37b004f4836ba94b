"""`sigaudit report`, on invented records."""

import base64
import json
import re
import subprocess
from dataclasses import replace
from importlib.resources import files

import pandas as pd
import pypdfium2
import pytest

import sigaudit
from sigaudit.corpus.corrections.csv_file import add_correction
from sigaudit.corpus.derived.paper import with_pairs
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.records.legends import MarkClaim
from support.corrections import correction
from support.venues import column, invented_paper, invented_venue, paper, stored

MARK = "Zyzzyva"
SECTIONS = [
    *("Summary", "Practice", "Gains", "Venues", "Trends", "Missing losses", "p-values", "Test sets"),
    *("Domains", "Coverage", "Papers", "Methods"),
]
# What formatting leaves behind when a value is missing or a count is one.
SLIPS = re.compile(
    r"\bnan\b|<NA>|\bNone\b(?! \\\[| [a-z])|\binf\b|(?<![\d.,])1 (?:papers|gains|tables|questions)\b"
)


@pytest.fixture(scope="module")
def pooled(tmp_path_factory):
    """Two venues over several years, with MARK in all text that comes from a paper."""
    base = tmp_path_factory.mktemp("pooled")
    lost = paper(f"{MARK}lost", status="damaged", reason=f"{MARK}.pdf is cut off.", venue="WIDGET", year=2024)
    others = [invented_paper(at, MARK, venue=None, year=2018 + at % 5) for at in range(24, 44)]
    return stored(base / "a", [*invented_venue(24, MARK), lost]), stored(base / f"{MARK}-folder", others)


@pytest.fixture(scope="module")
def full(pooled, tmp_path_factory):
    return sigaudit.report(*pooled, out=tmp_path_factory.mktemp("full"), formats=["md", "html", "tex", "pdf"])


def markdown(folder, extractions):
    return sigaudit.report(stored(folder, extractions), formats="md").files[0].read_text("utf-8")


def pdf_text(path):
    with pypdfium2.PdfDocument(path) as document:
        return " ".join(word for page in document for word in page.get_textpage().get_text_range().split())


def test_every_section_is_there_in_order(full):
    headings = re.findall(r"^## \d+ (.+)$", full.files[0].read_text("utf-8"), re.MULTILINE)
    assert [heading[: len(wanted)] for heading, wanted in zip(headings, SECTIONS, strict=True)] == SECTIONS


def test_a_section_with_nothing_to_show_is_one_line_on_what_it_needs(tmp_path):
    text = markdown(tmp_path, [invented_paper(at) for at in range(3)])
    lacking = re.findall(r"\*\*(.+?)\.\*\*", text.split("### Too little data")[1].split("\n## ")[0])
    headings = re.findall(r"^## \d+ (.+)$", text, re.MULTILINE)
    assert {"Missing losses", "p-values"} <= set(lacking) - set(headings)
    assert "takes 20 exact p-values near .05" in text


def test_one_paper_is_never_judged_for_selective_reporting(tmp_path):
    assert "selective reporting" not in markdown(tmp_path, [invented_paper(2)]).lower()


def test_the_words_agree_with_the_data(full):
    text = full.files[0].read_text("utf-8")
    assert "A significance test was found in 22 of the 44 papers read (50%; 95% interval 36% to 64%)." in text
    assert "Of 45 papers, 44 could be read. Skipped, and left out of every rate: damaged (1)." in text
    assert "### Three changes to the author guidelines" in text
    assert not SLIPS.search(text)


def test_the_error_rates_are_those_of_the_set_aside_papers(full):
    measured = json.loads((files("sigaudit.extract") / "accuracy.json").read_text("utf-8"))["recent"]
    shown = re.search(r"Main comparisons missed, .*? \| ([\d.]+)%", full.files[0].read_text("utf-8"))
    assert float(shown[1]) == pytest.approx(100 * (1 - measured["pair_recall"]), abs=0.51)


def test_the_coloured_papers_have_a_key_and_the_venues_are_named(full):
    text = full.files[0].read_text("utf-8")
    assert re.search(rf"Paper A is {MARK}id\d+", text)
    assert re.search(
        r"Significance test \| (WIDGET|Zyzzyva-folder), \d+% \| (WIDGET|Zyzzyva-folder), \d+%", text
    )


def test_a_claim_off_the_curve_is_in_its_papers_entry(tmp_path):
    scores = [
        replace(one, metric="BLEU", metric_family="bounded") for one in column("a", [30.1, 30.0], n=500)
    ]
    claim = MarkClaim(
        paper_id="a",
        claim_id="a:m",
        score_id="a:t1:r0c0",
        against_id="a:t1:r1c0",
        p_low=0,
        p_high=0.001,
        legend="",
    )
    text = markdown(tmp_path, [with_pairs(replace(paper("a", scores=scores), mark_claims=(claim,)))])
    assert "How was the test run?" in text.split(" Papers\n")[-1]


def test_fewer_questions_than_small_gains_are_explained(tmp_path):
    text = markdown(
        tmp_path, [paper(name, scores=column(name, [80.1, 80.0], split=name)) for name in ("dev", "test")]
    )
    assert "A gain that is noise raises one only if" in text


def test_an_error_rates_baseline_is_not_shown_as_an_accuracy(tmp_path):
    def errors(name):
        scores = column(name, [4.5, 5.0], metric="Error", metric_id="error", benchmark_id="widgets")
        return paper(name, scores=[replace(one, higher_is_better=False) for one in scores])

    gains = markdown(tmp_path, map(errors, "abc")).split(" Benchmarks\n")[0]
    assert "Widgets (Error)" in gains and "95.0" not in gains


def test_the_pdf_lists_the_papers_only_when_asked(pooled, full, tmp_path):
    listed = sigaudit.report(*pooled, out=tmp_path, formats="pdf", list_papers=True)
    plain, longer = (pdf_text(written.files[-1]) for written in (full, listed))
    assert f"{MARK}Study 17" in longer and f"{MARK}Study 17" not in plain


def test_every_citation_has_its_reference(full):
    body, references = full.files[0].read_text("utf-8").split("### References")
    cited = re.findall(
        r"([A-Z][\w-]+)(?: et al\.| and [A-Z]\w+)? \(?((?:19|20)\d\d)[),;]", body.split(" Methods\n")[1]
    )
    assert len(cited) > 5
    assert [one for one in cited if not re.search(rf"- {one[0]},.*\({one[1]}\)", references)] == []


def test_each_figure_is_saved_with_its_data_and_embedded_with_alt_text(full):
    names = re.findall(r"\]\(figures/(.+)\.svg\)", full.files[0].read_text("utf-8"))
    assert len(names) == len(set(names)) > 5
    assert all(
        (full.folder / "figures" / f"{name}.{kind}").exists() for name in names for kind in ("pdf", "csv")
    )
    page = full.files[1].read_text("utf-8")
    assert len(re.findall(r'<img alt="[^"]{20,}" src="data:image/svg', page)) == len(names)
    assert not re.search(r'(?:src|href)="(?!data:|#)|url\((?!data:)', page)


def test_the_pdf_holds_the_report(full):
    text = pdf_text(full.files[3])
    assert "22 of the 44 papers" in text
    assert "References" in text


@pytest.mark.programs
def test_the_latex_compiles_without_overflowing(full):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-jobname=latex", "report.tex"]
    done = subprocess.run(command, cwd=full.folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert [
        width for width in re.findall(r"Overfull .hbox \(([\d.]+)pt", done.stdout) if float(width) > 10
    ] == []


def test_results_and_the_paper_summary_list_everything(full):
    results = json.loads((full.folder / "results.json").read_text("utf-8"))
    papers = pd.read_csv(full.folder / "paper-summary.csv")
    assert results == full.as_json()
    assert len(papers) == results["coverage"]["papers"] == 45
    assert papers["questions"].sum() == len(results["questions"]) > 0
    assert papers.loc[papers["status"] == "damaged", "test"].isna().all()


def test_the_anonymous_report_names_nothing(pooled, full, tmp_path):
    sigaudit.report(*pooled, out=tmp_path, formats=["html", "md", "tex"], anonymous=True)
    assert {path.name for path in tmp_path.glob("[!.]*")} == {
        "figures-anonymous",
        *(f"report-anonymous.{kind}" for kind in ("html", "md", "tex")),
    }

    def mentions(folder):
        # Matplotlib repeats each label of an SVG in a comment, so a search finds it.
        texts = [path.read_bytes() for path in folder.rglob("*.*") if path.suffix != ".pdf"]
        texts += [
            base64.b64decode(svg) for text in texts for svg in re.findall(rb"svg\+xml;base64,([^\"]+)", text)
        ]
        return sum(MARK.encode() in text for text in texts)

    assert mentions(full.folder) > 5
    assert mentions(tmp_path) == 0


def test_one_anonymous_paper_keeps_its_title_data_sets_and_metric_to_itself(tmp_path):
    names = {"systems": [f"{MARK}{row}" for row in range(4)], "metric": f"{MARK}Score"}
    scores = column(MARK, [80, 70, 66, 61], dataset=f"{MARK}Bank", domain="in", **names)
    scores += column(MARK, [70, 64, 55, 52], 1, dataset=f"{MARK}Web", domain="out", **names)
    only = paper(MARK, ("language", MARK), scores=scores, title=MARK)
    written = sigaudit.report(stored(tmp_path, [only]), formats="md", anonymous=True)
    paths = [written.files[0], *tmp_path.rglob("*.svg"), *tmp_path.rglob("*.csv")]
    assert len(paths) > 1
    assert [path.name for path in paths if MARK in path.read_text("utf-8")] == []


@pytest.mark.parametrize(
    ("extractions", "sentence"),
    [
        ([], "No papers were given."),
        ([paper("scan", status="no_text_layer")], "The one paper given could not be read."),
        ([paper("essay")], "No sign was found of a significance test."),
        (
            [paper("a", "test", scores=column("a", [80, 70]))],
            "The paper gives a significance test and the size",
        ),
        ([paper("a"), paper("b")], "a gap that is clearly common among them"),
    ],
)
def test_a_report_on_next_to_nothing_is_still_true(tmp_path, extractions, sentence):
    text = markdown(tmp_path, extractions)
    assert sentence in text
    assert not SLIPS.search(text)


def test_a_papers_text_stays_text_in_every_file(tmp_path):
    text = r"=1+1 <script>x</script> \input{x} #import [red]"
    scores = column("a", [80, 70], systems=[text, "B"])
    only = paper("a", "significant_without_test", scores=scores, title=text, quotation=text)
    written = sigaudit.report(stored(tmp_path, [only]), formats=["html", "md", "tex"])
    page, notes, latex = (path.read_text("utf-8") for path in written.files)
    assert "<script>x" not in page + notes and page.count("&lt;script&gt;x") > 3
    assert r"\input" not in latex and r"\textbackslash{}input\{x\}" in latex
    title = pd.read_csv(tmp_path / "paper-summary.csv")["title"][0]
    assert title.endswith(text) and not title.startswith("=")


def test_the_same_input_gives_the_same_results_wherever_it_lies(tmp_path):
    folders = [stored(tmp_path / name, [invented_paper(1), invented_paper(2)]) for name in "ab"]
    for folder in folders:
        sigaudit.report(folder)
    for name in ("results.json", "report.html"):
        assert (folders[0] / name).read_bytes() == (folders[1] / name).read_bytes()


def test_a_long_list_is_capped_with_questions_first_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("sigaudit.reports.sections.papers._MOST_PRINTED", 2)
    text = markdown(tmp_path, [paper("first"), paper("second"), paper("third", "significant_without_test")])
    assert re.findall(r"^\| (first|second|third) ", text, re.MULTILINE) == ["first", "third"]
    assert "This list holds 2 of the 3 papers" in text


def test_a_figure_that_no_longer_holds_goes_and_the_users_files_stay(tmp_path):
    markdown(tmp_path, [paper(str(number)) for number in range(5)])
    (tmp_path / "figures" / "mine.svg").write_text("mine")
    assert (tmp_path / "figures" / "practice-rates.svg").exists()
    markdown(tmp_path, [paper("a")])
    assert [path.name for path in (tmp_path / "figures").glob("*.svg")] == ["mine.svg"]


def test_an_edited_report_is_moved_aside_and_an_untouched_one_replaced(cli, tmp_path):
    markdown(tmp_path, [paper("a")])
    markdown(tmp_path, [paper("b")])
    for draft in ("first draft", "second draft"):
        (tmp_path / "report.md").write_text(draft)
        assert "report.yours" in cli("report", tmp_path, "--format", "md").stderr
    kept = {path.name: path.read_text() for path in tmp_path.glob("*.yours*")}
    assert kept == {"report.yours.md": "first draft", "report.yours2.md": "second draft"}


def test_corrections_are_applied_and_a_stale_one_is_reported(cli, tmp_path):
    scores = [replace(one, top=50.0 * one.row, bottom=50.0 * one.row + 10) for one in column("a", [80, 70])]
    only = paper("a", scores=scores)
    stored(tmp_path, [only])
    add_correction(tmp_path, correction(scores[1].box, sha256=only.paper.sha256, value=79.5))
    add_correction(tmp_path, correction(scores[1].box, sha256="0" * 64, value=1.0))
    done = cli("report", tmp_path, "--format", "md")
    text = (tmp_path / "report.md").read_text("utf-8")
    assert "80.0 v 79.5" in text and "1 applied, 1 not matched" in text
    assert "was not applied" in text and "was not applied" in done.stderr


def test_pooling_leaves_each_folders_own_report_alone(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folders = [stored(tmp_path / name, [paper(name)]) for name in "ab"]
    done = cli("report", *folders, "--json")
    assert [venue["name"] for venue in json.loads(done.stdout)["venues"]["venues"]] == ["a", "b"]
    assert [path.parent.name for path in tmp_path.rglob("report.html")] == ["sigaudit-pooled"]


def test_wrong_calls_name_the_cure(cli, tmp_path):
    folder = stored(tmp_path / "venue", [paper("a")])
    (tmp_path / "taken").touch()
    for arguments, cure in [
        (["--format", "docx"], "html, pdf, md, tex"),
        (["--out", tmp_path / "taken"], "folder"),
    ]:
        done = cli("report", folder, *arguments)
        assert (done.returncode, cure in done.stderr) == (2, True)
    with pytest.raises(InputError, match="format"):
        sigaudit.audit(tmp_path / "absent", tmp_path / "out", formats="docx")
    assert not (tmp_path / "out").exists()
