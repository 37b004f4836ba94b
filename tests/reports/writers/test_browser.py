"""The HTML report in Chromium."""

import re
import shutil

import pypdfium2 as pdfium
import pytest

import sigaudit
from sigaudit.corpus.records.statements import PValue
from support.venues import PLACE, column, invented_venue, paper, stored

pytestmark = pytest.mark.programs

HOSTILE = "</script></noscript><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
QUOTATION = "There is a 95% probability that it is better."


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    papers = [*invented_venue(30), *invented_venue(27, start=30, venue="GADGET", year=2023)]
    many = [score for at in range(24) for score in column("dvorak", [80, 70], at, dataset="Treebank")]
    odd = column(HOSTILE, [99, 30], systems=[HOSTILE, "B"], dataset=HOSTILE, prominence=1.0)
    read = {"text": "p = .048", "comparator": "=", "value": 0.048, "decimals": 3, "kind": "result"}
    pvalues = [
        PValue(paper_id="asked", pvalue_id=f"asked:p{at}", context="It won.", where="text", **read, **PLACE)
        for at in range(120)
    ]
    papers += [
        paper(
            "dvorak",
            ("test", "mcnemar"),
            title="Dvořák’s Parser",
            scores=many,
            source_path="https://a.example/d.pdf",
        ),
        paper("asked", "p_as_probability", title="A Claim", quotation=QUOTATION, pvalues=pvalues),
        paper(
            HOSTILE,
            "p_as_probability",
            title=HOSTILE,
            quotation=HOSTILE,
            scores=odd,
            source_path=f"javascript:{HOSTILE}",
        ),
    ]
    return sigaudit.report(stored(tmp_path_factory.mktemp("venue"), papers)).files[0].as_uri()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    page, troubles = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: troubles.append(str(error)))
    page.on("console", lambda message: troubles.append(message.text))
    page.goto(address)
    yield page
    assert page.evaluate("window.ran") is None
    page.close()
    assert troubles == []


def titles(page):
    return page.locator(".entry > tr > th > button:visible").all_inner_texts()


def listed(page):
    return int(re.search(r"of (\d+) paper", page.get_by_role("status").inner_text())[1])


def search(page, words):
    page.get_by_role("searchbox").fill(words)


def test_search_looks_inside_papers_and_ignores_accents(page):
    for words in ("dvorak's", "McNemar treebank"):
        search(page, words)
        assert titles(page) == ["Dvořák’s Parser"]
    search(page, "no such thing anywhere")
    assert page.get_by_role("status").inner_text() == "No paper matches."


def test_a_search_for_the_lack_of_a_practice_finds_the_lack(page):
    search(page, "no significance test")
    assert set(page.locator('.entry td[data-label="Test"]').all_inner_texts()) == {"no"}
    assert listed(page) == 30


def test_a_long_list_comes_in_parts(page):
    assert page.get_by_role("status").inner_text() == "Showing 50 of 60 papers."
    page.get_by_role("button", name="Show more").click()
    assert len(titles(page)) == 60


def test_columns_sort_as_numbers_in_both_directions(page):
    heading = page.get_by_role("button", name="Comparisons")
    heading.click()
    assert titles(page)[0] == "Dvořák’s Parser"
    heading.click()
    assert titles(page)[0] == "A Claim"


def test_every_filter_gives_the_count_that_it_offers_and_filters_combine(page):
    for name in ("Venue", "Year", "Practice", "Answer", "Question"):
        menu = page.get_by_role("combobox", name=name)
        for label in menu.locator("option").all_inner_texts()[1:3]:
            menu.select_option(label=label)
            assert label.endswith(f"({listed(page)})")
            page.get_by_title("Remove this filter").click()
    page.get_by_role("combobox", name="Venue").select_option(label="GADGET (27)")
    page.get_by_role("combobox", name="Practice").select_option(label="No significance test (30)")
    assert listed(page) == 13


def test_a_count_in_a_section_opens_as_many_papers(page):
    page.locator("#practice summary").click()
    link = page.locator("#practice").get_by_role("link", name=re.compile(r"^9 of 59")).first
    link.click()
    page.wait_for_selector(".chosen button")
    assert listed(page) == 9


def test_a_finding_leads_to_both_marked_cells_in_two_clicks(page):
    page.locator("#summary p", has_text="Gains.").get_by_role("link").nth(1).click()
    page.wait_for_selector(".chosen button")
    page.locator(".entry > tr > th > button").first.click()
    own, rival = (page.locator(f".entry.open td.picked.{side}").first for side in ("own", "rival"))
    assert own.is_visible() and rival.is_visible() and own.inner_text() != rival.inner_text()


@pytest.mark.parametrize("width", [1280, 390])
def test_a_point_names_its_paper_table_and_systems_and_opens_them(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    image = page.locator("#gains img").first
    page.wait_for_function(
        "image => image.naturalWidth > 500 == innerWidth > 500", arg=image.element_handle()
    )
    spots, box = image.evaluate("image => JSON.parse(image.dataset.spots)"), image.bounding_box()
    left, top, *_ = next(spot for spot in spots if "script" in spot[0])[1 if width > 500 else 5 :]
    place = {"x": left * box["width"], "y": top * box["height"]}
    image.hover(position=place)
    title, table, own, rival = page.get_by_role("tooltip").inner_text().split("\n")[:4]
    assert (title, table) == (HOSTILE, "Table 1")
    assert HOSTILE[:30] in own + rival and "30" in own + rival
    image.click(position=place)
    assert page.locator(".entry.open td.picked.own").inner_text().strip() == "99.0"
    assert not page.locator('a[href^="javascript"]').count()


def test_a_table_links_to_its_page_and_a_reload_keeps_the_view(page):
    search(page, "treebank")
    page.get_by_role("button", name="Dvořák’s Parser").click()
    page.reload()
    assert page.get_by_role("searchbox").input_value() == "treebank"
    link = page.locator(".entry.open").get_by_role("link", name="page 1")
    assert link.get_attribute("href") == "https://a.example/d.pdf#page=1"


def test_a_paper_opens_from_the_keyboard_to_its_question(page):
    page.get_by_role("combobox", name="Question").select_option("any-question")
    page.get_by_role("button", name="A Claim").press("Enter")
    assert page.get_by_text(QUOTATION).is_visible()
    assert "Innocent explanations." in page.locator(".entry.open").inner_text()


def test_a_phone_keeps_every_column_legible_figures_and_the_title_in_view(page, address):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(f"{address}#papers?open=dvorak")
    assert page.locator(".entry.open table").last.is_visible()
    assert page.locator(".entry.open > tr > td[data-label]:visible").count() == 4
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for image in page.locator(".chart img:visible").all():  # nearly their own size: labels of 10 px
        assert 0.95 * image.evaluate("image => image.naturalWidth") < image.bounding_box()["width"] < 390
    page.goto(f"{address}#papers?open=dvorak&at=t1:r1c23")
    page.wait_for_selector("td.picked")
    for part in ("td.picked", ".entry.open > tr > th button"):
        assert 0 <= page.locator(part).bounding_box()["y"] < 700


def test_a_link_works_twice_and_the_list_follows_the_address(page):
    link = page.locator("#summary p", has_text="Gains.").get_by_role("link").nth(1)
    for _ in range(2):
        link.click()
        page.wait_for_function("() => scrollY > 2000")
        assert listed(page) < 60
        page.evaluate("scrollTo(0, 0)")
    page.go_back()
    page.wait_for_selector(".chosen button", state="detached")
    assert listed(page) == 60


def test_two_choices_from_one_menu_are_alternatives(page):
    menu = page.get_by_role("combobox", name="Venue")
    for at in (1, 2):
        menu.select_option(index=at)
    assert listed(page) == 57 and "or" in page.locator(".chosen span").all_inner_texts()


def test_a_fold_holds_every_p_value(page, address):
    page.goto(f"{address}#papers?open=asked&at=p119")
    assert page.locator("p.picked").inner_text().startswith("p = .048")
    assert page.locator("details", has_text="120 p-values").locator("p").count() == 120


def test_print_has_every_paper_column_and_mark_and_no_controls(page, address):
    page.goto(f"{address}#papers?open=dvorak")
    with pdfium.PdfDocument(page.pdf(format="A4")) as printed:
        text = " ".join(sheet.get_textpage().get_text_bounded() for sheet in printed)
    assert "Showing 60 of 60 papers" in text and "Search titles" not in text
    assert listed(page) == 60 and len(titles(page)) <= 51
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 640, "height": 900})
    last = page.locator(".entry.open td.rival").last
    box = last.bounding_box()
    assert box["x"] + box["width"] <= 640
    lines = "td => { const r = new Range(); r.selectNode(td.firstChild); return r.getClientRects().length }"
    assert last.evaluate(lines) == 1
    assert last.evaluate("cell => getComputedStyle(cell).printColorAdjust") == "exact"


def test_without_scripts_everything_is_open(browser, address):
    page = browser.new_page(java_script_enabled=False)
    page.goto(address)
    assert page.locator('[data-paper="asked"] blockquote').is_visible()
