import pytest

from sigaudit.review.contests import claim_in


@pytest.mark.parametrize(
    ("abstract", "claim"),
    [
        (
            "We build Wren. It outperforms Crow (Lee et al. 2019) on QA. Code is at github.com/x.",
            "It outperforms Crow (Lee et al. 2019) on QA.",
        ),
        ("Birds sing. We count them, e.g. Wrens. They vary.", "We count them, e.g. Wrens. They vary."),
        ("", ""),
    ],
)
def test_the_claim_is_the_sentence_that_compares_or_else_the_end(abstract, claim):
    assert claim_in(abstract) == claim
