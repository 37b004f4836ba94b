"""Which files of a folder make up each LaTeX paper."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from sigaudit.corpus.input_formats import SIDE_DOCUMENT, opens_document

Name = PurePosixPath
TEX_SUFFIXES = (".tex", ".ltx")
_PART_SUFFIXES = (*TEX_SUFFIXES, ".sty", ".bbl", ".bib", ".inc", ".def", ".txt", ".pdf")
_TAKES_IN = re.compile(r"\\(?:input|include|subfile|import|subimport|bibliography|addbibresource|usepackage)")
_FIGURES = re.compile(r"(?i)fig|im(?:a?g)|plot|pic")


class Project(NamedTuple):
    paper_id: str
    parts: tuple[Name, ...]  # the sources and bibliographies that the main file names
    figures: tuple[Name, ...]


def find_projects(names: Sequence[Name], read: Callable[[Name], str]) -> dict[Name, Project]:
    """Each paper's project, by its main file. A paper that has a folder to itself takes the folder's name."""
    sources = [name for name in names if name.suffix.lower() in TEX_SUFFIXES]
    documents = {name for name in sources if opens_document(read(name))}
    mains = _without_side_documents(documents)
    homes = Counter(main.parent for main in mains)
    # What else lies in one paper's folder is a part of it, or a leftover.
    mains += [
        name for name in sources if name not in documents and all(homes[up] != 1 for up in name.parents)
    ]
    by_stem = _by_stem(name for name in names if name not in documents)
    projects = {}
    for main in mains:
        named = _named_by(main, by_stem, read)
        parts = tuple(name for name in named if name.suffix.lower() != ".pdf")
        figures = [name for name in named if name not in parts and name != main.with_suffix(".pdf")]
        is_alone = homes[main.parent] == 1 and main in documents
        if is_alone:
            figures += _in_figure_folders(names, main.parent)
        projects[main] = Project(main.parent.name * is_alone or main.stem, parts, tuple(figures))
    taken = {part for main in documents & projects.keys() for part in projects[main].parts}
    return {main: project for main, project in projects.items() if main not in taken}


def sources_by_stem(names: Iterable[Name]) -> dict[str, list[Name]]:
    return _by_stem(name for name in names if name.suffix.lower() != ".pdf")


def parts_of(main: Name, sources: dict[str, list[Name]], read: Callable[[Name], str]) -> list[Name]:
    """The sources and bibliographies that one main file takes in, of those that `sources_by_stem` gives."""
    named = _named_by(main, sources, read)
    return [name for name in named if not opens_document(read(name))]


def _by_stem(names: Iterable[Name]) -> dict[str, list[Name]]:
    by_stem = defaultdict(list)
    for name in names:
        if name.suffix.lower() in _PART_SUFFIXES:
            by_stem[name.stem].append(name)
    return by_stem


def _without_side_documents(documents: set[Name]) -> list[Name]:
    """A rebuttal or a poster is no paper if one stands beside it."""
    homes = {name.parent for name in documents if not SIDE_DOCUMENT.search(name.stem)}
    return sorted(
        name for name in documents if name.parent not in homes or not SIDE_DOCUMENT.search(name.stem)
    )


def _named_by(main: Name, by_stem: dict[str, list[Name]], read: Callable[[Name], str]) -> list[Name]:
    """The files at or below its folder whose names it holds in braces, since a macro may do the input."""
    named = [name for name in by_stem.get(main.stem, ()) if name == main.with_suffix(".bbl")]
    waiting = [main]
    while waiting:
        text = read(waiting.pop())
        if not waiting and not named and not _TAKES_IN.search(text):
            break
        for word in set(re.findall(r"(?:[{/,]|\\input)\s*([\w.+ -]+?)\s*(?=[},\n])", text)):
            for name in (*by_stem.get(word, ()), *by_stem.get(word.rpartition(".")[0], ())):
                if name != main and name not in named and name.is_relative_to(main.parent):
                    named.append(name)
                    waiting += [name] * (name.suffix.lower() in (*TEX_SUFFIXES, ".sty"))
    return sorted(named)


def _in_figure_folders(names: Iterable[Name], home: Name) -> list[Name]:
    pdfs = (name for name in names if name.suffix.lower() == ".pdf" and name.is_relative_to(home))
    return [name for name in pdfs if _FIGURES.search(str(name.parent.relative_to(home)))]
