import pytest

import sigaudit
from sigaudit.corpus.errors import DownloadError, InputError
from support.web import Reply, fetched, ids, tiny_pdf


def key(number):
    return f"{number:x}" * 32


def page(year, tracks, *, first=1, stated=None, see_also=None):
    """A book with one paper for each track named. None stands for a year before there were tracks."""
    items = "".join(
        f'<li><a href="/paper_files/paper/{year}/hash/{key(number)}-Abstract'
        f'{f"-{track}" if track else ""}.html">'
        f"Q&amp;amp;A <i>no.</i>\n {number}</a> <span>An Author</span></li>"
        for number, track in enumerate(tracks, first)
    )
    link = f'<a href="/paper_files/paper/{see_also}">More</a>' if see_also else ""
    total = f'<span class="paper-count">{stated or len(tracks):,} papers</span>'
    return f'<html><a href="/paper_files/paper/1999">Older</a>{link}{total}<ul>{items}</ul></html>'.encode()


MIXED = page(2024, ["Conference", "Datasets_and_Benchmarks_Track", "Conference"])


@pytest.mark.parametrize("venue", ["NeurIPS", "ICLR", "COLM"])
def test_a_year_means_its_main_track_and_says_so(server, venue):
    site = venue.lower()
    server.serve(f"/{site}/paper_files/paper/2024", MIXED)
    papers = sigaudit.list_papers(f"{site}:2024")
    assert papers.loc[1, ["paper_id", "title", "venue", "year"]].tolist() == [
        f"{site}-2024-333333333333", "Q&A no. 3", venue, 2024,
    ]  # fmt: skip
    assert papers.attrs["notes"] == [
        f"{site}:2024 means 1 track: main (2 papers).",
        f"Not included: {site}:2024/datasets-and-benchmarks (1 paper).",
    ]
    server.serve(f"/{site}/paper_files/paper/2024/file/{key(1)}-Paper-Conference.pdf", tiny_pdf())
    first, second = fetched(f"https://proceedings.{site}.cc/paper_files/paper/2024")
    assert (first.path.read_bytes(), second.status) == (tiny_pdf(), "missing")


def test_other_tracks_are_named(server):
    server.serve("/neurips/paper_files/paper/2024", MIXED)
    assert len(ids("neurips:2024/all")) == 3
    for name in ("datasets", "Datasets_and_Benchmarks_Track"):
        assert sigaudit.list_papers(f"neurips:2024/{name}").venue.tolist() == [
            "NeurIPS Datasets and Benchmarks"
        ]
    with pytest.raises(InputError, match="neurips:2024/main, neurips:2024/datasets-and-benchmarks"):
        ids("neurips:2024/posters")


def test_the_main_track_may_be_in_a_book_of_its_own(server):
    book = "2025/vol38-main-conference"
    server.serve("/neurips/paper_files/paper/2025", page(2025, ["Creative_AI_Track"], see_also=book))
    server.serve(
        f"/neurips/paper_files/paper/{book}", page(2025, ["Conference"] * 2, first=2, see_also="2025")
    )
    assert ids("neurips:2025") == ["neurips-2025-222222222222", "neurips-2025-333333333333"]
    assert len(ids("neurips:2025/all")) == 3 and len(server.requests) == 2


def test_early_years_have_no_track_and_one_paper_needs_no_listing(server):
    server.serve("/neurips/paper_files/paper/2017", page(2017, [None]))
    pdf = f"{server.url}/neurips/paper_files/paper/2017/file/{key(1)}-Paper.pdf"
    assert (
        sigaudit.list_papers(f"https://papers.nips.cc/paper/2017/hash/{key(1)}-Abstract.html").location[0]
        == pdf
    )
    assert not server.requests
    assert sigaudit.list_papers("neurips:2017").location.tolist() == [pdf]


@pytest.mark.parametrize(
    "reply",
    [b"", b"<html>Verifying your browser</html>", MIXED[:330], Reply(status=503)],
    ids=["empty", "challenge", "cut", "busy"],
)
def test_a_bad_page_is_never_taken_for_the_list(server, reply):
    server.serve("/iclr/paper_files/paper/2024", *[reply] * 5, MIXED)
    with pytest.raises(DownloadError, match="failed 5 times"):
        ids("iclr:2024")
    assert len(ids("iclr:2024")) == 2


def test_a_page_that_lists_fewer_than_it_states_is_pointed_out(server):
    server.serve("/colm/paper_files/paper/2025", page(2025, ["Conference"], stated=1200))
    assert "has 1,200 papers, but lists 1." in sigaudit.list_papers("colm:2025").attrs["notes"][1]


def test_a_year_that_is_still_empty_is_asked_for_again(server):
    server.serve("/colm/paper_files/paper/2024", page(2024, []), MIXED)
    with pytest.raises(InputError, match="no year 2024"):
        ids("colm:2024")
    assert len(ids("colm:2024")) == 2


@pytest.mark.shared
def test_recorded_pages(server, shared):
    for path, name in {"2025": "year-page", "2025/vol38-main-conference": "main-conference"}.items():
        server.serve(
            f"/neurips/paper_files/paper/{path}", (shared / f"listings/neurips/2025-{name}.html").read_bytes()
        )
    assert sigaudit.list_papers("neurips:2025").title.tolist() == ["Synthetic title 1", "Synthetic title 2"]
    assert sigaudit.list_papers("neurips:2025/all").venue.value_counts().to_dict() == {
        "NeurIPS": 2, "NeurIPS Creative AI": 2, "NeurIPS Datasets and Benchmarks": 1,
        "NeurIPS Position Paper": 1,
    }  # fmt: skip
