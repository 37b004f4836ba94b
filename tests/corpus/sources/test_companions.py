"""What the listing of a folder takes for a paper, by the names alone."""

import shutil
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigaudit
from sigaudit.corpus.sources.entries import local_paper
from sigaudit.corpus.sources.front_matter import is_front_matter, is_legal_text, supplement_to
from sigaudit.corpus.sources.local.companions import without_companions
from support.web import ids


def listed(names):
    """Each paper, with its supplements after a plus sign."""
    paths = [
        PurePosixPath(name if name.endswith((".xml", ".pdf")) else f"{name}.pdf") for name in names.split()
    ]
    papers, _ = without_companions({path: local_paper(path) for path in paths})
    files = ([entry.file, *entry.supplements] for entry in papers.values())
    return " ".join("+".join(str(file.path.with_suffix("")) for file in each) for each in files)


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    return folder


@pytest.mark.parametrize(
    ("names", "papers"),
    [
        ("x x-supp y", "x+x-supp y"),
        ("x xSupp x_Supplementary_Material x.appendix", "x+xSupp+x_Supplementary_Material+x.appendix"),
        ("x x_supp1 x_SI_2 y", "x+x_supp1+x_SI_2 y"),
        ("0a-Paper-Conference 0a-Supplemental-Conference", "0a-Paper-Conference+0a-Supplemental-Conference"),
        ("Li_2021_paper Li_2021_supplemental", "Li_2021_paper+Li_2021_supplemental"),
        (
            "pone.01 pone.01.s001 D19-1001 D19-1001.Attachment",
            "pone.01+pone.01.s001 D19-1001+D19-1001.Attachment",
        ),
        ("paper3 paper4 supp3", "paper3+supp3 paper4"),
        ("a/main a/supp b/wren b/appendix", "a/main+a/supp b/wren+b/appendix"),
        ("pdf/x supplementary/x pdf/y", "pdf/x+supplementary/x pdf/y"),
        ("a/x b/x b/x-supp", "a/x b/x+b/x-supp"),
        ("x.xml x-supp lost-supp appendix y", "x y"),
        ("x xPermission x-slides kim22Permission LICENSE 00-preface Front_Matter", "x"),
        ("2020.toy-1.0 2020.toy-1.10 P17-1000 P17-1100 W18-0500 W18-0501", "2020.toy-1.10 P17-1100 W18-0501"),
        ("x x_v2 x_v10 x-supp", "x_v10+x-supp"),
        ("1706.03762v1 1706.03762v5 P17-1001 P17-1001v1", "1706.03762v5 P17-1001"),
    ],
)
def test_companions_join_their_paper_or_are_left_out(names, papers):
    assert listed(names) == papers


@pytest.mark.parametrize(
    "names",
    [
        "x vitamin-d-supplement android-permissions license-plates support-vectors cover-trees li-si",
        "mobilenet mobilenetv2 a/x_v1 b/x_v2",
        "x-supp y-supp",
        "preface",
    ],
)
def test_papers_with_such_words_stay(names):
    assert listed(names) == names


WORDS = st.sampled_from(["x", "supp", "v2", "1", "paper", "Permission", "appendix", "é", "-", "_", ".", "/"])


@given(st.sets(st.lists(WORDS, min_size=1, max_size=4).map("".join), min_size=1, max_size=6))
def test_no_file_is_read_twice_or_goes_without_a_note(stems):
    paths = {PurePosixPath(f"{stem}.pdf") for stem in stems}
    papers, notes = without_companions({path: local_paper(path) for path in sorted(paths)})
    read = [file.path for entry in papers.values() for file in (entry.file, *entry.supplements)]
    assert papers and len(read) == len(set(read))
    assert all(path in papers or str(path) in " ".join(notes) for path in paths)


def test_the_users_table_has_the_last_word(tmp_path):
    touch(tmp_path, "x.pdf", "x_v2.pdf", "x-supp.pdf", "preface.pdf", "y_v1.pdf", "y_v2.pdf")
    (tmp_path / "metadata.csv").write_text("file\nx.pdf\npreface.pdf\ny_v1.pdf\ny_v2.pdf\n")
    assert ids(tmp_path) == ids(sorted(tmp_path.glob("*.pdf"))) == ["preface", "x", "y_v1", "y_v2"]
    assert ids(tmp_path / "x-supp.pdf") == ["x-supp"]


@pytest.mark.parametrize("zipped", [False, True])
def test_our_own_output_is_left_out_wherever_it_went(tmp_path, monkeypatch, zipped):
    folder = touch(
        tmp_path / "work", "a.pdf", "a.csv", "share/report-on-wrens.pdf", "share/.sigaudit-written.json"
    )
    touch(folder, "share/report.pdf", "share/report.tex", "share/report.yours.tex", "share/figures/crop.pdf")
    touch(folder, "copied/paper-summary.csv", "copied/report-anonymous.pdf", "z.pdf", "z.svg", "z.csv")
    if not zipped:
        monkeypatch.setenv("SIGAUDIT_CACHE", str(touch(folder / "cache", "unpacked/0a.pdf")))
    papers = sigaudit.list_papers(shutil.make_archive(folder, "zip", folder) if zipped else folder)
    assert papers.paper_id.tolist() == ["a", "report-on-wrens"]
    assert papers.attrs["notes"][0].startswith("Left out as sigaudit's own output")


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Table of Contents", is_front_matter),
        ("Message from the General Chair", is_front_matter),
        ("MIT License", is_legal_text),
        ("PMLR Publication Agreement", is_legal_text),
        ("Supplementary Material for: Counting Wrens", supplement_to),
        ("Counting Wrens (Appendix)", supplement_to),
        ("Program Synthesis from Examples", None),
        ("License Plate Recognition", None),
        ("Subject-Verb Agreement", None),
        ("Supplementary Motor Area Activity", None),
        ("Mucinous Tumours of the Appendix", None),
        ("Supporting Information Seeking in Dialogue", None),
    ],
)
def test_titles_that_are_no_papers(title, kind):
    kinds = [one for one in (is_front_matter, is_legal_text, supplement_to) if one(title)]
    assert kinds == ([kind] if kind else [])
