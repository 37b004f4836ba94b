"""Citations, references and names, which can be printed only once the whole paper has been read."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from sigaudit.extract.formats.latex.project import Project
from sigaudit.extract.formats.styled import LONGEST_ENTRY, Run

_FIELD = r"\b{}\s*=\s*(?:\{{((?:[^{{}}]|\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}})*)\}}|\"([^\"]*)\"|(\d+))"


class Link(StrEnum):
    """What opens the text of a run that is still to be printed. Its keys follow."""

    CITED = "\0c"
    CITED_IN_TEXT = "\0t"
    LABEL = "\0l"
    NAMED_LABEL = "\0n"  # printed with its kind, as "Table 2"
    NAME = "\0u"  # a command that the paper defines in a file that we do not have


class Work(NamedTuple):
    entry: str
    authors: str | None = None  # "Lee et al."
    year: str | None = None


@dataclass
class Links:
    project: Project
    plain_text: Callable[[str], str]
    labels: dict[str, tuple[str, str]] = field(default_factory=dict)  # ("Table", "2")
    works: dict[str, Work] = field(default_factory=dict)  # by key
    used_as_words: Mapping[str, int] = field(default_factory=dict)
    _numbers: dict[str, int] = field(default_factory=dict)

    def printed(self, runs: Iterable[Run], *, with_entries: bool = False) -> list[Run]:
        done = (run if run.text[0] != "\0" else self._print(run, with_entries) for run in runs)
        return [run for run in done if run.text]

    def _print(self, run: Run, with_entries: bool) -> Run:
        kind, rest = run.text[:2], run.text[2:]
        keys = [key for key in map(str.strip, rest.split(",")) if key]
        if kind == Link.NAME:
            is_name = self.used_as_words.get(f"\\{rest.strip()}", 0) > 1
            return run._replace(text=(rest.upper() if rest.islower() else rest) if is_name else "")
        if kind in (Link.LABEL, Link.NAMED_LABEL):
            found = [self.labels.get(key, ("", "??")) for key in keys]
            name = f"{found[0][0]} " if found and kind == Link.NAMED_LABEL else ""
            return run._replace(text=(name + ", ".join(number for _, number in found)).lstrip())
        numbers = ", ".join(str(self._numbers.setdefault(key, len(self._numbers) + 1)) for key in keys)
        text = f" [{numbers}]" if keys else ""
        if keys and kind == Link.CITED_IN_TEXT:
            work = self._work(keys[0])
            text = f"{work.authors} ({work.year})" if work.authors and work.year else keys[0] + text
        entries = tuple(self._work(key).entry[:LONGEST_ENTRY] for key in keys) if with_entries else ()
        return Run(text, run.style._replace(script="level"), run.at, entries)

    def _work(self, key: str) -> Work:
        """From the bibliography as it is printed, else from a .bib file, else the key alone."""
        if key not in self.works:
            self.works[key] = self._from_bibtex(key) or Work(key)
        return self.works[key]

    def _from_bibtex(self, key: str) -> Work | None:
        """Only the entries that are needed are parsed: a shared .bib file can hold a whole field."""
        if (entry := self._bibtex_entries.get(key)) is None:
            return None
        found = (re.search(_FIELD.format(name), entry, re.IGNORECASE) for name in ("author", "title", "year"))
        authors, title, year = (
            " ".join(self.plain_text(match[match.lastindex or 0][:1000]).split()) if match else ""
            for match in found
        )
        surnames = [
            name.split(",")[0] if "," in name else name.split(" ")[-1] for name in authors.split(" and ")
        ]
        short = f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)
        return Work(". ".join(filter(None, (short.rstrip("."), title, year))) or key, short, year)

    @cached_property
    def _bibtex_entries(self) -> dict[str, str]:
        entries = (
            entry for name in self.project.named(".bib") for entry in self.project.open(name)[1].split("\n@")
        )
        return {key[1]: entry for entry in entries if (key := re.search(r"\{\s*([^,\s]+)\s*,", entry[:200]))}
