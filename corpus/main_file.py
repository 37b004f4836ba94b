"""Which of the LaTeX documents in a project is the paper."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sigaudit.corpus.text import name_key, some_of

Read = Callable[[str], str]  # a file's text, by its path in the project

TEX_SUFFIXES = (".tex", ".ltx")
# The headers of an archive that sigaudit packed: its main file, and what locators call that file.
PACKED_MAIN, PACKED_LABEL = "SIGAUDIT.main", "SIGAUDIT.label"
_MOST_IN_PROJECT = 20  # documents; more are a collection of papers, which goes by its names alone
_BUILD_FILE = re.compile(r"(?i)00README(?:\.\w+)?|\.?latexmkrc|(?:GNU)?makefile|justfile")
_COMMENT = re.compile(r"(?<!\\)%.*")
_BEGIN_DOCUMENT = re.compile(r"\\begin\s*\{document\}")
_OPENS_DOCUMENT = re.compile(rf"(?m)^[^%\n]*{_BEGIN_DOCUMENT.pattern}")
_IS_PART = re.compile(
    r"(?m)^[^%\n]*\\documentclass\s*(?:\[[^\]]*\])?\s*\{(?:subfiles|standalone|[^{}]*\.tex)\}"
)
_TITLE = re.compile(r"\\(?:icml|aistats|mlsys)?[tT]itle\s*(?:\[[^\]]*\])?\s*\{((?:[^{}]|\{[^{}]*\})*)")
_ROOT = re.compile(
    r"(?im)^%+\s*!\s*TEX root\s*=\s*(.+?)\s*$|TeX-master: \"(.+)\"|\\documentclass\[(.+)\]\{subfiles"
)
_INPUT = re.compile(r"\\(?:input|include|subfile|import|subimport)\b\s*(?:\{[^{}]*\})*")
_SIDE_CLASS = re.compile(r"\\documentclass\s*(?:\[[^\]]*\])?\s*\{(?:beamer|letter|scrlttr2|\w*poster)\}")
_SIDE_TITLE = re.compile(
    r"(?i)instructions for .*(?:proceedings|submissions?|authors|papers?\b)|formatting (?:instructions|guide)"
    r"|author guidelines|(?:latex|paper|conference|submission|article) template|^template for|^bare demo"
    r"|^the name of the title is hope|^conference paper title"
    r"|^(?:the |your |paper |contribution )*title(?: here)?$"
    r"|^(?:authors?'? )?(?:rebuttal$|response$"
    r"|(?:responses?|reply|rebuttal) to (?:the )?(?:review|referee|editor))"
    r"|^cover letter|\bsupplementa(?:ry|l) (?:material|information)|^supporting information|^appendix\b"
)
_SURELY_SIDE = re.compile(
    r"supp|suppl|supplement(?:al|ary)?|suppmat|appendix|appendices|rebuttal|coverletter|slides|poster"
)
_MAYBE_SIDE = re.compile(r"responses?|reply|cover|letter|template|sample|example|si")
_DRAFT = re.compile(
    r"old|older|draft|drafts|backup|bak|copy|archived?|previous|prev|orig|original|unused|diff"
)
_CURRENT = re.compile(r"main|ms|manuscript|paper|final|camera|cameraready")
_FILLER = re.compile(r"\d+|v|to|the|of|authors?|review\w*|referees?|editors?|first|version|main|paper|ms|r")


class Choice(NamedTuple):
    """One file if it is clear, else those between which nothing decides."""

    files: list[str]

    @property
    def doubt(self) -> str | None:
        if len(self.files) < 2:
            return None
        return (
            f"It is not clear which is the paper: {some_of(sorted(self.files))}. Give that file, "
            "or name it in a latexmkrc or 00README.json."
        )


def opens_document(source: str) -> bool:
    """Whether a LaTeX file is a whole document, and not a part of another."""
    return bool(_OPENS_DOCUMENT.search(source)) and not _IS_PART.search(source)


def is_tex(name: str) -> bool:
    return name.lower().endswith(TEX_SUFFIXES)


def is_build_file(name: str) -> bool:
    """Whether a file is of a kind that may name the main file."""
    return _BUILD_FILE.fullmatch(posixpath.basename(name)) is not None


def declared(names: Sequence[str], read: Read) -> list[str]:
    """The files that arXiv's 00README says to typeset; or else latexmkrc; or else a Makefile."""
    for build in sorted(
        filter(is_build_file, names), key=lambda name: name.lower().replace("/.", "/").lstrip(".")
    ):
        home, text = posixpath.dirname(build), re.sub(r"(?m)^\s*#.*", "", read(build))
        kind = posixpath.basename(build).lower()
        if kind.startswith("00readme"):
            entries = re.split(r"[{}]|\n\s*-" if "filename" in text else "\n", text)
            text = "\n".join(entry for entry in entries if "toplevel" in entry)
        elif "latexmkrc" in kind:
            text = " ".join(re.findall(r"@default_files\s*=([^;]*)", text))
        else:  # a target's own name says nothing, unless it is a PDF
            text = re.sub(r"(?m)^[\w .-]+(?<!\.pdf):(?!=).*|^\s+@?(?:rm|echo)\b.*", "", text)
        spaced = re.findall(r"(?<=[\"'])[^\"'\n]+\.tex|\S[^\n]*?(?=\s+toplevelfile)", text)
        words = {
            posixpath.normpath(posixpath.join(home, word))
            for word in (*re.findall(r"[\w./+-]+", text), *spaced)
        }
        words |= {word.removesuffix(".pdf") for word in words}
        if found := [name for name in filter(is_tex, names) if {name, _stem(name)} & words]:
            # A Makefile also lists the parts that the paper depends on.
            documents = [name for name in found if opens_document(read(name))]
            if documents or "file" not in kind:
                return documents or found
    return []


def papers_among(documents: Sequence[str], read: Read) -> list[str]:
    """The documents that are no supplement, letter, template or old copy. Never none."""
    stems = {_words(name) for name in documents}

    def is_old_copy(name: str) -> bool:
        rest = tuple(word for word in _words(name) if not _DRAFT.fullmatch(word))
        return _is_only(name, _DRAFT) or (rest != _words(name) and rest in stems)

    return _narrowed(
        documents,
        lambda name: len(documents) > _MOST_IN_PROJECT or not _is_side_by_content(read(name)),
        lambda name: not _is_side_by_name(name),
        lambda name: not is_old_copy(name),
    )


def main_among(documents: Sequence[str], names: Sequence[str], read: Read) -> Choice:
    """The current one among the documents of one project. `names` are all of the project's files."""
    papers = papers_among(documents, read)
    if len(papers) == 1:
        return Choice(papers)
    roots = {root for name in filter(is_tex, names) for root in _roots_named_in(name, read(name))}
    built = {_stem(name) for name in names if name.lower().endswith(".bbl")}
    top = min(name.count("/") for name in papers)
    papers = _narrowed(
        papers,
        lambda name: not is_draft(name),
        lambda name: _stem(name) in roots,
        lambda name: name.count("/") == top,
        lambda name: _stem(name) in built,
        lambda name: not any(_version(other) > _version(name) for other in papers if _is_akin(name, other)),
        lambda name: any(map(_CURRENT.fullmatch, _words(name))),
    )
    # Versions for two venues often differ only in their style.
    return Choice(sorted(papers)[:1] if len({_results_in(read(name)) for name in papers}) == 1 else papers)


def is_side_document(name: str, read: Read) -> bool:
    return _is_side_by_name(name) or _is_side_by_content(read(name))


def is_draft(name: str) -> bool:
    """Whether a word of a file's name, or of its folders' names, says that it is not current."""
    return any(_DRAFT.fullmatch(word) for part in name.split("/") for word in _words(part))


def is_one_paper(documents: Sequence[str], read: Read) -> bool:
    """Whether some documents in one folder are versions of a paper, rather than a collection of papers."""
    first = next((name for name in documents if _words(name) == ("main",)), None)
    title = name_key(_title(read(first or documents[0])))
    return all(
        (title and name_key(_title(read(name))) == title) or (first and _overlap(read(first), read(name)))
        for name in documents
    )


def _overlap(source: str, other: str) -> bool:
    """Whether two documents take in the same file, or share a third of the shorter one's phrases."""
    bodies = _body(source), _body(other)
    one, two = ({*zip(words, words[1:], words[2:], strict=False)} for words in map(str.split, bodies))
    shares_input = set(_INPUT.findall(bodies[0])) & set(_INPUT.findall(bodies[1]))
    return bool(shares_input) or 3 * len(one & two) >= min(len(one), len(two))


def _body(source: str) -> str:
    return _COMMENT.sub("", _BEGIN_DOCUMENT.split(source)[-1])


def _narrowed(names: Iterable[str], *tests: Callable[[str], bool]) -> list[str]:
    """Those that pass each test in turn. A test that none passes is ignored."""
    left = list(names)
    for test in tests:
        left = (len(left) > 1 and [name for name in left if test(name)]) or left
    return left


def _stem(name: str) -> str:
    return posixpath.splitext(name)[0]


def _words(name: str) -> tuple[str, ...]:
    return tuple(
        word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", _stem(posixpath.basename(name)))
    )


def _is_only(name: str, role: re.Pattern[str]) -> bool:
    """Whether a name tells only this role, as response_to_reviewers does, unlike response_generation."""
    words = [word for word in _words(name) if not _FILLER.fullmatch(word)]
    return bool(words) and all(map(role.fullmatch, words))


def _version(name: str) -> int:
    found = re.search(r"(?i)(?<![a-z])v(\d\d?)$", _stem(name))
    return int(found[1]) if found else 0


def _is_akin(name: str, other: str) -> bool:
    return len({re.sub(r"(?i)[-_. ]?v\d\d?$", "", _stem(one)) for one in (name, other)}) == 1


def _title(source: str) -> str:
    titles = [each for each in _TITLE.finditer(source) if "%" not in _line_before(source, each.start())]
    found = max(titles, key=lambda each: not _SIDE_TITLE.search(each[1]), default=None)
    words = re.sub(r"\\LaTeX", " LaTeX ", _COMMENT.sub("", found[1])) if found else ""
    return " ".join(re.sub(r"\\[a-zA-Z]+|[\\{}~]", " ", words).split())


def _line_before(source: str, end: int) -> str:
    return source[source.rfind("\n", 0, end) + 1 : end]


def _is_side_by_name(name: str) -> bool:
    return any(map(_SURELY_SIDE.fullmatch, _words(name))) or _is_only(name, _MAYBE_SIDE)


def _is_side_by_content(source: str) -> bool:
    """Slides, a letter, a venue's template, or the empty main.tex that Overleaf starts a project with."""
    body = _BEGIN_DOCUMENT.split(source)[-1]
    is_empty = len(body) < 200 and not re.sub(r"\\(?:maketitle|section\{\w*\}|end\{document\})|\s", "", body)
    return bool(is_empty or _SIDE_TITLE.search(_title(source)) or _SIDE_CLASS.search(source))


def _roots_named_in(name: str, source: str) -> set[str]:
    """The main files that an editor's comment in a part points to. Copies of a main file inherit theirs."""
    targets = (found[found.lastindex or 0].removesuffix(".tex") for found in _ROOT.finditer(source))
    return {posixpath.normpath(posixpath.join(posixpath.dirname(name), target)) for target in targets}


def _results_in(source: str) -> tuple[str, ...]:
    body = _body(source)
    return (*_INPUT.findall(body), *re.findall(r"\d*\.\d+(?!\d|\s*(?:\\\w*width|pt|e[mx]|[cm]m|in\b))", body))
