import pytest

from sigaudit.corpus.dataset.repeats import find_repeats
from sigaudit.corpus.fingerprint import fingerprint
from sigaudit.corpus.records.papers import Paper

TITLE = "Counting the Songs of Wrens"
WORDS = [first + second for first in "abcdefghijklmnopqrstuvwxyz" for second in "abcdefghijklmnopqrst"]
TEXT, REVISED, OTHER = (fingerprint(words) for words in (WORDS[:260], WORDS[100:360], WORDS[260:]))


@pytest.mark.parametrize(
    ("papers", "repeats"),
    [
        ([], {}),
        ([(TITLE, TEXT), (TITLE, OTHER), (f"{TITLE.upper()}*", REVISED)], {2: 0}),
        ([(TITLE, TEXT), ("Another Title Altogether", TEXT)], {}),
        ([("Mask R-CNN", TEXT), ("Mask R-CNN", REVISED), ("Mask R-CNN", None)], {1: 0}),
        ([(TITLE, None), (TITLE, TEXT)], {1: 0}),
        ([(TITLE, None)] * 4, {}),
        ([(f"{TITLE} is hard.", None)] * 2, {}),
        ([(None, TEXT)] * 2, {}),
    ],
    ids=["none", "revised", "retitled", "short-title", "no-text", "banner", "first-line", "untitled"],
)
def test_a_repeat_has_the_title_and_the_opening_of_an_earlier_paper(papers, repeats):
    rows = [Paper(paper_id="", status="ok", title=title, fingerprint=text) for title, text in papers]
    assert find_repeats(rows) == repeats


def test_a_text_that_is_short_or_repeats_itself_has_no_fingerprint():
    assert fingerprint(WORDS[:50]) is fingerprint(WORDS[:9] * 99) is None
