"""The review page in Chromium, driven from the keyboard."""

import shutil

import pytest

import sigaudit
from sigaudit.corpus.corrections.csv_file import read_corrections

pytestmark = pytest.mark.programs


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(chromium):
    page = chromium.new_page(viewport={"width": 1400, "height": 850})
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert faults == []


def shows(page, selector, text):
    from playwright.sync_api import expect

    expect(page.locator(selector)).to_contain_text(text, timeout=20_000)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def find(page, server, words):
    page.goto(server.url)
    shows(page, "#message", "corrections.csv holds")
    page.keyboard.type(f"/{words}\n")


def report_text(page, folder):
    page.goto((folder / "report.html").as_uri())
    return page.locator("body").text_content()


def test_a_correction_changes_the_report_and_survives_a_new_extraction(page, serve, demo_papers, tmp_path):
    paper, folder = demo_papers / "anchor.pdf", tmp_path
    sigaudit.audit(paper, folder)
    assert "93.45" not in report_text(page, folder)

    find(page, serve(folder), "anchor 86.8")
    page.keyboard.type("e93.45\n")
    shows(page, "#gain", "a gain of 8.05")

    sigaudit.audit(paper, folder, cache=False, reader="pdfplumber")
    assert "93.45" in report_text(page, folder)
    corrections = sigaudit.load(folder).corrections
    assert (len(corrections.applied), corrections.unmatched) == (1, ())


def test_quick_keys_are_all_saved_in_order_and_can_be_undone(page, serve, folder):
    find(page, serve(folder), "")
    first = page.locator("#list b").all_text_contents()[:4]
    press(page, "c", "x", "Enter", "c", "u")
    shows(page, "#message", "Undone")
    shows(page, "#tally", "3 of")
    saved = [(one.action, one.was) for one in read_corrections(folder)]
    assert saved == list(zip(["confirm", "reject", "confirm"], first, strict=False))
    page.reload()
    shows(page, "#tally", "3 of")
    shows(page, "#text", first[3])


def test_size_role_domain_and_baseline_are_supplied(page, serve, folder):
    find(page, serve(folder), "anchor 86.8")
    press(page, "o")
    shows(page, "#list", "Keywords")
    page.keyboard.type("/keywords\nn1,500\ndi\n")
    shows(page, "#message", "2 decisions")
    page.keyboard.type("/bilstm\nb")
    shows(page, "#gain", "against BiLSTM (82.3): a gain of 4.5")
    page.keyboard.type("/86.8\nro\n")
    shows(page, "#gain", "a gain of 4.4")
    (main,) = sigaudit.load(folder).comparisons.query("primary and paper_id == 'anchor'").itertuples()
    assert (main.n, main.domain, main.gain) == (1500, "in", 4.4)


def test_a_missed_number_is_found_on_the_page_as_it_is_typed(page, serve, folder):
    find(page, serve(folder), "anchor 86.8")
    page.keyboard.type("ap = .1")
    shows(page, "#places", "printed in 1 place")
    press(page, "Enter")
    shows(page, "#status", "added")
    assert 0.1 in list(sigaudit.load(folder).pvalues.query("paper_id == 'anchor'")["value"])


def test_a_number_in_a_picture_is_boxed_with_the_mouse(page, serve, folder):
    find(page, serve(folder), "anchor 86.8")
    page.keyboard.type("a55.5")
    shows(page, "#places", "Drag a box")
    sheet = page.locator("#picture").bounding_box()
    page.mouse.move(sheet["x"] + 0.6 * sheet["width"], sheet["y"] + 0.85 * sheet["height"])
    page.mouse.down()
    page.mouse.move(sheet["x"] + 0.7 * sheet["width"], sheet["y"] + 0.88 * sheet["height"])
    page.mouse.up()
    press(page, "Enter")
    shows(page, "#status", "added")
    width, height = 499, 709
    assert read_corrections(folder)[0].box == pytest.approx(
        (0.6 * width, 0.85 * height, 0.7 * width, 0.88 * height), abs=2
    )


def test_a_refused_entry_can_be_mended_and_markup_stays_text(page, serve, folder):
    find(page, serve(folder), "anchor 86.8")
    page.keyboard.type("nmany\n")
    shows(page, "#message", "not a count")
    assert page.evaluate("document.activeElement.value") == "many"
    page.keyboard.type("900\n")
    shows(page, "#message", "1 decision")
    page.keyboard.type("s<script>x</script>\n")
    shows(page, "#gain", "<script>x</script> (86.8)")


def test_a_question_is_not_shown_as_current_after_an_edit(page, serve, folder):
    find(page, serve(folder), "compass 78.8")
    shows(page, "#reason", "The report asks")
    page.keyboard.type("e88.8\n")
    shows(page, "#reason", "When this review began, the report asked")
