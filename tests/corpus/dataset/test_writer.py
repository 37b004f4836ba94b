import errno
import shutil
from pathlib import Path

import pandas as pd
import pyarrow.parquet as parquet
import pytest

import sigaudit
from sigaudit.corpus.errors import DatasetError, InputError
from sigaudit.corpus.user_csv import read_user_table
from support.records import invented_paper, store

OLD, NEW = [invented_paper("old")], [invented_paper("new")]


def ids(out):
    dataset = sigaudit.load(out)
    return {*dataset.papers.paper_id, *dataset.scores.paper_id}


def test_a_dataset_is_whole_at_every_step_of_its_replacement(tmp_path, monkeypatch):
    """A copy of the folder taken at a step is what kill -9 would leave there."""
    out = store(tmp_path / "out", OLD)
    rename, moments = Path.rename, []

    def photographed(source, target):
        moments.append(shutil.copytree(out, tmp_path / f"before-{len(moments)}"))
        rename(source, target)
        moments.append(shutil.copytree(out, tmp_path / f"after-{len(moments)}"))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", photographed)
        store(out, NEW)
    assert [ids(moment) for moment in moments] == [{"old"}, {"old"}, {"old"}, {"new"}]
    for moment in moments:
        assert ids(store(moment, NEW)) == {"new"}
        assert [path.name for path in moment.iterdir() if path.is_dir()] == ["dataset"]


def test_a_disk_that_fills_at_the_last_moment_leaves_the_old_dataset(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    store(tmp_path, OLD)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(DatasetError, match=r"No space left.*Free some space"):
        store(tmp_path, NEW)
    assert ids(tmp_path) == {"old"}


def test_a_folder_of_the_users_named_dataset_is_left_alone(tmp_path):
    (tmp_path / "dataset").mkdir()
    pd.DataFrame({"mine": [1]}).to_parquet(tmp_path / "dataset/papers.parquet")
    with pytest.raises(InputError, match="not made by sigaudit"):
        store(tmp_path, NEW)
    assert list(pd.read_parquet(tmp_path / "dataset/papers.parquet")) == ["mine"]


def test_out_may_not_be_a_file(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(InputError, match="is a file"):
        store(tmp_path / "thesis.tex", NEW)


def test_what_the_user_added_or_edited_is_kept(tmp_path):
    folder = store(tmp_path, OLD, csv=True) / "dataset"
    (folder / "plots").mkdir()
    (folder / "plots/notes.txt").write_text("mine")
    (folder / "scores.csv").write_text("edited")
    for _ in range(2):
        store(tmp_path, NEW, csv=True)
    assert set(pd.read_csv(folder / "scores.csv").paper_id) == {"new"}
    store(tmp_path, NEW)
    assert {path.name: path.read_text() for path in folder.glob("*.csv")} == {"scores.yours.csv": "edited"}
    assert (folder / "plots/notes.txt").read_text() == "mine"


def test_a_formula_stays_text_in_the_csv_copy(tmp_path):
    copy = store(tmp_path, [invented_paper("a", title="=1+1")], csv=True) / "dataset/papers.csv"
    assert not pd.read_csv(copy).title[0].startswith("=")
    assert read_user_table(copy).texts("title") == ["=1+1"]


@pytest.mark.parametrize("table", ["papers", "scores", "pvalues"])
@pytest.mark.parametrize("others", [NEW, OLD + NEW], ids=["other papers", "more papers"])
def test_a_table_from_another_audit_is_named(tmp_path, table, others):
    mine, theirs = store(tmp_path / "mine", OLD), store(tmp_path / "theirs", others)
    shutil.copy(theirs / f"dataset/{table}.parquet", mine / "dataset")
    with pytest.raises(DatasetError, match=f"{table}.parquet is not from the same audit"):
        sigaudit.load(mine)
    assert ids(store(mine, OLD)) == {"old"}


def test_in_the_first_format_another_audits_papers_show_by_their_ids(tmp_path):
    mine = shutil.copytree(Path(__file__).parents[1] / "formats/1", tmp_path / "mine")
    papers = parquet.read_table(mine / "papers.parquet")
    parquet.write_table(papers.set_column(0, "paper_id", [["another"]]), mine / "papers.parquet")
    with pytest.raises(DatasetError, match=r"papers.parquet is not from the same audit"):
        sigaudit.load(mine)
