"""How often the domain analysis's intervals cover the truth: python benchmarks/domain_coverage.py [DRAWS]

Scores have binomial noise from 2,000 items, unless VENUES gives another n. An interval without limits counts
as covering.
"""

import sys
from pathlib import Path

import numpy as np

from sigaudit.analysis.domains.fits import corrected_slope, deming_slope

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.domain_tables import covers, simulated_retentions

VENUES = {
    "20 papers, 60% retained": {"retained": 0.6},
    "8 papers, 60% retained": {"retained": 0.6, "papers": 8, "gain": 4},
    "5 papers, 60% retained": {"retained": 0.6, "papers": 5, "gain": 4, "n": 20_000},
    "gains near zero, 60% retained": {"retained": 0.6, "gain": 0.3},
    "one baseline copied by all": {"retained": 0.6, "shared_baseline": True},
    "equal gains, only winners appear": {"papers": 60, "gain": 1.5, "bar": 0},
    "equal gains, winners over 4 baselines": {"papers": 60, "gain": 1.5, "bar": 0, "baselines": 4},
    "equal gains, only significant winners": {"papers": 60, "gain": 1.5, "bar": 1.96},
    "equal gains, best of 5 unreported runs": {"papers": 60, "gain": 1.5, "bar": 0, "runs": 5},
    "half retained, only winners appear": {"papers": 60, "gain": 4, "bar": 0, "retained": 0.5},
}


def retention_row(draws: int, settings: dict) -> str:
    found = simulated_retentions(np.random.default_rng(1), draws, **settings)
    cells = []
    for shares in ([one.as_printed for one in found], [one.adjusted for one in found]):
        cells.append(np.median([share.value for share in shares if share]))
        cells.append(np.mean([covers(share, settings.get("retained", 1)) for share in shares]))
    cells.append(np.mean([one.as_printed is None or one.as_printed.low is None for one in found]))
    cells.append(np.mean([one.verdict == "shrinks" for one in found]))
    return " | ".join(f"{cell:.1%}" for cell in cells)


def slope_row(draws: int, systems: int, spread: float) -> str:
    rng = np.random.default_rng(1)
    hits = []
    for truth in rng.normal(0, spread, (draws, systems)):
        x, y = truth + rng.normal(size=systems), 0.8 * truth + rng.normal(size=systems)
        hits.append(
            [covers(deming_slope(x, y, 1), 0.8), covers(corrected_slope(x, y, np.ones(systems)), 0.8)]
        )
    return " | ".join(f"{share:.1%}" for share in np.mean(hits, axis=0))


if __name__ == "__main__":
    draws = int(sys.argv[1]) if sys.argv[1:] else 1000
    print("| Venue | Median as printed | Covers | Median adjusted | Covers | No limits | Says shrinks |")
    for name, settings in VENUES.items():
        print(f"| {name} | {retention_row(draws, settings)} |", flush=True)
    print("\n| Systems | Their spread, in standard errors | Deming covers | Corrected covers |")
    for systems, spread in ((6, 4), (10, 2), (30, 1), (30, 3)):
        print(f"| {systems} | {spread} | {slope_row(draws, systems, spread)} |")
