"""The index of fragments, against a plain search."""

from hypothesis import given
from hypothesis import strategies as st

from sigaudit.extract.language.fragments import FragmentIndex

TEXT = st.lists(st.sampled_from("ab χ𝑡\ud800"), max_size=12).map("".join)


@given(st.lists(TEXT, max_size=4), TEXT)
def test_it_finds_the_texts_that_a_plain_search_finds(texts, other):
    index = FragmentIndex(texts)
    for fragment in (other, *(text[1:7] for text in texts)):
        assert index.holders(fragment) == [number for number, text in enumerate(texts) if fragment in text]
