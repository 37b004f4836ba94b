"""Run the study of docs/study.md on an audit of the conference papers, with a large model's answers.

It rewrites that page's tables and figures, and benchmarks/study/, which holds the rows behind them.
"""

import argparse
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from measuring import scratch

import sigaudit
from sigaudit.analysis.domains.gains import competing_rows, contrasts
from sigaudit.analysis.domains.meta_analysis import retention
from sigaudit.analysis.domains.pairs import prepare_pairs
from sigaudit.analysis.domains.results import MetricGroup
from sigaudit.analysis.gains.wins import answer_shares, noise_in_points
from sigaudit.analysis.noise.audit import audit_noise
from sigaudit.analysis.practice.rates import outcomes, profile_papers, rate_of
from sigaudit.analysis.selection.audit import audit_selection
from sigaudit.analysis.selection.steps import find_step
from sigaudit.analysis.stats.intervals import share_by_paper
from sigaudit.analysis.stats.multiplicity import holm
from sigaudit.corpus.dataset.writer import write_dataset
from sigaudit.reports.figures import style
from sigaudit.reports.figures.noise import draw_answers
from sigaudit.reports.numbers import p_value, percent, says_something, span

HERE = Path(__file__).parent
DOCS, UNITS = HERE.parent / "docs", HERE / "study"
FIELDS = {
    "NLP": "ACL EMNLP NAACL COLING",
    "Smaller NLP venues": "ALTA BHASHA INLG LT-EDI MRL SMM4H-HeaRD",
    "Vision": "CVPR ICCV",
    "Machine learning": "ACML AISTATS AutoML CPAL CoLLAs LoG NLDL NeSy UAI",
    "Health": "CHIL MIDL MLHC",
    "Robotics": "CoRL",
}
WINDOWS = {"units": (0.1, 0.25, 0.5, 1, 2), "points": (0.25, 0.5, 1, 2)}
SAMPLES = {
    "stated_pairs": "Systems labelled “ours”",
    "cited_rivals": "Against cited baselines only",
    "baseline_pairs": "Placebo: baseline against baseline",
    "shuffled_roles": "Placebo: roles shuffled",
}


class Group:
    """Some papers, analysed as a venue of their own."""

    def __init__(self, tables, paper_ids, folder):
        wanted = pa.array(list(paper_ids))
        kept = {name: rows.filter(pc.is_in(rows["paper_id"], wanted)) for name, rows in tables.items()}
        folder.mkdir()
        write_dataset(folder, [kept], {})
        dataset = sigaudit.load(folder)
        self.gains, self.profiles = dataset.gains, profile_papers(dataset)
        self.headline = self.gains[
            self.gains.headline & self.gains.answer.notna() & (self.gains.split != "dev")
        ]
        selection = audit_selection(dataset)
        self.pvalues, self.patterns = selection.groups[0], selection.gain_patterns
        rows = competing_rows(prepare_pairs(dataset.domain_pairs, trust_names=False)[0])
        self.shifts = contrasts(rows[rows.kind == MetricGroup.PROPORTIONS])


def shown(estimate, papers=None):
    text = span(estimate, percent) if estimate and says_something(estimate) else "too few"
    text = re.sub(r"\((\d+)% to ", r"(\1–", text)
    return text if papers is None else f"{text}; {papers:,}"


def answers_row(rows):
    found = answer_shares(rows)
    shares = {answer.capitalize(): shown(share) for answer, share in found.shares.items()}
    return {"Wins": f"{len(rows):,}", "Judged": f"{found.gains:,}", **shares}


def selection_row(group):
    caliper = group.pvalues
    narrow, implied = (
        one.steps["all_pairs"] for one in (group.patterns.narrow_wins, group.patterns.implied_z)
    )
    kept, tests = (
        retention(group.shifts) if len(group.shifts) else None,
        rate_of(group.profiles, "test_of_gains"),
    )
    return {
        "Narrow losses missing": shown(narrow.missing, narrow.papers),
        "Gains missing under 1.96 σ": shown(implied.missing, implied.papers),
        "p-values at .05: caliper’s p": f"{p_value(caliper.primary.p)}; {caliper.counts.papers_with_usable}",
        "Gain kept out of domain": shown(kept and kept.as_printed, group.shifts.paper_id.nunique()),
        "Papers that test": shown(tests.share, tests.eligible),
    }


def step_row(step):
    counts = {"Wins": f"{step.over:,}", "Losses": f"{step.under:,}", "Papers": f"{step.papers:,}"}
    return {**counts, "Losses missing": shown(step.missing), "p": p_value(step.p)}


def narrow_gains(whole):
    values = whole.patterns.narrow_wins.values.query("kind == 'own'")
    return values.merge(whole.gains[["comparison_id", "points", "headline"]])


def steps_by_window(rows):
    return {
        unit: {width: find_step(rows.assign(x=x.astype(float)), width) for width in WINDOWS[unit]}
        for unit, x in (("units", rows.x), ("points", rows.points))
    }


def losses_table(whole, rows):
    pattern = whole.patterns.narrow_wins
    window = pattern.basis.settings["window"]
    found = {f"Within {window:.2f} units, the tool’s window": pattern.steps["all_pairs"]}
    found |= {label: pattern.steps[name] for name, label in SAMPLES.items()}
    found["Headline gains alone"] = find_step(rows[rows.headline], window)
    return {label: step_row(step) for label, step in found.items()}


def claims_table(claims):
    """The share that a test over items would probably fail, by whether a test over runs is possible."""
    parts = {
        "All": claims,
        "With runs or spreads": claims[claims.has_runs],
        "Without": claims[~claims.has_runs],
    }
    return {
        label: {
            "Wins": f"{len(rows):,}",
            "Papers": rows.paper_id.nunique(),
            "Noise over items": shown(share_by_paper(rows.estimate == "likely_noise", rows.paper_id)),
            "Papers far off the curve": rows[rows.off_curve].paper_id.nunique(),
        }
        for label, rows in parts.items()
    }


def significant_wins(gains):
    claims = gains[gains.p_high.between(0, 0.05, "right") & gains.estimate.notna()]
    asked = [finding.finding_id.rpartition(":")[0] for finding in audit_noise(gains).findings]
    return claims.assign(
        off_curve=claims.comparison_id.isin(asked),
        has_runs=claims.runs.notna() | claims.system_spread.notna(),
    )


def draw_losses(rows, steps):
    figure, (bars, windows) = style.new_panels(2, 0, 2.6)
    near = rows[rows.x.abs().between(0, 2, "neither")]
    weights = 1 / rows.groupby("paper_id").x.transform("size")[near.index]
    bars.hist(near.x, np.linspace(-2, 2, 33), weights=weights, color=style.SKY, linewidth=0.5)
    bars.axvline(0, color="black", linestyle="--", linewidth=0.9)
    bars.set(xlabel="Gain, in units", ylabel="Papers’ worth of gains")
    for (unit, found), colour, shift in zip(
        steps.items(), (style.BLUE, style.ORANGE), (0.97, 1.03), strict=True
    ):
        value, low, high = (
            100
            * np.array([(one.missing.value, one.missing.low, one.missing.high) for one in found.values()]).T
        )
        windows.errorbar(
            shift * np.array(list(found)),
            value,
            [value - low, high - value],
            fmt="o-",
            color=colour,
            label=f"In {unit}",
        )
    windows.axhline(0, color=style.GREY, linewidth=0.7)
    windows.set(xscale="log", xlabel="Window", ylabel="Narrow losses missing (%)")
    windows.set_xticks(WINDOWS["units"], [f"{one:g}" for one in WINDOWS["units"]])
    windows.minorticks_off()
    windows.legend(loc="lower right", borderaxespad=1.5)
    return figure


def write_figures(whole, rows, steps):
    top = whole.headline.assign(noise=noise_in_points(whole.headline)).query("noise > 0")
    with style.house_style():
        for name, figure in (("noise", draw_answers(top)), ("losses", draw_losses(rows, steps))):
            figure.savefig(DOCS / f"study-{name}.svg", metadata={"Date": None, "Creator": None}, dpi=200)


def write_units(papers, whole, rows, steps, claims):
    about = [
        "comparison_id",
        "page",
        "table",
        "dataset",
        "metric",
        "system_value",
        "baseline_value",
        "n",
        "runs",
    ]
    noise = ["answer", "basis", "ceiling", "range_assumed", "missing", "noise_low", "noise_high"]
    z = whole.patterns.implied_z.values
    units = {
        "papers": papers.assign(tests=outcomes(whole.profiles, "test_of_gains")).reset_index(),
        "headline-wins": whole.headline[[*about, "points", *noise]],
        "narrow-gains": rows.loc[(rows.x.abs() < 2) | (rows.points.abs() < 2)].loc[
            :, ["comparison_id", "gain", "unit", "unit_from", "points", "headline"]
        ],
        "windows": pd.DataFrame(
            {"unit": unit, "window": width, **step_row(step)}
            for unit in steps
            for width, step in steps[unit].items()
        ),
        "gains-near-significance": z.loc[z.z.between(0.96, 2.96), ["comparison_id", "z"]],
        "pvalues": whole.pvalues.values.loc[lambda one: one.exact, ["pvalue_id", "p"]],
        "domains": whole.shifts[["paper_id", "in_set", "out_set", "in_gain", "out_gain"]],
        "significant-wins": claims[[*about, "p_high", "test", "sigma", "estimate", "has_runs"]],
    }
    UNITS.mkdir(exist_ok=True)
    for name, table in units.items():
        table.to_csv(UNITS / f"{name}.csv.xz", index=False, float_format="%.6g")


def write_tables(tables):
    """Replace each table of the page, which is known by its first heading."""
    text = (DOCS / "study.md").read_text("utf-8")
    for corner, rows in tables.items():
        table = pd.DataFrame(rows).T.fillna("–").rename_axis(corner).reset_index()
        lines = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
        drawn = "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
        text = re.sub(rf"(?m)^\| {corner} \|.*(?:\n\|.*)*", drawn, text)
        print(drawn, end="\n\n")
    (DOCS / "study.md").write_text(text, "utf-8")


def conference_papers(dataset):
    """The field and year of each paper that a large model has answered on."""
    venues = pd.read_csv(HERE / "interpreter/venues.csv", index_col="paper").venue.str.rsplit(n=1)
    fields = {venue: field for field, names in FIELDS.items() for venue in names.split()}
    papers = pd.DataFrame({"venue": venues.str[0], "field": venues.str[0].map(fields), "year": venues.str[1]})
    answered = dataset.papers.query("status == 'ok' and interpreter != 'builtin'").paper_id
    return papers[papers.index.isin(answered)].dropna().rename_axis("paper_id")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audit", type=Path, help="the audit's folder")
    dataset = sigaudit.load(parser.parse_args().audit)
    papers = conference_papers(dataset)
    members = {"All": papers.index, **{field: papers.index[papers.field == field] for field in FIELDS}}
    members |= papers.groupby("year").groups
    (tables,) = dataset.batches(len(dataset.papers))
    with scratch() as work:
        groups = {name: Group(tables, ids, work / name) for name, ids in members.items()}
    whole = groups["All"]
    rows, claims = narrow_gains(whole), significant_wins(whole.gains)
    steps, top = steps_by_window(rows), whole.headline
    measured = top[top.basis.notna() & ~top.ceiling]
    by_basis = {
        "Only a ceiling known": answers_row(top[top.ceiling]),
        "Noise measured": answers_row(measured),
    }
    del by_basis["Only a ceiling known"]["Noise"]  # none can be
    by_basis |= {
        f"Over {basis}": answers_row(measured[measured.basis == basis])
        for basis in ("items", "runs", "datasets")
    }
    by_basis["Over several"] = answers_row(top[top.basis.str.contains("+", regex=False)])
    write_tables(
        {
            "Headline wins": {name: answers_row(group.headline) for name, group in groups.items()} | by_basis,
            "Papers": {
                f"{name} ({len(members[name]):,})": selection_row(one) for name, one in groups.items()
            },
            "Gains near zero": losses_table(whole, rows),
            "Marked significant": claims_table(claims),
        }
    )
    write_figures(whole, rows, steps)
    write_units(papers, whole, rows, steps, claims)
    tested = {"losses": whole.patterns.narrow_wins.p, "gains": whole.patterns.implied_z.p}
    tested["p-values"] = whole.pvalues.primary.p
    print("Unadjusted", tested, "by Holm", holm(tested), top.missing.value_counts().to_dict(), sep="\n")
    print(
        whole.pvalues.counts, whole.pvalues.power, claims.comparison_id[claims.off_curve].tolist(), sep="\n"
    )


if __name__ == "__main__":
    main()
