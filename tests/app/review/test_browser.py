"""The review page in Chromium."""

import shutil
import threading
import time
from dataclasses import replace

import pytest

import sigaudit
from sigaudit.corpus.corrections.csv_file import read_corrections
from sigaudit.corpus.corrections.sample import read_sample
from support.venues import column, paper, stored

pytestmark = pytest.mark.programs


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(chromium):
    """Opens the page at the first unit that has some words, and chooses one of its numbers."""
    context, faults = chromium.new_context(viewport={"width": 1400, "height": 850}), []

    def new_tab(server, words, number=None):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(server.url)
        shows(page, "#message", "Each change is saved")
        if words:
            page.keyboard.type(f"/{words}\n")
            shows(page, "#tally", "of 1 reviewed")
            shows(page, "#as-read", number or words.split()[-1])
            page.wait_for_load_state("networkidle")
        if number:
            choose(page, number)
        return page

    yield new_tab
    context.close()
    assert faults == []


def shows(page, selector, text):
    from playwright.sync_api import expect

    expect(page.locator(selector)).to_contain_text(text, timeout=20_000)


def choose(page, number):
    page.locator("#as-read").get_by_role("button", name=number, exact=True).first.click()
    shows(page, "#text", number)


def decisions(folder):
    return [(one.action, one.changes.get("value")) for one in read_corrections(folder)]


def held(server, name):
    """Makes one of the session's methods wait, until the event that is returned is set."""
    released, method = threading.Event(), getattr(server.session, name)
    setattr(server.session, name, lambda *args, **options: released.wait(20) and method(*args, **options))
    return released


def test_a_value_refused_for_another_tabs_change_is_saved_when_typed_again(tab, serve, folder):
    server = serve(folder)
    first, second = (tab(server, "anchor table 86.8", "86.8") for _ in range(2))
    first.keyboard.type("e87.0\n")
    shows(first, "#made", "87")
    second.keyboard.type("e88.5")
    second.keyboard.press("Tab")
    shows(second, "#unsaved", "changed elsewhere")
    server.session.rebuild = lambda: {"reports": [], "is_current": True}
    second.get_by_role("button", name="Rebuild").click()
    shows(second, "#message", "without what is not saved")
    second.keyboard.type("e88.5")
    second.keyboard.press("Tab")
    shows(second, "#made", "88.5")
    first.get_by_label("Role of BiLSTM").select_option("other")
    first.get_by_role("button", name="Save it now").click()
    shows(first, "#made", "role other")
    assert decisions(folder) == [("edit", 87.0), ("edit", 88.5), ("edit", None)]


@pytest.mark.parametrize(("slow", "keys"), [("rebuild", "Re87.0\nncnx"), ("decide", "e87.0\nncnx")])
def test_closing_the_tab_during_a_rebuild_or_a_slow_save_loses_nothing(tab, serve, folder, slow, keys):
    server = serve(folder)
    server.session.rebuild = dict
    page, released = tab(server, "anchor table 86.8", "82.3"), held(server, slow)
    page.keyboard.type(keys)
    page.close()
    if slow == "decide":
        released.set()
    deadline = time.monotonic() + 15
    while len(decisions(folder)) < 3 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert [action for action, _ in decisions(folder)] == ["edit", "confirm", "reject"]
    released.set()


def test_undo_during_a_slow_save_withdraws_that_decision_or_none(tab, serve, folder):
    server = serve(folder)
    page = tab(server, "anchor table 86.8", "86.8")
    page.keyboard.type("e87.0\n")
    shows(page, "#made", "87")
    released = held(server, "decide")
    for keys, said in (("xu", "Withdrawn: Rejected"), ("ehigh\nu", "not done either")):
        released.clear()
        page.keyboard.type(keys)
        released.set()
        shows(page, "#message", said)
        assert decisions(folder) == [("edit", 87.0)]


def test_a_slip_is_questioned_and_a_letter_chooses_nothing_in_a_menu(tab, serve, folder):
    page = tab(serve(folder), "anchor table 86.8", "86.8")
    page.get_by_label("Role of BiLSTM").focus()
    page.keyboard.type("tn")
    choose(page, "86.8")
    page.keyboard.type("e762\n")
    shows(page, "#unsaved", "runs to 100 here, and you typed 762")
    assert decisions(folder) == []
    page.get_by_role("button", name="It is meant").click()
    shows(page, "#made", "762")
    assert decisions(folder) == [("edit", 762)]


@pytest.fixture
def venue(tmp_path):
    """Four papers without pages: one sure of its headline, one in doubt, one sideways, one with no table."""
    sure = column("sure", [80, 70, 60], prominence=0.9) + column("sure", [55, 50, 45], 1, dataset="Gadgets")
    sideways = [
        replace(
            score, row=at, column=row, role=None, row_label=name, column_label=f"S{row}", contest=f"c{row}"
        )
        for at, name in enumerate(("Sámi", "Inari"))
        for row, score in enumerate(column("sideways", [31 + at, 21 + at, 11 + at], at))
    ]
    tables = {"sure": sure, "doubted": column("doubted", [66, 65], confidence=0.3), "sideways": sideways}
    papers = [
        paper(
            name,
            title=name,
            format="latex",
            sha256=str(at) * 64,
            scores=list(map(unpaged, tables.get(name, []))),
        )
        for at, name in enumerate([*tables, "bare"])
    ]
    return stored(tmp_path, papers)


def unpaged(score):
    return replace(score, page=None, x0=None, top=None, x1=None, bottom=None, locator=score.score_id)


def headlines(folder):
    found = sigaudit.load(folder).comparisons.query("headline")
    return {one.paper_id: (one.system_value, one.baseline_value) for one in found.itertuples()}


def test_one_key_settles_each_paper_and_undo_goes_back(tab, serve, venue):
    page = tab(serve(venue), "")
    choose(page, "55.0")
    steps = (
        ("y", "Own 55.0 System 0Best rival 50.0 System 1"),
        ("y", "A doubted"),
        ("0", "No comparison was found"),
    )
    for key, shown in steps:
        shows(page, "#headline", shown)
        page.keyboard.press(key)
    shows(page, "#tally", "3 of 4 reviewed")
    assert headlines(venue) == {"sure": (55, 50), "doubted": (66, 65)}
    assert "settled the headline comparison of 3 papers" in sigaudit.report(venue, formats="md").files[
        0
    ].read_text("utf-8")
    page.keyboard.press("u")
    shows(page, "#tally", "2 of 4 reviewed")
    shows(page, "#title", "sideways")
    for show, names in (("doubted", ["doubted"]), ("passed_over", ["doubted", "sideways", "bare"])):
        page.get_by_label("What to list").select_option(show)
        shows(page, "#tally", f"of {len(names)} reviewed")
        assert page.locator("#list b").all_inner_texts() == names


def test_a_table_is_turned_marked_by_range_and_sized_at_once(tab, serve, venue):
    page = tab(serve(venue), "sami", "31.0")
    page.get_by_label("Axis").select_option("columns")
    shows(page, "#pair", "Table 1, Sámi")
    choose(page, "21.0")
    page.locator("#as-read").get_by_role("button", name="11.0").click(modifiers=["Shift"])
    page.keyboard.press("v")
    choose(page, "31.0")
    page.keyboard.press("o")
    shows(page, "#pair", "Own 31.0 S0Best rival 21.0 S1")
    page.get_by_label("Runs of Sámi").fill("5")
    page.get_by_label("Runs for the whole table").click()
    page.keyboard.press("Escape")
    page.keyboard.press("y")
    shows(page, "#standing", "as you accepted it")
    pairs = sigaudit.load(venue).comparisons.query("paper_id == 'sideways'")
    assert pairs[["system_value", "runs", "headline"]].to_numpy().tolist() == [[31, 5, True], [32, 5, False]]


def test_a_corrected_table_changes_the_report_and_survives_a_new_extraction(
    tab, serve, demo_papers, tmp_path
):
    sigaudit.audit(demo_papers / "anchor.pdf", tmp_path)
    page = tab(serve(tmp_path), "anchor table 86.8")
    page.get_by_label("Role of Encoder-base").select_option("other")
    shows(page, "#message", "Now compared: Anchor")
    shows(page, "#comparisons", "BiLSTM (82.3)")
    page.get_by_role("button", name="Rebuild the report").click()
    shows(page, "#message", "up to date")
    assert "86.8 v 82.3" in (tmp_path / "report.html").read_text("utf-8")
    again = sigaudit.audit(demo_papers / "anchor.pdf", tmp_path, cache=False, reader="pdfplumber")
    assert again.gains["gain"].tolist() == [4.5]


def test_the_answer_follows_the_size_the_metric_and_the_design(tab, serve, folder):
    page = tab(serve(folder), "anchor table 86.8")
    page.get_by_label("Test size of Accuracy").fill("100,000")
    page.keyboard.press("Enter")
    shows(page, "#message", "The test size of 7 other scores changed")
    shows(page, "#comparisons", "100,000")
    page.get_by_label("Metric of Accuracy").fill("Glorp")
    page.keyboard.press("Tab")
    shows(page, "#comparisons", "None.")  # an unlisted metric has no direction
    page.get_by_label("Better of Accuracy").select_option("higher")
    shows(page, "#comparisons", "(86.8) against")
    page.get_by_label("Design", exact=True).select_option("ablation")
    shows(page, "#comparisons", "None.")


def test_what_is_typed_outlasts_confirming_paging_and_a_double_click(tab, serve, folder):
    page = tab(serve(folder), "anchor table 86.8", "86.8")
    page.keyboard.type("e86.9")
    page.get_by_role("button", name="c Confirm").dblclick()
    shows(page, "#message", "Confirmed")
    assert decisions(folder) == [("edit", 86.9), ("confirm", 86.9)]
    page.keyboard.type("ehigh")
    for name in ("Zoom", "Next page", "c Confirm"):
        page.get_by_role("button", name=name).click()
    shows(page, "#message", "not saved")
    choose(page, "85.4")
    choose(page, "86.9")
    assert page.locator("#number").get_by_label("Value").input_value() == "high"
    assert len(decisions(folder)) == 2


def test_a_rejected_number_is_not_restored_by_an_edit(tab, serve, folder):
    page = tab(serve(folder), "anchor table 86.8", "86.8")
    page.keyboard.type("xe90\n")
    shows(page, "#message", "is rejected")
    assert decisions(folder) == [("reject", None)]


def test_a_second_tab_neither_confirms_nor_undoes_what_it_has_not_seen(tab, serve, folder):
    server = serve(folder)
    first = tab(server, "anchor table 86.8", "86.8")
    first.keyboard.type("e87.0\n")
    shows(first, "#made", "87")
    second = tab(server, "anchor table 86.8", "87.0")
    for value, key in (("88.5", "c"), ("89.5", "u")):
        first.keyboard.type(f"e{value}\n")
        shows(first, "#made", value)
        second.keyboard.press(key)
        shows(second, "#text", value)
        shows(second, "#message", "changed elsewhere")
    assert decisions(folder) == [("edit", 87.0), ("edit", 88.5), ("edit", 89.5)]


def test_decisions_are_listed_and_withdrawn_after_a_restart(tab, serve, folder):
    page = tab(serve(folder), "anchor table 86.8", "86.8")
    page.keyboard.type("xnc")
    shows(page, "#made", "Confirmed")
    page.reload()
    shows(page, "#made", "Rejected 86.8")
    page.keyboard.press("u")
    shows(page, "#message", "Withdrawn: Confirmed")
    page = tab(serve(folder), "")
    page.keyboard.press("d")
    shows(page, "#decision-list", "anchor · Rejected 86.8")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    shows(page, "#decision-list", "none yet")
    assert decisions(folder) == []


def test_a_missed_number_must_be_typed_whole_and_a_bound_is_a_p_value(tab, serve, folder):
    page = tab(serve(folder), "anchor table 86.8")
    page.keyboard.type("a201\n")
    shows(page, "#message", "Type the whole number")
    page.locator("#add input").fill("<0.1")
    shows(page, "#places", "printed in 1 place")
    page.keyboard.press("Enter")
    shows(page, "#status", "added")
    (added,) = read_corrections(folder)
    assert (added.record, added.changes["comparator"], added.changes["value"]) == ("pvalue", "<", 0.1)


def test_a_number_in_a_picture_is_boxed_with_the_mouse(tab, serve, folder):
    page = tab(serve(folder), "anchor table 86.8")
    page.keyboard.type("a55.5")
    shows(page, "#places", "Drag a box")
    sheet = page.locator("#picture").bounding_box()
    page.mouse.move(sheet["x"] + 0.6 * sheet["width"], sheet["y"] + 0.85 * sheet["height"])
    page.mouse.down()
    page.mouse.move(sheet["x"] + 0.7 * sheet["width"], sheet["y"] + 0.88 * sheet["height"])
    page.mouse.up()
    page.keyboard.press("Enter")
    shows(page, "#status", "added")
    assert read_corrections(folder)[0].box == pytest.approx(
        (0.6 * 499, 0.85 * 709, 0.7 * 499, 0.88 * 709), abs=3
    )


def test_markup_stays_text(tab, serve, folder):
    page = tab(serve(folder), "anchor table 86.8", "86.8")
    page.get_by_label("System", exact=True).fill("<script>x</script>")
    page.keyboard.press("Enter")
    shows(page, "#comparisons", "<script>x</script> (86.8)")


def test_a_marked_sample_gives_the_report_its_own_error_rate(tab, serve, folder, monkeypatch):
    server = serve(folder)
    server.session.draw(4, 1)
    page = tab(server, "")
    for at, key in enumerate("rrwr", start=1):
        shows(page, "#comparisons", "against")
        page.keyboard.press(key)
        shows(page, "#tally", f"{at} of 8 marked")
        page.keyboard.press("j")
    assert [one.mark for one in read_sample(folder)] == ["right", "right", "wrong", "right", *[None] * 4]
    text = sigaudit.report(folder, formats="md").files[0].read_text("utf-8")
    assert "1 of 4 main comparisons was marked wrong" in text and "that is 25%" in text
    assert "not the right pair" in text
    monkeypatch.setattr("sigaudit.reports.sections.coverage.FEWEST_MARKED", 4)
    text = sigaudit.report(folder, formats="md").files[0].read_text("utf-8")
    assert "Confirmed gains" in text
    assert "not the right pair" not in text


def test_a_table_of_a_paper_without_pages_is_reviewed_as_read(tab, serve, tmp_path):
    rows = r"Model & Accuracy \\ Crow \cite{lee} & 71.0 \\ Wren (ours) & 73.4"
    body = r"\begin{table}\caption{Results.}\begin{tabular}{lc}" + rows + r"\end{tabular}\end{table}"
    (tmp_path / "wren.tex").write_text(
        r"\documentclass{article}\begin{document}We propose Wren." + body + r"\end{document}"
    )
    sigaudit.extract_papers(tmp_path / "wren.tex", tmp_path / "out")
    page = tab(serve(tmp_path / "out"), "table 73.4", "73.4")
    assert not page.locator("#sheet").is_visible()
    page.keyboard.type("e74.4\n")
    shows(page, "#as-read", "74.4")
