"""False alarms, power and speed of the tests for selective reporting.

python benchmarks/selection.py level|power|checks|gains|speed [--repeats N]

A simulated paper has 5 tests on average, which share an effect and have noise correlated at .5. 40% of papers
round to two decimals, and the rest to three. With mixed habits, 5% each print only levels, only "p < .05", or
"n.s.". A hacked result is retried up to five times, with noise correlated at .9. For `gains`, a paper has
four contests on average. The docs' figures for `checks` and `gains` use --repeats 100.
"""

import argparse
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import sigaudit
from sigaudit.analysis.selection import gain_patterns, weighted_caliper
from sigaudit.analysis.selection.audit import Reported, analyse_groups, count_values
from support.reporting import Habits, as_text, as_values, simulate_pvalues, simulate_tables

PLAIN = Habits(levels_only=0, bound_if_significant=0, ns_otherwise=0)
HARDEST = replace(PLAIN, effects="all 3")
HONEST = {
    "Mixed habits": Habits(),
    "80% of effects zero": Habits(effects="mostly null"),
    "Every effect zero": replace(PLAIN, effects="all null"),
    "Every effect 3": HARDEST,
    "Every effect 3, all two decimals": replace(HARDEST, two_decimals=1),
    "Every effect 3, all three decimals": replace(HARDEST, two_decimals=0),
    "Every effect 3, half print n.s.": replace(HARDEST, ns_otherwise=0.5),
    "Every effect 3, 30% of significant as < .05": replace(HARDEST, stray_bounds=0.3),
    "Every effect 3, correlation .99": replace(HARDEST, correlation=0.99),
    "Every effect 3, very unequal papers": replace(HARDEST, size_spread=1.8),
    "Every effect 3, one-sided bootstrap": replace(HARDEST, one_sided=True, resamples=1000),
    "Varied effects, t-tests with 10 df": Habits(effects="centred", df=10),
}
SIZES = (40, 100, 400, 1000, 4000)


def _trial(papers: int, habits: Habits, rng: np.random.Generator) -> tuple[bool, float]:
    """Whether the verdict is `evidence`, and the power that the result states."""
    values = as_values(simulate_pvalues(papers, habits, rng))
    counts = count_values(values)
    if weighted_caliper.shortfall(counts):
        return False, 0.0
    scores = weighted_caliper.score_papers(values)
    stated = weighted_caliper.power(scores, counts)
    return (weighted_caliper.primary_p(scores, counts) < 0.05), stated.power if stated else 0.0


def _rates(habits: Habits, sizes: tuple[int, ...], repeats: int, column: int = 0) -> list[float]:
    rng = np.random.default_rng(1)
    return [np.mean([_trial(size, habits, rng)[column] for _ in range(repeats)]) for size in sizes]


def _row(label: str, rates: list[float], places: int = 0) -> None:
    print(f"| {label} | {' | '.join(f'{rate:.{places}%}' for rate in rates)} |", flush=True)


def _header(label: str, columns: tuple[object, ...]) -> None:
    print(f"| {label} | {' | '.join(map(str, columns))} |\n|---|{'--:|' * len(columns)}")


def level(repeats: int) -> None:
    _header("Honest venue; papers:", SIZES)
    for name, habits in HONEST.items():
        _row(name, _rates(habits, SIZES, repeats), 1)


def power(repeats: int) -> None:
    sizes = (40, 100, 200, 400, 1000)
    withholding = Habits(withheld=0.7)
    venues = {
        **{f"{share:.0%} withheld": Habits(withheld=share) for share in (0.3, 0.5, 0.7, 0.9)},
        **{f"{share:.0%} hacked": Habits(hacked=share) for share in (0.25, 0.5, 1)},
        **{
            f"70% withheld, effects {name}": replace(withholding, effects=name)
            for name in ("centred", "long tail", "mostly null")
        },
        "70% withheld, 30% print only levels": replace(withholding, levels_only=0.3),
    }
    _header("Selection; papers:", sizes)
    for name, habits in venues.items():
        _row(name, _rates(habits, sizes, repeats))
    _row("Power that the result states, for 70% withheld", _rates(withholding, sizes, repeats, column=1))


def checks(repeats: int) -> None:
    venues = {"Honest": Habits(), "Honest, every effect 3": HARDEST, "70% withheld": Habits(withheld=0.7)}
    rng = np.random.default_rng(1)
    rates = {}
    for name, habits in venues.items():
        samples = (Reported(as_values(simulate_pvalues(400, habits, rng))) for _ in range(repeats))
        runs = [analyse_groups(sample, seed)[0].tests[:7] for seed, sample in enumerate(samples)]
        rejections = [{test.name: test.p is not None and test.p < 0.05 for test in run} for run in runs]
        rates[name] = pd.DataFrame(rejections).mean()
    _header("Check; 400 papers:", tuple(venues))
    for test, row in pd.DataFrame(rates).iterrows():
        _row(f"`{test}`", list(row))


def gains(repeats: int) -> None:
    sizes = (40, 100, 400, 4000)
    rng = np.random.default_rng(1)
    tests = {
        "Narrow wins": lambda tables: gain_patterns.narrow_wins(*tables, 0),
        "Placebo": lambda tables: gain_patterns.narrow_wins(*tables, 0).steps["baseline_pairs"],
        "Implied z": lambda tables: gain_patterns.implied_z(tables[0]),
    }
    cases = [
        ("Narrow wins", "honest, no progress", {"progress": 0}),
        ("Narrow wins", "honest, strong progress", {"progress": 1.5}),
        ("Narrow wins", "honest, 30% of papers with a wrong role", {"wrong_pairs": 0.3}),
        (
            "Narrow wins",
            "honest, 30% with a lesser variant as a rival",
            {"wrong_pairs": 0.3, "ablations_lose": True},
        ),
        ("Placebo", "baseline pairs, 70% of losses withheld", {"losses_withheld": 0.7}),
        ("Narrow wins", "70% of losses withheld", {"losses_withheld": 0.7}),
        ("Narrow wins", "all losses withheld", {"losses_withheld": 1}),
        ("Implied z", "honest", {}),
        ("Implied z", "70% under 1.96 withheld", {"under_z_withheld": 0.7}),
    ]
    _header("Pattern; papers:", sizes)
    for test, label, options in cases:
        found = [
            [tests[test](simulate_tables(size, rng, **options)).p for _ in range(repeats)] for size in sizes
        ]
        _row(f"{test}: {label}", [np.mean([p is not None and p < 0.05 for p in ps]) for ps in found])


def speed(_: int) -> None:
    rng = np.random.default_rng(1)
    for groups, size in ((1, 50_000), (130, 2000)):
        parts = [as_text(simulate_pvalues(size // 3, Habits(), rng).head(size)) for _ in range(groups)]
        table = pd.concat([part.assign(venue=f"venue {number}") for number, part in enumerate(parts)])
        start = time.process_time()
        sigaudit.analyse_pvalues(table, by="venue")
        print(f"{groups} x {size:,} p-values: {time.process_time() - start:.1f} CPU seconds")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (level, power, checks, gains, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--repeats", type=int, default=200)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.repeats)
