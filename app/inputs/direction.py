"""Whether a metric is better high or low, going by the name that a user gave it."""

import re

from sigaudit.corpus.registry.metrics import look_up_metric

# Plain words for what is better low. They may also say what a task is about, as in "error detection".
_FAULT = re.compile(
    r"(err|error|mistake|failure|fault|distance|deviation|divergence|residual|violation|hallucination|cost"
    r"|delay|runtime|duration|rank|regret)s?|loss(es)?|penalt(y|ies)|latenc(y|ies)|time|seconds|edits|turns"
    r"|wrong|incorrect|failed|misclassified|hallucinated|toxic(ity)?|surprisal"
)
_MERIT = re.compile(r"correct|solved|passed|detected|found|fixed|sim|similarity")
_QUALIFIER = re.compile(
    r"rate|ratio|count|pct|percent|mean|avg|sum|total|norm|value|test|dev|val|m?s|sec|usd|\d+"
)
_TURNS_WHAT_FOLLOWS = re.compile(r"neg|negative|negated|minus|inverse|reciprocal|no|not|non|without")
_TURNS_WHAT_PRECEDES = ("reduction", "drop", "decrease", "free", "saved")


def words_in(name: str) -> list[str]:
    """The words of a heading such as wordErrorRate or test_wer, in lower case."""
    return re.findall(r"[^\W_]+|[↑↓]", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).lower())


def higher_is_better(name: str) -> bool | None:
    """Tell the direction from a name, or return None. The last telling word decides: "accuracy loss".

    >>> [higher_is_better(name) for name in ("WER", "abs_error", "neg_mse", "error detection F1", "blorp")]
    [False, False, True, True, None]
    """
    text = " ".join(words_in(re.sub(r"^(1|100) ?[-−]", "minus ", name)))
    if stated := re.search(r"↓|↑|(lower|smaller|higher|larger) (is )?better", text):
        return stated[0].startswith(("↑", "higher", "larger"))
    known = look_up_metric(name)
    if known.id in ("nll", "fnr") and "negative" in text:  # where that word is part of the metric's name
        return False
    measured = re.split(" (?:at|per|by|on) ", text)[0]  # errors per word
    words = [word for word in measured.split() if not _QUALIFIER.fullmatch(word)]
    is_turned = bool(words) and words[-1] in _TURNS_WHAT_PRECEDES
    words = words[:-1] if is_turned else words
    if words and _FAULT.fullmatch(words[-1]):
        direction: bool | None = False
    elif names_a_fault(measured):
        direction = next((each for word in reversed(words) if (each := _of_word(word)) is not None), None)
    else:
        direction = known.higher_is_better if not words or not _MERIT.fullmatch(words[-1]) else True
    is_turned |= direction is False and any(map(_TURNS_WHAT_FOLLOWS.fullmatch, words[:-1]))
    return None if direction is None else direction != is_turned


def names_a_fault(name: str) -> bool:
    """Whether any word of a name is one for something that is better low."""
    return any(map(_FAULT.fullmatch, words_in(name)))


def _of_word(word: str) -> bool | None:
    if _FAULT.fullmatch(word):
        return None
    return True if _MERIT.fullmatch(word) else look_up_metric(word).higher_is_better
