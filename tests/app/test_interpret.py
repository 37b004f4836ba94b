"""`sigaudit interpret`, from files of answers to the dataset."""

import json
import re
import shutil
from pathlib import Path

import pytest

import sigaudit
from sigaudit.corpus.corrections.csv_file import add_correction
from sigaudit.corpus.corrections.model import Correction
from support.answers import contest
from support.records import assert_same_tables

SOURCE = r"""\documentclass{article}\title{TITLE}\begin{document}\maketitle
We propose Tern. The test set contains 500 utterances.
\begin{table}\caption{Accuracy on the Harbour test set.}\begin{tabular}{lc}
System & Accuracy\\ \hline SVM (Lee et al., 2019) & 88.2\\ LSTM (Kim et al., 2020) & 91.6\\
Tern (ours) & \textbf{84.0}\\ \end{tabular}\end{table}\end{document}"""
TURNED = contest([1], [0])


@pytest.fixture
def audit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("papers", "answers"):
        Path(folder).mkdir()
    for name in ("tern", "gull"):
        Path(f"papers/{name}.tex").write_text(SOURCE.replace("TITLE", name))
    return sigaudit.extract_papers("papers", "audit", jobs=1)


def answer(name, said, encoding="utf-8"):
    Path(f"answers/{name}.json").write_text(said if isinstance(said, str) else json.dumps(said), encoding)


def gains(dataset):
    return dict(zip(dataset.comparisons.paper_id, dataset.comparisons.gain, strict=True))


def test_a_bold_loss_is_a_loss_and_interpreting_again_needs_no_paper(audit):
    assert gains(audit) == {"gull": -7.6, "tern": -7.6}
    shutil.rmtree("papers")
    assert_same_tables(sigaudit.interpret("audit", jobs=1).dataset, audit)


def test_a_bad_answer_costs_only_its_paper(audit, cli):
    answer("tern", TURNED, "utf-16")
    answer("gull", '{"tables": {')
    answer("auk", TURNED)
    run = cli("interpret", "audit", "--answers", "answers", "--jobs", 1)
    assert run.returncode == 0
    assert "gull.json is not used: it is not an answer in JSON" in run.stderr
    assert "auk.json is not used: no paper of that id" in run.stderr
    dataset = sigaudit.load("audit")
    assert gains(dataset) == {"gull": -7.6, "tern": 3.4}
    assert dataset.papers.interpreter.tolist() == ["builtin", "answers"]


def test_answers_survive_extracting_again_and_a_correction_beats_them(audit):
    answer("tern", TURNED)
    done = sigaudit.interpret("audit", answers="answers", jobs=1)
    shutil.rmtree("answers")
    assert_same_tables(sigaudit.extract_papers("papers", "audit", jobs=1), done.dataset)
    (paper,) = done.dataset.extractions(["tern"])
    place = {"sha256": paper.paper.sha256, "locator": paper.scores[0].locator}
    add_correction(
        Path("audit"), Correction(**place, record="score", action="edit", changes={"better": "lower"})
    )
    assert gains(sigaudit.load("audit"))["tern"] == -3.4


def test_an_answer_on_a_changed_file_or_grid_is_kept_named_and_not_used(audit, cli):
    for name in ("tern", "gull"):
        answer(name, TURNED)
    sigaudit.interpret("audit", answers="answers", jobs=1)
    kept = Path("audit/answers.jsonl")
    gull, tern = map(json.loads, kept.read_text().splitlines())
    kept.write_text(text := "\n".join(map(json.dumps, [gull | {"grids": {"t1": "other"}}, tern])))
    Path("papers/tern.tex").write_text(SOURCE.replace("TITLE", "A newer tern"))
    run = cli("extract", "papers", "--out", "audit", "--jobs", 1)
    assert (
        "gull, t1: its grid has changed" in run.stderr
        and "tern, as a whole: the paper's file has" in run.stderr
    )
    assert gains(sigaudit.load("audit")) == {"gull": -7.6, "tern": -7.6}
    assert kept.read_text() == text
    assert len(list(Path("audit/documents").iterdir())) == 2


def test_what_cannot_be_interpreted_is_explained_and_left_whole(audit, cli):
    assert "has no answers" in cli("interpret", "audit", "--answers", "answers").stderr
    shutil.copytree(Path(__file__).parents[1] / "corpus/formats/2", "old/dataset")
    assert "did not keep the papers' text. Run `sigaudit extract`" in cli("interpret", "old").stderr
    next(Path("audit/documents").iterdir()).write_bytes(b"damaged")
    assert "is gone or damaged" in cli("interpret", "audit").stderr
    Path("audit/answers.jsonl").write_text("notes\n")
    assert "answers.jsonl, line 1 cannot be read" in cli("interpret", "audit").stderr
    assert_same_tables(sigaudit.load("audit"), audit)


def test_prompts_are_written_whole_for_the_papers_that_have_a_table(audit, cli):
    Path("papers/essay.tex").write_text(re.sub(r"\d\d\.\d", "good", SOURCE.replace("TITLE", "essay")))
    assert not sigaudit.extract_papers("papers", "audit", jobs=1).skipped()
    run = cli("interpret", "audit", "--prompts", "answers")
    assert (run.returncode, run.stdout) == (0, "answers\n")
    assert "Wrote 2 prompts" in run.stderr and "none for 1 paper" in run.stderr
    assert sorted(path.name for path in Path("answers").glob("[!.]*")) == [
        "gull.txt",
        "schema.json",
        "tern.txt",
    ]
    prompt = Path("answers/tern.txt").read_text("utf-8")
    assert "JSON" in prompt and "Tern (ours)" in prompt and "91.6" not in prompt
    answer("tern", f"```json\n{json.dumps(TURNED)}\n```")
    done = sigaudit.interpret("audit", answers="answers", jobs=1)
    assert (done.problems, gains(done.dataset)["tern"]) == ((), 3.4)


def test_prompts_replace_only_our_own_files(audit):
    Path("answers/tern.txt").write_text("my notes")
    assert sigaudit.interpret("audit", prompts="answers").moved_aside == (Path("answers/tern.yours.txt"),)
    assert Path("answers/tern.yours.txt").read_text() == "my notes"
    again = sigaudit.interpret("audit", prompts="answers")
    assert (again.moved_aside, [path.name for path in again.prompts]) == ((), ["gull.txt", "tern.txt"])
    with pytest.raises(sigaudit.SigauditError, match="is a file"):
        sigaudit.interpret("audit", prompts="answers/tern.txt")


def test_prompts_that_lie_among_the_papers_are_not_taken_for_papers(audit):
    sigaudit.interpret("audit", prompts="prompts")
    assert sigaudit.list_papers(".").paper_id.tolist() == ["gull", "tern"]
    Path("prompts/tern.txt").write_text("A paper of the user's own, saved over a prompt.")
    assert len(sigaudit.list_papers(".")) == 3
