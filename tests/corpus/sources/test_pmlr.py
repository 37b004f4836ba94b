import textwrap

import pytest
import yaml

import sigaudit
from support.web import Reply, ids


def citeproc(server, family="Plain"):
    items = [
        ("ed30a", "Toy Learning 2030", "1-2", ""),
        ("no30a", "Faces and Prefaces in {GANs}", "3-9", "We try."),
    ]
    items += [("ed30b", "Second Track: Preface", "10-11", "Welcome."), ("on30a", "Later", "12-20", "We do.")]
    return "".join(
        textwrap.dedent(f"""\
        - title: '{title}'
          abstract: '{abstract}'
          PDF: {server.url}/elsewhere/{key}.pdf
          container-title: 'Proceedings of the 3rd Conference on Toy Learning'
          author:
          - family: {family}
          page: {pages}
          id: {key}
          issued:
            date-parts: [2030, 4, 6]
        """)
        for key, title, pages, abstract in items
    ).encode()


def test_a_pmlr_volume_without_its_prefaces(server):
    server.serve("/pmlr/v900/assets/bib/citeproc.yaml", b"", citeproc(server))
    papers = sigaudit.list_papers("pmlr:v900")
    assert papers.paper_id.tolist() == ["pmlr-v900-no30a", "pmlr-v900-on30a"]
    assert papers.loc[0, ["title", "venue", "year", "location"]].tolist() == [
        "Faces and Prefaces in GANs", "Conference on Toy Learning", 2030, f"{server.url}/elsewhere/no30a.pdf",
    ]  # fmt: skip
    assert (
        ids("pmlr:900/on30a") == ids("https://proceedings.mlr.press/v900/on30a.html") == ["pmlr-v900-on30a"]
    )


@pytest.mark.parametrize("found", [True, False])
def test_pmlr_falls_back_on_bibtex(server, found):
    server.serve(
        "/pmlr/v900/assets/bib/citeproc.yaml", citeproc(server, "'t Hart") if found else Reply(status=404)
    )
    bibtex = (
        b"@Proceedings{T, year = {2030}}\n@InProceedings{pmlr-v900-on30a, title = {Later}, year = {2030}}"
    )
    server.serve("/pmlr/v900/assets/bib/bibliography.bib", bibtex)
    assert ids("pmlr:v900") == ids("pmlr:v900") == ["pmlr-v900-on30a"]
    assert len(server.requests) == 2


@pytest.mark.shared
def test_the_posts_of_a_real_pmlr_volume(server, shared):
    """The site builds its listing from these posts; here they are put together the same way."""
    paths = sorted((shared / "listings/pmlr/v174/_posts").iterdir())
    posts = [next(yaml.safe_load_all(path.read_text())) for path in paths]
    listing = yaml.safe_dump([{**post, "PDF": post["pdf"]} for post in posts])
    server.serve("/pmlr/v174/assets/bib/citeproc.yaml", listing.encode())
    papers = sigaudit.list_papers("pmlr:v174")
    assert papers.location.tolist() == [post["pdf"] for post in posts if post["id"] != "flores22a"]
    assert set(papers.venue) == {"Conference on Health, Inference, and Learning"}


def volume(server, booktitle, *, title="A paper", key=None):
    item = {"id": "a", "title": title, "container-title": booktitle, "issued": {"date-parts": [2025, 2, 1]}}
    other = item | {"id": "b", "title": "Another paper"}
    server.serve("/pmlr/v900/assets/bib/citeproc.yaml", yaml.safe_dump([other, item]).encode())
    if key:
        server.serve(
            "/pmlr/v900/assets/bib/bibliography.bib", f"@Proceedings{{{key},\n volume = {{9}}}}".encode()
        )
    return sigaudit.list_papers("pmlr:v900")


@pytest.mark.parametrize(
    ("booktitle", "venue"),
    [
        ("Proceedings of the Thirty-Second Conference on Learning Theory", "Conference on Learning Theory"),
        ("Proceedings of Thirty Fourth Conference on Learning Theory", "Conference on Learning Theory"),
        ("Proceedings of Thirty Seventh Conference on Learning Theory", "Conference on Learning Theory"),
        ("Proceedings of The 24th Annual Conference on Learning Theory", "Conference on Learning Theory"),
        ("Proceedings of the 2020 Conference on Robot Learning", "Conference on Robot Learning"),
        ("Proceedings of the 2nd Learning for Health symposium", "Learning for Health Symposium"),
        ("Proceedings of the Thirteenth Workshop on Toys (2010)", "Workshop on Toys"),
        ("Proceedings of the Health Workshop", "Health Workshop"),
    ],
)
def test_a_conference_has_one_name_in_all_its_volumes(server, booktitle, venue):
    assert set(volume(server, booktitle).venue) == {venue}


@pytest.mark.parametrize(("key", "year"), [("ML4H2024", 2024), ("AISTATS 20102010", 2010), (None, 2025)])
def test_the_year_is_the_conferences_or_a_note_says_otherwise(server, key, year):
    papers = volume(server, "Toy", key=key)
    assert set(papers.year) == {year}
    assert ("those of publication" in papers.attrs["notes"][-1]) == (key is None)
    server.requests.clear()
    assert set(sigaudit.list_papers("pmlr:v900").year) == {year} and not server.requests


@pytest.mark.parametrize(
    ("title", "papers"),
    [("Frontmatter and Preface", 1), ("Author Index", 1), ("Preface and Suffix Trees", 2)],
)
def test_front_matter_is_known_by_its_title(server, title, papers):
    assert len(volume(server, "Toy", title=title)) == papers
