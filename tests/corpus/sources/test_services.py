import textwrap

import pytest
import yaml

import sigaudit
from sigaudit.corpus.errors import DownloadError, InputError
from sigaudit.corpus.sources.services import arxiv
from sigaudit.corpus.sources.services.markup import plain_title
from support.web import Reply

NEW_COLLECTION = b"""<collection id="2030.toy"><volume id="long">
  <meta><booktitle>Toy <fixed-case>NLP</fixed-case></booktitle><year>2030</year><venue>toy</venue></meta>
  <frontmatter><pdf hash="00000000"/></frontmatter>
  <paper id="1"><title><fixed-case>BERT</fixed-case> in <tex-math>n</tex-math>
    steps</title><url>https://project.test</url><pdf hash="0000000a"/></paper>
  <paper id="2"><title>Taken back</title><url hash="0000000b">2030.toy-long.2</url>
    <retracted date="2031-01-01"/></paper>
  <paper id="3"><title>Talk only</title><url>https://video.test</url></paper>
  <paper id="4"><title>Taken down</title><pdf hash="0000000c"/><removed/></paper>
</volume><volume id="short"><meta><booktitle>Short</booktitle></meta><paper id="1"><pdf/></paper></volume>
<event id="toy-2030"><colocated><volume-id>2030.findings-toy</volume-id></colocated></event></collection>"""


def ids(source, **options):
    return sigaudit.list_papers(source, **options).paper_id.tolist()


def test_an_anthology_volume_in_both_schemas(server, cli):
    server.serve("/xml/2030.toy.xml", NEW_COLLECTION)
    papers = sigaudit.list_papers("acl:2030.toy-long")
    assert papers.loc[0, ["title", "venue", "year"]].tolist() == ["BERT in n steps", "TOY", 2030]
    assert papers.location.dropna().tolist() == [f"{server.url}/acl/2030.toy-long.{n}.pdf" for n in (1, 2)]
    lines = cli("list", "acl:2030.toy-long").stdout.splitlines()
    assert [line.partition("[")[2] for line in lines] == [
        "", "retracted]", "The Anthology lists no PDF for it.]", "It was removed from the Anthology.]",
    ]  # fmt: skip
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "name", ["acl:2030.toy", "ACL:toy-2030", "https://aclanthology.org/events/toy-2030/"]
)
def test_a_collection_says_which_volumes_it_means(server, name):
    server.serve("/xml/2030.toy.xml", NEW_COLLECTION)
    assert sigaudit.list_papers(name).attrs["notes"][1:] == [
        "  2030.toy-long, 4 papers: Toy NLP",
        "  2030.toy-short, 1 paper: Short",
        "Not included: 1 colocated volume, such as acl:2030.findings-toy.",
    ]


@pytest.mark.parametrize(
    ("volume", "volume_id", "paper_id"),
    [
        ("1", "P18-1", "P18-1007"),
        ("5", "W18-05", "W18-0507"),
        ("1", "C69-01", "C69-0107"),
        ("3", "D19-3", "D19-3007"),
        ("50", "D19-50", "D19-5007"),
    ],
)
def test_old_anthology_ids(server, volume, volume_id, paper_id):
    papers = '<paper id="0"><pdf/></paper><paper id="7"><pdf/></paper>'
    listing = f'<collection id="{paper_id[:3]}"><volume id="{volume}">{papers}</volume></collection>'
    server.serve(f"/xml/{paper_id[:3]}.xml", listing.encode())
    assert ids(f"acl:{volume_id}") == ids(f"acl:{paper_id.lower()}") == [paper_id]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("acl:2030.toy-main", "Its volumes: 2030.toy-long, 2030.toy-short"),
        ("acl:2031.toy", "has no collection 2031.toy"),
        ("acl:../../etc", "not an Anthology id"),
        ("pmlr:../v1", "not a volume"),
        ("pmlr:v999", "no listing for v999"),
        ("arxiv:", "needs ids or a query"),
        ("arxiv:1706.037", "not an arXiv id"),
        ("http://", "not a valid address"),
    ],
)
def test_a_wrong_name_is_explained(server, name, message):
    server.serve("/xml/2030.toy.xml", NEW_COLLECTION)
    with pytest.raises(InputError, match=message):
        ids(name)


@pytest.mark.parametrize(
    "reply",
    [
        b"",
        b"<html>Busy</html>",
        NEW_COLLECTION[:300],
        b'<!DOCTYPE a [<!ENTITY b "c">]><collection id="&b;"/>',
    ],
)
def test_a_bad_listing_is_never_kept(server, reply):
    server.serve("/xml/2030.toy.xml", *[reply] * 5, NEW_COLLECTION)
    with pytest.raises(DownloadError, match="failed 5 times"):
        ids("acl:2030.toy")
    assert len(ids("acl:2030.toy")) == 5


def test_refresh_renews_a_listing(server):
    server.serve("/xml/2030.toy.xml", NEW_COLLECTION, NEW_COLLECTION.replace(b'"short"', b'"demo"'))
    assert ids("acl:2030.toy")[-1] == ids("acl:2030.toy")[-1] == "2030.toy-short.1"
    assert ids("acl:2030.toy", refresh=True)[-1] == "2030.toy-demo.1"


@pytest.mark.shared
@pytest.mark.parametrize(
    ("name", "count", "last"),
    [
        ("2020.sigdial", 41, ["2020.sigdial-1.41", "SIGDIAL", 2020]),
        ("2022.acl-long", 603, ["2022.acl-long.603", "ACL", 2022]),
        ("P17-2", 107, ["P17-2107", "ACL", 2017]),
        ("acl-2017", 352, ["P17-5006", "ACL", 2017]),
    ],
)
def test_real_anthology_listings(server, shared, name, count, last):
    for path in (shared / "listings/anthology").iterdir():
        server.serve(
            f"/xml/{path.name}", Reply(status=429), Reply(path.read_bytes(), cut=True), path.read_bytes()
        )
    papers = sigaudit.list_papers(f"acl:{name}")
    assert (len(papers), papers.iloc[-1][["paper_id", "venue", "year"]].tolist()) == (count, last)
    assert (papers.location == f"{server.url}/acl/" + papers.paper_id + ".pdf").all()


def test_a_collections_file_is_a_source(tmp_path):
    (tmp_path / "2030.toy.xml").write_bytes(NEW_COLLECTION)
    assert len(ids(tmp_path / "2030.toy.xml")) == 5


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


def feed(arxiv_ids, total, comment=""):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/{one}</id><title>On\n  {one}</title>"
        f"<published>2030-01-02T00:00:00Z</published><x:comment>{comment}</x:comment></entry>"
        for one in arxiv_ids
    )
    spaces = 'xmlns:o="http://a9.com/-/spec/opensearch/1.1/" xmlns:x="http://arxiv.org/schemas/atom"'
    body = f"<o:totalResults>{total}</o:totalResults>{entries}"
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {spaces}>{body}</feed>'.encode()


def test_an_arxiv_query_is_paged_past_an_empty_reply(server, monkeypatch):
    monkeypatch.setattr(arxiv, "PAGE_SIZE", 2)
    found = [f"3001.0000{n}" for n in range(5)]

    def page(request):
        return feed([f"{one}v2" for one in found[int(request.query["start"]) :][:2]], 5)

    server.serve("/arxiv/api/query", page, feed([], 5), feed([], 0), page)
    assert ids("arxiv:toy parsing", limit=3) == found[:3]
    assert ids("arxiv:toy parsing") == found
    assert [request.query["start"] for request in server.requests] == ["0", "2", "2", "2", "4"]
    assert server.requests[0].query["search_query"] == "all:toy AND all:parsing"


def test_arxiv_ids_old_new_withdrawn_and_unknown(server):
    server.serve(
        "/arxiv/api/query", feed(["cs/0112017v1", "3001.00001v3"], 2, "This paper has been withdrawn")
    )
    papers = sigaudit.list_papers("arxiv:3001.00001, cs/0112017v1,3001.99999")
    assert papers.location[:2].tolist() == [
        f"{server.url}/arxiv/pdf/{one}" for one in ("3001.00001v3", "cs/0112017v1")
    ]
    assert papers.loc[0, ["paper_id", "title", "year", "retracted"]].tolist() == [
        "3001.00001",
        "On 3001.00001v3",
        2030,
        True,
    ]
    assert "no paper with this id" in papers.reason[2]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (feed([], 0), "found nothing"),
        (feed(["3001.00001v1"], 30_001), "at most 30,000"),
        (feed(["x"], 1).replace(b"/abs/x", b"/api/errors#x"), "arXiv refused"),
    ],
)
def test_a_query_that_arxiv_cannot_answer(server, reply, message):
    server.serve("/arxiv/api/query", reply)
    with pytest.raises(InputError, match=message):
        ids("arxiv:cat:cs.CL")


@pytest.mark.parametrize(
    ("latex", "title"),
    [
        (r"Na{\"\i}ve \v{S}koda, \c{c}a et Erd\H{o}s", "Naïve Škoda, ça et Erdős"),
        (r"100% of Q&A \& \texttt{grep} for $5", "100% of Q&A & grep for $5"),
        (r"{$\epsilon$}-greedy", r"$\epsilon$-greedy"),
        ("{" * 2000, "{" * 2000),
        (None, None),
    ],
    ids=["accents", "signs", "maths", "broken", "none"],
)
def test_a_title_loses_its_tex_and_none_of_its_words(latex, title):
    assert plain_title(latex) == title


def test_an_earlier_revision_in_the_anthology_is_a_plain_address(server):
    url = "https://aclanthology.org/2020.toy-1.5v1.pdf"
    assert sigaudit.list_papers(url).location.tolist() == [url]
    assert not server.requests
