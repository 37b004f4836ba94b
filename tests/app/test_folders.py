"""The folders that an audit's papers came from."""

import shutil

import sigaudit
from sigaudit.analysis.practice.venue_names import venue_labels
from sigaudit.corpus.corrections.csv_file import add_correction
from sigaudit.corpus.files import file_sha256
from sigaudit.corpus.sources.fetch import stored_file
from support.corrections import P_BOX, correction
from support.venues import paper, stored


def write(folder, *names):
    folder.mkdir(parents=True)
    for name in names:
        (folder / f"{name}.txt").write_text(f"A study of {name} in {folder.name}. " * 40 + "It won, p = .03.")
    return folder


def test_each_folder_names_the_venue_of_papers_that_have_none(tmp_path):
    folders = [write(tmp_path / "alpha", "one", "two"), write(tmp_path / "beta", "one", "three")]
    (folders[1] / "metadata.csv").write_text("file,venue\nthree.txt,GADGET\n")
    done = sigaudit.audit(folders, tmp_path / "out", formats="md", anonymous=True, jobs=1)
    assert {one.name: one.papers for one in done.results.venues.venues} == {
        "alpha": 2,
        "beta": 1,
        "GADGET": 1,
    }
    anonymous, full = (path.read_text("utf-8") for path in done.files)
    assert "alpha" in full and "alpha" not in anonymous


def test_folders_of_one_paper_each_are_no_venues(tmp_path):
    folders = [write(tmp_path / name, name) for name in ("alpha", "beta")]
    assert venue_labels(sigaudit.extract_papers(folders, tmp_path / "out", jobs=1))["venue"].isna().all()


def test_an_audit_that_moves_with_its_papers_finds_them_and_no_namesakes(tmp_path):
    files = [write(tmp_path / "old" / name, "a") / "a.txt" for name in ("papers", "left")]
    records = [paper(file.parent.name, source_path=str(file), sha256=file_sha256(file)) for file in files]
    out = stored(tmp_path / "old" / "out", records)
    add_correction(out, correction(P_BOX, "add", record="pvalue", sha256=file_sha256(files[0]), value=0.5))
    new = shutil.move(tmp_path / "old", tmp_path / "new")
    (new / "left" / "a.txt").write_text("Another paper.")
    papers = sigaudit.load(new / "out").papers
    assert list(map(stored_file, papers["source_path"], papers["sha256"])) == [new / "papers" / "a.txt", None]
    assert papers["source_path"][1] == str(files[1])


def test_a_question_that_the_report_leaves_out_still_quotes_the_paper(tmp_path):
    said = paper("a", "significant_without_test", quotation="It is significantly better.")
    (question,) = sigaudit.report(stored(tmp_path, [said]), formats="md").as_json()["questions"]
    assert [one["text"] for one in question["quotations"]] == ["It is significantly better."]
