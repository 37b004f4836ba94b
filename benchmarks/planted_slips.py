"""How many papers have each kind of slip, and how many planted slips are found.

python benchmarks/planted_slips.py DIR/documents
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from slips import sites

from sigaudit.corpus.terms import SlipKind
from sigaudit.extract.document import Document
from sigaudit.extract.reading import Reading
from sigaudit.extract.slips.find import find_slips

PLANTERS = {
    SlipKind.WRONG_ARITHMETIC: sites.arithmetic,
    SlipKind.BOLD_NOT_BEST: sites.bold,
    SlipKind.SCORES_DISAGREE: sites.repeats,
    SlipKind.CLAIM_CONTRADICTED: sites.claims,
}


def trials(document: Document, random: Random) -> Iterator[tuple[SlipKind, str, bool]]:
    """Whether a slip is found, for one of each form that the paper has a place for."""
    for kind, plant in PLANTERS.items():
        by_form = defaultdict(list)
        for planted in plant(document, random):
            by_form[planted.form].append(planted)
        for form, changed, sign in map(random.choice, by_form.values()):
            slips = (one for one in find_slips(changed, "") if one.kind == kind)
            yield kind, form, any(sign in (one.printed, *one.cells) for one in slips)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path, help="the documents folder of an audit")
    parser.add_argument("--limit", type=int)
    options = parser.parse_args()
    paths = sorted(options.documents.iterdir())[: options.limit]
    with_slip: Counter[SlipKind] = Counter()
    outcomes = defaultdict(list)
    for path in paths:
        document = Reading.from_bytes(path.read_bytes()).document
        with_slip.update({one.kind for one in find_slips(document, "")})
        for kind, form, is_found in trials(document, Random(path.name)):
            outcomes[kind, "all planted"].append(is_found)
            outcomes[kind, form].append(is_found)
    for kind in SlipKind:
        print(f"{kind}: in {with_slip[kind]} of {len(paths)} papers")
        for (_, form), found in (one for one in outcomes.items() if one[0][0] == kind):
            print(f"  {form:24}{sum(found):5} of {len(found):4}  {sum(found) / len(found):.0%}")


if __name__ == "__main__":
    main()
