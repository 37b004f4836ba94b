import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigaudit.corpus.text import count, decode

WORDS = ["Müller", "café", "5±1", "0.05", "it’s", "“quoted”", "3 × 4", "BERT", "a–b", "São Paulo", "Größe"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8))
def test_short_western_text_is_decoded(encoding, words):
    text = "system,score\n" + ",".join(words)
    assert decode(text.encode(encoding)) == text


def test_an_accent_far_into_a_file_counts():
    text = "a,b\n" * 100_000 + "é,1\n"
    assert decode(text.encode("cp1252")) == text


def test_counts_have_their_plurals():
    assert [count(1, "paper"), count(2000, "paper"), count(0, "study", "studies")] == [
        "1 paper",
        "2,000 papers",
        "0 studies",
    ]
