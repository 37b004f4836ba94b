"""The year of publication, from what a publisher prints on a paper's first page."""

import re

_YEAR = r"((?:19|20)\d\d)\b"
# In the order of trust. A bare year is as likely to be a citation's.
_IMPRINTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:©|\bcopyright\b|\bc ?[⃝○]) ?(?:\(c\) ?|the authors?\S*,? )?{_YEAR}",
        rf"proceedings of machine learning research [^a-z]{{1,20}}?, ?{_YEAR}",
        rf"(?:conference paper at|published in) [a-z ]{{2,50}}(?:\(\d\d/)?{_YEAR}",
        rf"\bconference on [a-z ]{{5,60}}\([a-z]+ {_YEAR}\)",
        rf"arxiv:\d{{4}}\.\d{{4,5}}v\d+ \[[^\]]+\] \d+ [a-z]+ {_YEAR}",
    )
)


def year_of(first_page: str) -> int | None:
    return next((int(found[1]) for imprint in _IMPRINTS if (found := imprint.search(first_page))), None)
