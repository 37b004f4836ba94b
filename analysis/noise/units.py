"""What a test size counts, and whether that is what a metric is averaged over."""

import csv
from functools import cache

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.registry.lexicon import data_text
from sigaudit.corpus.text import name_key

POSITIVES, NEGATIVES = "positives", "negatives"  # units of an n that counts the items of one class only
QUERIES = ("queries", "questions", "topics", "users")
GROUPS = ("dialogues", "conversations", "scenes", "sequences", "subjects")  # each holds many scored items
BATCHES = ("episodes", "tasks")  # likewise, unless each is a success or a failure
WORDS = ("tokens", "words")
PARTS_OF_WORDS = ("subwords", "characters", "bytes")
PARTS_OF_CASES = ("pixels", "voxels", "points", "slices", "classes")
UTTERANCES = ("utterances", "sentences", "segments", "items", "samples", "examples")
_ITEMS = (
    *("items", "samples", "cases", "datapoints", "lines", "rows", "records", "entries", "texts", "articles"),
    *(
        "summaries",
        "paragraphs",
        "mentions",
        "entities",
        "spans",
        "turns",
        "patients",
        "recordings",
        "trials",
    ),
)


def unit_named(name: str) -> str:
    """The unit that a person means, in any case and in the singular too."""
    key = name_key(name)
    for spelling in (key, f"{key}s", f"{key}es", f"{key.removesuffix('y')}ies", key.replace("items", "s")):
        if unit := _known_units().get(spelling):
            return unit
    raise InputError(
        f"There is no unit named {name!r}. Give items, sentences, tokens, questions, queries, positives or "
        "negatives, or leave it out."
    )


@cache
def _known_units() -> dict[str, str]:
    """Those above, and every unit in which the catalogue of benchmarks gives a size."""
    listed = (row["unit"] for row in csv.DictReader(data_text("catalogue.csv").splitlines()) if row["unit"])
    units = (POSITIVES, NEGATIVES, *QUERIES, *GROUPS, *BATCHES, *WORDS, *PARTS_OF_WORDS, *_ITEMS, *listed)
    units += (*UTTERANCES, *PARTS_OF_CASES)
    return {name_key(unit): unit for unit in units}
