"""Train the model of roles and table designs, and score it by cross-validation by paper.

The set-aside papers are never opened. Needs the `train` extra.
"""

import argparse
import json
import pickle
import zlib
from collections import defaultdict
from dataclasses import asdict, replace
from multiprocessing import Pool
from pathlib import Path

import lightgbm
import numpy as np
from meaning import Tally, score_contests
from roles.examples import Example, read_lines, weak_cases, without_body, without_tags
from scipy import sparse

from sigaudit.corpus.derived.comparisons import comparisons
from sigaudit.corpus.errors import UnreadablePaper
from sigaudit.extract.claims.roles.assign import assign_roles
from sigaudit.extract.claims.roles.forest import Forest
from sigaudit.extract.claims.scores.pipeline import read_scores
from sigaudit.extract.formats import read_document
from sigaudit.extract.settings import ExtractSettings

ROOT = Path(__file__).parents[1]
FOLDS = 5
WEAK_WEIGHT, RECENT_WEIGHT = 0.2, 2.5  # recent papers are the most like users' own
FEWEST_PAPERS = 8  # in which a feature must occur, so that none stands for one paper's wording
# Each stage's classes, rounds, depth, and fewest cases in a leaf.
STAGES = {
    "label": (3, 160, 5, 40),
    "paper": (1, 120, 2, 30),
    "design": (4, 140, 3, 25),
    "role": (3, 90, 4, 60),
    "cut": (1, 200, 4, 20),
    "headline": (1, 80, 2, 40),
    "pair": (1, 130, 3, 300),
}
RISING = {
    "contest",
    "proposes",
    "all roles right",
    "least sure",
    "least sure own",
    "all blocks right",
    "says ours",
}
RISING |= {"surest own", "surest rival", "own, most", "spread of own"}


class Cases:
    """One stage's cases. A paper is (its id, its weight, a group of cases for each table)."""

    def __init__(self, stage, papers):
        self.stage = stage
        seen = defaultdict(set)
        for paper, _, groups in papers:
            for name in {name for group in groups for case, _ in group for name in case if case[name]}:
                seen[name].add(paper)
        self.names = sorted(name for name in seen if len(seen[name]) >= FEWEST_PAPERS)
        columns = {name: at for at, name in enumerate(self.names)}
        indices, values, ends, rows = [], [], [0], []
        for paper, weight, groups in papers:
            for group in groups:
                # A large table, or a paper with many, counts for more, but not in proportion.
                share = weight / (len(group) * len(groups)) ** 0.5
                for case, answer in group:
                    known = [name for name in case if name in columns and case[name]]
                    indices += map(columns.get, known)
                    values += map(case.get, known)
                    ends.append(len(values))
                    rows.append((fold_of(paper), share, answer))
        self.matrix = sparse.csr_matrix((np.array(values, float), indices, ends), (len(rows), len(columns)))
        self.folds, self.weights, self.answers = map(np.array, zip(*rows, strict=True))

    def fit(self, without=None):
        classes, rounds, depth, least = STAGES[self.stage]
        settings = {
            **({"objective": "multiclass", "num_class": classes} if classes > 1 else {"objective": "binary"}),
            **{"max_depth": depth, "num_leaves": min(2**depth, 20), "min_data_in_leaf": least},
            **{
                "learning_rate": 0.1 if self.stage == "label" else 0.05,
                "feature_fraction": 0.35,
                "lambda_l2": 5,
            },
            **{"seed": 1, "deterministic": True, "force_col_wise": True, "verbose": -1, "max_bin": 63},
        }
        if classes == 1:
            settings["monotone_constraints"] = [int(name in RISING) for name in self.names]
        kept = self.folds != without
        weights = self.weights[kept] / self.weights[kept].mean()
        booster = lightgbm.train(
            settings, lightgbm.Dataset(self.matrix[kept], self.answers[kept], weight=weights), rounds
        )
        stored = _stored(booster.dump_model(), self.names, classes, depth)
        sample = self.matrix[:200]
        ours = Forest(stored).predict([dict(zip(self.names, row, strict=True)) for row in sample.toarray()])
        assert np.abs(ours[:, -1] - booster.predict(sample).reshape(len(ours), -1)[:, -1]).mean() < 0.005
        return stored


def _stored(dump, names, classes, depth):
    nodes, roots, used = [], [], {}

    def add(node):
        at = len(nodes)
        nodes.append([0, 0, at, at, round(node.get("leaf_value", node.get("internal_value")), 4)])
        if "split_feature" in node:
            feature = used.setdefault(names[node["split_feature"]], len(used))
            threshold = (
                float(f"{node['threshold']:.6g}")
                if abs(node["threshold"]) > 1e-30
                else np.sign(node["threshold"]) * 1e-9
            )
            nodes[at][:4] = feature, threshold, add(node["left_child"]), add(node["right_child"])
        return at

    roots = [add(tree["tree_structure"]) for tree in dump["tree_info"]]
    parts = dict(
        zip(("feature", "threshold", "left", "right", "value"), zip(*nodes, strict=True), strict=True)
    )
    return {"features": list(used), "classes": classes, "depth": depth, "roots": roots, **parts}


def fold_of(paper):
    return zlib.crc32(paper.encode()) % FOLDS


def document_of(path, cache):
    kept = cache / f"{path.stem}.pkl"
    if not kept.exists():
        kept.write_bytes(pickle.dumps(read_document(path)))
    return pickle.loads(kept.read_bytes())


def weak_paper(path, cache, leaderboard):
    try:
        return path.stem, WEAK_WEIGHT, list(weak_cases(document_of(path, cache), leaderboard))
    except UnreadablePaper:
        return path.stem, WEAK_WEIGHT, []


def cross_validate(examples, misses):
    tally = Tally()
    for example in (each for each in examples if each.gold):
        tables, scores = read_scores(example.document, example.paper, ExtractSettings(), example.models)
        found = {
            "papers": [True],
            "tables": map(asdict, tables),
            "comparisons": map(asdict, comparisons(scores)),
        }
        data = {name: {example.paper: list(rows)} for name, rows in found.items()}
        score_contests(tally, data, example.gold)
        data["comparisons"][example.paper] = [
            c for c in data["comparisons"][example.paper] if (c["confidence"] or 0) > 0.9
        ]
        score_contests(confident := Tally(), data, example.gold)
        tally.outcomes["precision_over_0.9"] |= confident.outcomes["pair_precision"]
    if misses:
        print(*("\t".join(miss) for miss in sorted(tally.misses)), sep="\n")
    for name in sorted(tally.outcomes):
        print(f"{name:22} {tally.share(name):6.3f}  of {len(tally.outcomes[name])} papers")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the folder with recent/, labelled/, venues/ and arxiv-latex/"
    )
    parser.add_argument("tex", type=Path, help="the unpacked LaTeX papers")
    parser.add_argument("cache", type=Path, help="a folder in which to keep the papers as read")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    options.cache.mkdir(exist_ok=True)
    paths = {path.stem: path for path in (*options.tex.glob("*.tex"), *options.data.rglob("*.pdf"))}
    labels, gold = (
        read_lines(ROOT / "benchmarks/roles/labels.jsonl"),
        read_lines(options.data / "recent/contests.jsonl"),
    )
    boards = read_lines(options.data / "arxiv-latex/leaderboards.jsonl")
    with Pool() as pool:
        weak = pool.starmap(
            weak_paper,
            [(paths[name], options.cache, boards[name]) for name in boards if name not in labels],
            16,
        )
    by_fold = [{} for _ in range(FOLDS)]
    examples = [
        Example(
            name,
            document_of(paths[name], options.cache),
            labels.get(name, {}),
            gold.get(name),
            by_fold[fold_of(name)],
        )
        for name in labels | gold
    ]
    for example in examples:
        example.weight = RECENT_WEIGHT if example.gold else 1
    variants = [
        replace(example, document=change(example.document), weight=example.weight * share)
        for change, share in ((without_tags, 0.5), (without_body, 0.3))
        for example in examples
    ]
    usable, shipped = [example for example in examples + variants if example.stages.tables], {}
    for stage in STAGES:
        if stage == "pair":
            for example in usable:
                assign_roles(example.stages)
        papers = [(example.paper, example.weight, example.cases(stage)) for example in usable]
        cases = Cases(stage, papers + weak * (stage == "label"))
        for fold, models in enumerate(by_fold):
            models[stage] = Forest(cases.fit(without=fold))
        shipped[stage] = cases.fit()
        right = [
            np.mean(
                by_fold[fold_of(paper)][stage].predict([case for case, _ in group]).argmax(axis=1)
                == [answer for _, answer in group]
            )
            for paper, _, groups in papers
            for group in groups
        ]
        print(f"{stage}: {len(cases.answers):,} cases, {np.mean(right):.3f} right by table", flush=True)
    (ROOT / "extract/claims/roles/model.json").write_text(
        json.dumps(shipped, separators=(",", ":"), ensure_ascii=False), "utf-8"
    )
    cross_validate(examples, options.misses)


if __name__ == "__main__":
    main()
