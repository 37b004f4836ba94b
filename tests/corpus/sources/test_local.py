import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigaudit
from sigaudit.corpus.errors import InputError, UnreadablePaper
from sigaudit.corpus.sources.download_cache import Downloads
from sigaudit.corpus.sources.entries import PaperEntry, PaperFile
from sigaudit.corpus.sources.fetch import Fetcher, stored_file
from sigaudit.corpus.sources.local import archives
from sigaudit.corpus.sources.resolve import _sample
from sigaudit.corpus.sources.services import pace_of
from sigaudit.corpus.terms import InputFormat
from support.records import store


def lay_out(folder, *names, **texts):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    for name, text in texts.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


def zipped(path, members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def column(sources, name="paper_id", **options):
    return sigaudit.list_papers(sources, **options)[name].astype(object).fillna("-").tolist()


def fetch(entry, max_bytes=10**6):
    return Fetcher(Downloads(pace_of), max_bytes).fetch(entry)


def test_a_folder_gives_its_papers_in_natural_order(tmp_path):
    lay_out(tmp_path, "p10.pdf", "p2.PDF", "sub/q.pdf", "plain.txt")
    lay_out(tmp_path, "p10.txt", "README.txt", "._p2.pdf", ".git/x.pdf", "__MACOSX/y.pdf", "talk.pptx")
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    assert column(tmp_path) == ["p2", "p10", "plain", "q"]


@pytest.mark.parametrize("out", ["out", "."])
def test_an_earlier_runs_output_is_not_taken_for_papers(tmp_path, out):
    lay_out(store(tmp_path / out, []), "report.pdf", "report-anonymous.pdf", "figures/gains.pdf")
    assert column(lay_out(tmp_path, "a.pdf", "more/report.pdf")) == ["a", "report"]


def test_metadata_finds_files_however_they_are_written(tmp_path):
    sheet = (
        "File Name;Title;Year;Retracted\nA.pdf;One;2020;no\n.\\x\\b.pdf;Two;;YES\nÉ;Three;2021,0;\nz.pdf;;;\n"
    )
    papers = sigaudit.list_papers(
        lay_out(tmp_path, "a.pdf", "x/b.pdf", "y/b.pdf", "E\u0301.pdf", metadata=sheet)
    )
    assert papers[["title", "year", "retracted"]].astype(object).fillna("-").to_numpy().tolist() == [
        ["One", 2020, False],
        ["Three", 2021, "-"],
        ["Two", "-", True],
        ["-", "-", "-"],
    ]
    assert "line 5: 'z.pdf' matches no single file" in papers.attrs["notes"][0]
    assert column(tmp_path / "a.pdf", "title") == ["One"]


def test_a_row_about_another_folders_file_describes_nothing_here(tmp_path):
    lay_out(tmp_path, "a.pdf", "old/a.pdf", metadata="file,title\na.pdf,New\nold/a.pdf,Old\n")
    assert column(tmp_path, "title") == ["New", "Old"]
    assert column(tmp_path / "a.pdf", "title") == ["New"]


def test_the_nearest_metadata_speaks(tmp_path):
    lay_out(tmp_path, "a.pdf", metadata="id,venue\na,Outer\n")
    lay_out(tmp_path / "inner", "a.pdf", metadata="id,venue\na,Inner\n")
    assert column(tmp_path, "venue") == ["Outer", "Inner"]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("file,year\na.pdf,20\n", "line 2.*not a year"),
        ("file,retracted\na.pdf,perhaps\n", "line 2.*neither yes nor no"),
        ("title,year\nOne,2020\n", "no column 'file'"),
        ("file,year\na.pdf,2020\na.pdf,2021\n", "line 3 describes a.pdf again"),
    ],
)
def test_faults_in_metadata_are_placed(tmp_path, sheet, message):
    with pytest.raises(InputError, match=message):
        column(lay_out(tmp_path, "a.pdf", metadata=sheet))


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="No papers were found"):
        column(tmp_path)


@given(size=st.integers(1, 40), seed=st.integers(0, 99))
def test_a_sample_keeps_the_order_and_grows_by_adding(size, seed):
    entries = [PaperEntry(paper_id=f"{number:02}") for number in range(30)]
    smaller, larger = ([one.paper_id for one in _sample(entries, n, seed)] for n in (size, size + 1))
    assert len(smaller) == min(size, 30) and smaller == sorted(smaller) and set(smaller) <= set(larger)


def test_the_list_command_takes_a_part(tmp_path, cli):
    lay_out(tmp_path, *(f"{number}.pdf" for number in range(30)))
    run = cli("list", tmp_path, "--limit", 2)
    assert [line.split()[0] for line in run.stdout.splitlines()] == ["0", "1"]
    assert "Taking 2 of 30 papers" in run.stderr
    drawn = [
        json.loads(cli("list", tmp_path, "--sample", 5, "--seed", n, "--json").stdout) for n in (1, 1, 2)
    ]
    assert drawn[0] == drawn[1] != drawn[2] and len(drawn[0]["papers"]) == 5


def test_a_zip_is_read_like_a_folder(tmp_path):
    members = {"v/a.pdf": "one", "v/metadata.csv": "file,title\na.pdf,One\n", "__MACOSX/v/._a.pdf": "x"}
    path = zipped(tmp_path / "v.zip", members)
    assert column(path, "title") == ["One"]
    file = fetch(PaperEntry(paper_id="a", files={InputFormat.PDF: PaperFile(path, "v/a.pdf")}))
    assert stored_file(str(file.path), file.sha256).read_text() == "one"
    file.path.write_text("changed")
    assert stored_file(str(file.path), file.sha256) is stored_file(float("nan"), None) is None


def test_zips_beyond_the_limits_are_refused_unopened(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="would expand to 101 MB"):
        column(zipped(tmp_path / "dense.zip", {"a.pdf": bytes(101 * 10**6)}))
    monkeypatch.setattr(archives, "MAX_MEMBERS", 1)
    with pytest.raises(InputError, match="2 members, and the limit is 1"):
        column(zipped(tmp_path / "many.zip", {"a.pdf": "", "b.pdf": ""}))


def test_a_cut_zip_is_explained(tmp_path):
    path = zipped(tmp_path / "cut.zip", {"a.pdf": "one"})
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(InputError, match="cannot be opened as a zip"):
        column(path)


@pytest.mark.parametrize(
    ("compression", "max_bytes", "status"),
    [
        (zipfile.ZIP_STORED, 2, "too_large"),
        (zipfile.ZIP_STORED, 99, "damaged"),
        (zipfile.ZIP_BZIP2, 99, "damaged"),
    ],
)
def test_a_bad_member_costs_only_itself(tmp_path, compression, max_bytes, status):
    path = zipped(tmp_path / "v.zip", {"a.pdf": "whole"}, compression)
    path.write_bytes(path.read_bytes().replace(b"whole", b"holed"))
    with pytest.raises(UnreadablePaper) as refusal:
        fetch(PaperEntry(paper_id="a", files={InputFormat.PDF: PaperFile(path, "a.pdf")}), max_bytes)
    assert refusal.value.status == status


def test_a_csv_lists_files_and_addresses(tmp_path, server):
    rows = [
        "file,url,id",
        f"pdfs\\a.pdf,{server.url}/unused.pdf,",
        f"absent.pdf,{server.url}/My%20Paper.pdf,",
        "absent.pdf,,",
        ",arxiv:2001.00001v2,",
        ",https://aclanthology.org/2020.toy-1.5/,mine",
        ",,nowhere",
    ]
    source = lay_out(tmp_path, "pdfs/a.pdf", list="\n".join(rows)) / "list.csv"
    assert list(zip(column(source), column(source, "location"), strict=True)) == [
        ("a", str(tmp_path / "pdfs/a.pdf")),
        ("My Paper", f"{server.url}/My%20Paper.pdf"),
        ("absent", str(tmp_path / "absent.pdf")),
        ("2001.00001v2", f"{server.url}/arxiv/pdf/2001.00001v2"),
        ("mine", f"{server.url}/acl/2020.toy-1.5.pdf"),
        ("nowhere", "-"),
    ]
    assert not server.requests


def test_a_bare_list_keeps_its_first_line(tmp_path, server):
    source = lay_out(tmp_path, "a.pdf", list=f"a.pdf\n{server.url}/b.pdf\n") / "list.csv"
    assert column(source) == ["a", "b"]


def test_bibtex_as_reference_managers_write_it(tmp_path, server):
    (lay_out(tmp_path, "files/a.pdf") / "refs.bib").write_text(
        r"""@string{toy = "Toy Workshop"}
        @proceedings{whole, title = {All of it}, url = {https://aclanthology.org/2020.toy-1.0}}
        @InProceedings{a, Title = {{BERT} for \emph{Na\"{i}ve} Caf\'{e}s}, booktitle = toy, month = July,
            year = 2020, file = {Full Text:files/a.pdf:application/pdf}}
        @article{broken, title = {No comma} year = 2020}
        @online{b, date = {2021-03-04}, eprinttype = {arxiv}, eprint = {2103.00001}}
        @article{c, journal = {arXiv preprint arXiv:2103.00002}}
        @misc{d, url = "SERVER/under\_score.pdf"}
        @book{e, title = {On Paper Only}}
        """.replace("SERVER", server.url)
    )
    papers = sigaudit.list_papers(tmp_path / "refs.bib")
    assert papers.loc[0, ["title", "venue", "year"]].tolist() == [
        "BERT for Naïve Cafés",
        "Toy Workshop",
        2020,
    ]
    assert papers.location[:4].tolist() == [
        str(tmp_path / "files/a.pdf"),
        *(
            f"{server.url}/{path}"
            for path in ("arxiv/pdf/2103.00001", "arxiv/pdf/2103.00002", "under_score.pdf")
        ),
    ]
    assert papers.year[1] == 2021 and "gives no file or URL" in papers.reason[4]
    assert "such as broken" in papers.attrs["notes"][0]
