"""All pairs of systems, on one test set or several, by the test that suits the data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sigaudit.analysis.paired.design import Design
from sigaudit.analysis.paired.null_cdf import SHORTFALL, fit_null_cdf, has_curve
from sigaudit.analysis.paired.pairs import COUNTING_TESTS, RESAMPLING_TESTS, TESTS, Tested, run_test
from sigaudit.analysis.paired.resampling import bootstrap, expanded_level
from sigaudit.analysis.paired.results import NullCdf, SystemComparison
from sigaudit.analysis.results import Basis
from sigaudit.analysis.stats import mcnemar
from sigaudit.analysis.stats.levels import ALPHA
from sigaudit.analysis.stats.multiplicity import adjust
from sigaudit.corpus.errors import InputError
from sigaudit.corpus.seeds import check_seed

_FEW_UNITS = 20
_FEWEST_TEST_SETS = 5  # for an interval from resampling them
_RESAMPLES_TO_DRAW = 500
_RESAMPLES = (100, 1_000_000)
_MOST_RESAMPLED_SCORES = 30_000_000  # the bootstrap holds one for each system and resample
_PAIRS_AT_ONCE = 2000


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    test: str | None
    sides: int
    baseline: str | None
    correction: str | None
    resamples: int
    seed: int

    def __post_init__(self) -> None:
        if self.test not in (None, *TESTS):
            raise InputError(f"There is no test named {self.test!r}. Choose from {', '.join(TESTS)}.")
        if self.sides not in (1, 2):
            raise InputError(f"sides is {self.sides!r}. Give 1 or 2.")
        if not _RESAMPLES[0] <= self.resamples <= _RESAMPLES[1]:
            raise InputError(f"resamples is {self.resamples}. Give {_RESAMPLES[0]} to {_RESAMPLES[1]:,}.")
        check_seed(self.seed)


def compare(
    designs: Mapping[str | None, Design],
    systems: Sequence[str],
    groups: Mapping[str, str],
    options: Options,
    notes: Sequence[str] = (),
    pooled: Sequence[str] = (),
) -> SystemComparison:
    """Test all pairs. There is a design for each test set, which numbers the systems as `systems` does.

    The test sets named in `pooled` are made of others. They are tested, but not counted again.
    """
    rng, each = np.random.default_rng(options.seed), [designs[name] for name in designs if name not in pooled]
    test = choose_test(options.test, each)
    a, b = _orient(np.mean([design.scores for design in each], axis=0), systems, options)
    if test == "bootstrap" and options.resamples * len(systems) > _MOST_RESAMPLED_SCORES:
        raise InputError(
            f"{options.resamples:,} resamples of {len(systems)} systems are over the bootstrap's limit. Give "
            f"--resamples {_MOST_RESAMPLED_SCORES // len(systems)} or fewer, or use --test randomization."
        )
    single, tested = len(each) == 1, {}
    for name in each[0].track(list(designs), "Test sets"):
        found = run_test(designs[name], a, b, test, options.resamples, rng)
        tested[name] = found if single else found._replace(null_gains=None)  # only a curve needs them
    codes, _ = pd.factorize(pd.Series([groups.get(name) or (name,) for name in systems]))
    pairs = _pair_table(tested, systems, codes if groups else None, options)
    warnings = [
        *dict.fromkeys(notes),
        *each[0].measured.cautions,
        *_cautions(each, test, options, len(pairs)),
    ]
    if options.correction:
        adjustment = adjust(pairs["p"].to_numpy(), options.correction)
        pairs["p_adjusted"] = adjustment.adjusted
        warnings += filter(None, [adjustment.warning])
    if not any(design.repeated for design in each):
        pairs = pairs.drop(columns=["se_items", "se_runs"])
    curve = _curve(each[0], next(iter(tested.values())), systems, codes, rng) if single else None
    shortfall = SHORTFALL if single else "A null CDF needs one test set."
    clustered = any(design.clustered for design in each)
    return SystemComparison(
        metric=each[0].measured.name,
        unit=each[0].measured.unit,
        test=test,
        sides=options.sides,
        correction=options.correction,
        items=sum(design.items for design in each),
        clusters=sum(design.units for design in each) if clustered else None,
        systems=_stacked({name: _system_table(designs[name], tested[name], systems) for name in designs}),
        pairs=pairs,
        curve=curve,
        across_test_sets=None if single else _across(pairs[~pairs["test_set"].isin(pooled)], options, rng),
        pooled=tuple(pooled),
        warnings=tuple(warnings),
        basis=_basis(each, test, options, None if curve else shortfall),
    )


def _orient(scores: np.ndarray, systems: Sequence[str], options: Options) -> tuple[np.ndarray, np.ndarray]:
    """Each pair, the better system first; but the scores must not pick a one-sided test's direction."""
    order = np.argsort(-scores, kind="stable") if options.sides == 2 else np.arange(len(systems))[::-1]
    a, b = (order[positions] for positions in np.triu_indices(len(systems), 1))
    if options.baseline is None:
        return a, b
    if options.baseline not in systems:
        raise InputError(f"No system is named {options.baseline!r}. The systems are: {', '.join(systems)}.")
    swap = a == systems.index(options.baseline)
    return np.where(swap, b, a), np.where(swap, a, b)


def _stacked(frames: Mapping[str | None, pd.DataFrame]) -> pd.DataFrame:
    if len(frames) == 1:
        return next(iter(frames.values()))
    return pd.concat(frames, names=["test_set"]).reset_index(level=0).reset_index(drop=True)


def _pair_table(
    tested: Mapping[str | None, Tested], systems: Sequence[str], groups: np.ndarray | None, options: Options
) -> pd.DataFrame:
    pairs = _stacked({name: each.pairs for name, each in tested.items()})
    a, b, names = pairs["a"].to_numpy(), pairs["b"].to_numpy(), np.array(systems, dtype=object)
    pairs = pairs.assign(a=names[a], b=names[b], p=pairs["both" if options.sides == 2 else "upper"])
    if groups is not None:
        pairs["same_group"] = groups[a] == groups[b]
    if options.baseline is not None:
        pairs = pairs[pairs["b"] == options.baseline]
    return pairs.drop(columns=["upper", "lower", "both"]).reset_index(drop=True)


def _system_table(design: Design, tested: Tested, systems: Sequence[str]) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "system": systems,
            "score": design.sign * design.scores,
            "se_items": tested.system_se,
            "runs": design.runs,
            "sd_runs": np.where(design.runs > 1, np.sqrt(design.run_variances()[0]), np.nan),
        }
    )
    return table.iloc[np.argsort(-design.scores, kind="stable")].reset_index(drop=True)


def _curve(
    design: Design, tested: Tested, systems: Sequence[str], groups: np.ndarray, rng: np.random.Generator
) -> NullCdf | None:
    if not has_curve(tested.pairs):
        return None
    if (null_gains := tested.null_gains) is None:
        a, b = tested.pairs["a"].to_numpy(), tested.pairs["b"].to_numpy()
        null_gains = bootstrap(design, a, b, _RESAMPLES_TO_DRAW, rng).null_gains
    assert null_gains is not None
    return fit_null_cdf(tested.pairs, null_gains, systems, groups, rng)


def _across(pairs: pd.DataFrame, options: Options, rng: np.random.Generator) -> pd.DataFrame:
    """Each pair's gains taken together: a sign test, and their mean with a bootstrap over test sets."""
    sets = pairs["test_set"].nunique()
    gains = pairs["gain"].to_numpy().reshape(sets, -1)
    wins, losses = (gains > 0).sum(axis=0), (gains < 0).sum(axis=0)
    low = high = np.full(len(wins), np.nan)
    if sets >= _FEWEST_TEST_SETS:
        weights = rng.multinomial(sets, np.full(sets, 1 / sets), 2000) / sets
        level = expanded_level(sets)
        parts = np.array_split(gains, len(wins) // _PAIRS_AT_ONCE + 1, axis=1)
        low, high = np.hstack([np.quantile(weights @ part, [level, 1 - level], axis=0) for part in parts])
    sign_test = mcnemar.two_sided if options.sides == 2 else mcnemar.upper_tail
    p = sign_test(wins - losses, wins + losses)
    names = pairs[["a", "b"]].head(len(wins))
    return names.assign(wins=wins, losses=losses, mean_gain=gains.mean(axis=0), low=low, high=high, p=p)


def _cautions(designs: Sequence[Design], test: str, options: Options, pairs: int) -> list[str]:
    cautions = []
    if (units := min(design.units for design in designs)) < _FEW_UNITS:
        cautions.append(f"With only {units} independent items or clusters, the intervals are rough.")
    if any(design.runs.min() == 1 < design.runs.max() for design in designs):
        cautions.append("A system with one run is taken to vary between runs as much as the others do.")
    familywise = options.correction in ("holm", "bonferroni")
    if familywise and test in RESAMPLING_TESTS and pairs / (options.resamples + 1) > ALPHA:
        needed = round(10 * pairs / ALPHA)
        cautions.append(
            f"{options.resamples:,} resamples cannot give a p small enough to survive a correction for "
            f"{pairs:,} pairs. Use --resamples {needed}, or --test z."
        )
    return cautions


def _basis(designs: Sequence[Design], test: str, options: Options, shortfall: str | None) -> Basis:
    units = "Clusters" if any(design.clustered for design in designs) else "Items"
    assumptions = [f"{units} are taken to be independent draws from the population of interest."]
    if not any(design.repeated for design in designs):
        assumptions.append("With one run of each system, randomness in training is not measured.")
    assumptions.append(
        "A gain that is not significant is no proof that two systems are equal: read its interval."
    )
    settings = {
        "resamples": options.resamples if test in RESAMPLING_TESTS else None,
        "baseline": options.baseline,
        "lower_is_better": all(design.sign < 0 for design in designs),
        "signature": designs[0].measured.signature,
    }
    used = sum(design.items for design in designs)
    return Basis(
        used=used, assumptions=tuple(assumptions), settings=settings, seed=options.seed, shortfall=shortfall
    )


def choose_test(asked: str | None, designs: Sequence[Design]) -> str:
    """The test that was asked for, if it suits the data. By default, an exact one where there is one."""
    several_runs = any(design.repeated for design in designs)
    countable = all(design.measured.binary and not design.clustered for design in designs)
    if asked is None:
        return "z" if several_runs else "mcnemar" if countable else "randomization"
    if several_runs and asked not in ("bootstrap", "z"):
        raise InputError(f"The {asked} test cannot allow for several runs of a system. Use bootstrap or z.")
    if asked in COUNTING_TESTS and not countable:
        raise InputError(
            "McNemar's test needs independent items that are right or wrong (1 or 0). "
            "Use randomization, bootstrap or z."
        )
    return asked
