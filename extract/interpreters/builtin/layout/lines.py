"""The first guess at each row and column: an own system, a rival, a measure, or none of these."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from sigaudit.corpus.registry.lexicon import key_of
from sigaudit.extract.interpreters.builtin.context import mentions
from sigaudit.extract.interpreters.builtin.context.paper import PaperContext
from sigaudit.extract.interpreters.builtin.context.words import bag, beside, shape
from sigaudit.extract.interpreters.builtin.layout.label_signs import SAYS_OURS, LabelSigns
from sigaudit.extract.interpreters.builtin.layout.sheets import Axis, Line, Sheet, Study
from sigaudit.extract.interpreters.builtin.models import Case, Chances, Vector
from sigaudit.extract.language.patterns import has

_CAPTION_LISTS = ("own_label", "baseline_label", "ablation_caption", "statistics_caption", "results_caption")
_TELLING = [
    *(mentions.COUNT, mentions.IN_TITLE, mentions.IN_ABSTRACT),
    *(mentions.PROPOSED, mentions.AFTER_OUR, mentions.CITED),
]
_NEARBY = 12  # lines on each side, among which a name's relatives are looked for


def cases(study: Study) -> list[Case]:
    labels, found = LabelSigns(study.context), []
    for sheet in study.sheets:
        axes = (sheet.rows, sheet.columns)
        levels = [
            np.array([[labels.of(one).signs for one in line.labels] for line in axis.lines]) for axis in axes
        ]
        means = [signs.max(axis=1).mean(axis=0) for signs in levels]
        caption = [has(kind, sheet.around.opening) for kind in _CAPTION_LISTS]
        sheet.signs = np.array([*caption, len(sheet.rows.lines), len(sheet.columns.lines)], np.float32)
        for at, axis in enumerate(axes):
            shared = np.hstack([means[at], means[1 - at], sheet.signs, axis.is_columns, len(axis.titles)])
            _describe(axis, sheet, levels[at], shared, labels, study.context)
            found += [Case((sheet, axis, line), line.signs, line.words) for line in axis.lines]
    return found


def settle(_: Study, about: Sequence[tuple[Sheet, Axis, Line]], chances: Chances) -> None:
    for (_sheet, _axis, line), guess in zip(about, chances.tolist(), strict=True):
        line.guess = guess


def _describe(
    axis: Axis, sheet: Sheet, levels: Vector, shared: Vector, labels: LabelSigns, context: PaperContext
) -> None:
    """Set each line's signs and words. `levels` has the signs of each line's labels."""
    lines = axis.lines
    phrases = [[one for label in line.labels for one in labels.of(label).phrases] for line in lines]
    spread = Counter(phrase for own in phrases for phrase in set(own))
    whole = [_usage_of(line.name, context) for line in lines]
    variants = [_usage_of(line.variant, context) for line in lines]
    # A phrase that most lines share tells none of them from the others.
    telling = [
        [
            context.mentions.of(one)
            for one in sorted(own, key=spread.__getitem__)
            if spread[one] <= max(1, 0.7 * len(lines))
        ]
        or [mentions.UNUSED]
        for own in phrases
    ]
    by_name = np.array([usage.signs for usage in whole])
    by_phrase = np.array(
        [np.max([one.signs for one in own], axis=0) if own[1:] else own[0].signs for own in telling]
    )
    most = np.maximum(by_name, by_phrase)[:, _TELLING]
    any_level = levels.max(axis=1)
    matrix = np.hstack(
        [
            any_level,
            levels[range(len(lines)), [_level_of_name(line) for line in lines], :19],
            np.array([labels.of(line.variant).signs for line in lines]),
            by_name,
            by_phrase,
            np.array([usage.signs for usage in variants]),
            np.array([own[0].signs for own in telling])[:, _TELLING],
            most / np.maximum(most.max(axis=0), 1),
            np.array(list(_place_signs(lines, any_level[:, SAYS_OURS].tolist(), sheet))),
            np.array(
                [
                    _notation_signs(line, len(sheet.rows.lines if axis.is_columns else sheet.columns.lines))
                    for line in lines
                ]
            ),
            np.tile(np.hstack([most.max(axis=0), shared]), (len(lines), 1)),
        ],
        dtype=np.float32,
    )
    titles = bag(" ".join(sheet.rows.titles), "title of columns " if axis.is_columns else "title ")
    variants_of = Counter(name for name, _ in {(line.name, line.variant) for line in lines})
    for line, signs, usage, own, variant in zip(lines, matrix, whole, telling, variants, strict=True):
        outer = bag(" ".join(one for one in line.labels if line.name not in one), "other ")
        # Where names come back, the other label says what the line is.
        differs = line.variant if variants_of[line.name] > 1 else ""
        line.signs = signs
        line.words = (
            (
                *bag(line.name, pairs=True),
                *outer,
                *bag(differs, pairs=True),
                *titles,
                shape(line.name),
                *beside(line.name, sheet.around.caption),
                *bag(" ".join(line.remarks.values())[:60], "cell "),
            ),
            usage.words or own[0].words,
            next((one.words for one in own if one.words), ()),
            next((one.setting for one in (usage, *own) if one.setting), ()),
            variant.words,
        )


def _usage_of(label: str, context: PaperContext) -> mentions.Usage:
    return context.mentions.of(label.partition("(")[0].strip() or label)


def _level_of_name(line: Line) -> int:
    return next((at for at, label in enumerate(line.labels) if line.name in label), -1)


def _place_signs(lines: Sequence[Line], ours: Sequence[float], sheet: Sheet) -> Iterator[list[float]]:
    keys, cited = [key_of(line.name) for line in lines], [line.is_cited for line in lines]
    blocks = [line.block for line in lines]
    sizes, repeats = Counter(blocks), Counter(keys)
    cited_blocks = Counter(block for block, is_so in zip(blocks, cited, strict=True) if is_so)
    our_blocks = Counter(block for block, is_so in zip(blocks, ours, strict=True) if is_so)
    variants, seen = Counter(line.variant for line in lines), Counter[str]()
    last_cited = max((at for at, is_so in enumerate(cited) if is_so), default=len(lines))
    first_ours = next((at for at, is_so in enumerate(ours) if is_so), None)
    for at, (line, key, block) in enumerate(zip(lines, keys, blocks, strict=True)):
        nearby = [
            other for other in keys[max(at - _NEARBY, 0) : at + _NEARBY] if len(other) > 1 and other != key
        ]
        seen.update((f"name {key}", f"variant {line.variant}"))
        yield [
            at / max(len(lines) - 1, 1),
            at,
            len(lines) - 1 - at,
            len(sizes),
            block == blocks[-1],
            at == 0 or blocks[at - 1] != block,
            blocks[at + 1 : at + 2] != [block],
            sizes[block],
            (cited_blocks[block] - cited[at]) / sizes[block],
            (our_blocks[block] - ours[at]) / sizes[block],
            at > last_cited,
            -99 if first_ours is None else at - first_ours,
            cited[at],
            line.indented,
            repeats[key] - 1,
            len(repeats) / len(lines),
            seen[f"name {key}"] / repeats[key],
            seen[f"variant {line.variant}"] / variants[line.variant],
            variants[line.variant],
            len(variants),
            list(variants).index(line.variant) / max(len(variants) - 1, 1),
            len(line.variant) > 1 and line.variant in sheet.around.caption,
            any(other in key for other in nearby),
            len(key) > 1 and any(key in other for other in nearby),
            len(line.name) > 1 and line.name in sheet.around.caption,
        ]


def _notation_signs(line: Line, crossings: int) -> list[float]:
    """How its numbers are printed, whatever they are."""
    numbers = line.numbers.values()
    return [
        sum([number.decimals > 0 for number in numbers]) / len(numbers),
        len({number.decimals for number in numbers}),
        max(number.decimals for number in numbers),
        sum([number.spread is not None for number in numbers]) / len(numbers),
        sum([number.signed for number in numbers]) / len(numbers),
        sum([number.unit not in (None, "%") for number in numbers]) / len(numbers),
        sum([number.unit == "%" for number in numbers]) / len(numbers),
        len(numbers) / crossings,
    ]
