"""Confirming and cropping."""

from io import BytesIO

import pytest
from PIL import Image

from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.extract.formats.pdf.confirm import Printed, confirm
from sigaudit.extract.formats.pdf.crops import crop
from support.pdfs import SIGNS, lowered, numbers, raised, run

CELLS = [
    "24.1",
    "1,200",
    "54,31",
    ["71.4", raised("2")],
    ["83.1", lowered("0.4")],
    [run("2", SIGNS), "0.37"],
    ["3.2 × 10", raised("-5")],
    "86.1/69.4",
]


@pytest.fixture
def found(pdf):
    return numbers(pdf.table(100, ["System", "Score"], [["Base", cell] for cell in CELLS]).read().tables[0])


def test_every_form_is_confirmed(pdf, found):
    assert (
        confirm(pdf.path, [Printed(1, number.location.box, number.value) for number in found]) == [True] * 9
    )


def test_a_wrong_value_place_or_sign_is_not(pdf, found):
    first, second, _, marked, _, negative, *_ = found
    wrong = [
        (1, first.location.box, 24.2),
        (1, second.location.box, 24.1),
        (2, first.location.box, 24.1),
        (1, marked.location.box, 71.42),
        (1, negative.location.box, 0.37),
    ]
    assert confirm(pdf.path, [Printed(*claim) for claim in wrong]) == [False] * 5


def test_a_crop_highlights_its_box(pdf, found):
    picture = Image.open(BytesIO(crop(pdf.path, 1, [found[0].location.box]))).convert("RGB")
    assert 100 < picture.height < 300
    assert any(red > 200 and blue < 80 for _, (red, _, blue) in picture.getcolors())


def test_a_page_that_is_gone(pdf, found):
    with pytest.raises(UnreadablePaper, match="no page 2"):
        crop(pdf.path, 2, [found[0].location.box])
