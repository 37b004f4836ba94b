"""Logs laid out as lm-evaluation-harness 0.4.13 and Inspect 0.3.298 write them."""

import gzip
import json
from pathlib import Path

import pytest

from sigaudit import SigauditError, compare_systems
from sigaudit.inputs.outputs import log_formats

OLD = [1.0] * 15 + [0.0] * 25
NEW = [1.0] * 24 + [0.0] * 16  # 9 wins and no loss
P = pytest.approx(2 / 2**9)
DATE = "2025-03-01T10-20-30.123456"
DEFLATE, ZSTANDARD = 8, 93


def lines(samples):
    return "".join(json.dumps(sample, ensure_ascii=False) + "\n" for sample in samples)


def samples_of(*, filter="none", **metrics):
    return [
        {
            "doc_id": number,
            "doc": {"question": "Two\u2028lines?", "id": "x"},
            "target": "0",
            "filtered_resps": [["-0.2", "False"]],
            "filter": filter,
            "metrics": list(metrics),
            "doc_hash": f"hash{number}",
            **dict(zip(metrics, values, strict=True)),
        }
        for number, values in enumerate(zip(*metrics.values(), strict=True))
    ]


@pytest.fixture
def harness(write):
    def save(model, samples, task="arc_easy", date=DATE):
        folder = f"out/{model.replace('/', '__')}"
        write(f"{folder}/results_{date}.json", json.dumps({"results": {}, "model_name": model}))
        return write(f"{folder}/samples_{task}_{date}.jsonl", lines(samples))

    return save


def scores(result):
    return dict(zip(result.systems["system"], result.systems["score"], strict=True))


def test_bare_json_lines_are_joined_on_doc_id(write):
    old, new = ([{"doc_id": i, "acc": value} for i, value in enumerate(each)] for each in (OLD, NEW))
    result = compare_systems([write("old.jsonl", lines(old)), write("new.jsonl", lines(new[::-1]))])
    assert (result.test, result.pairs["p"].item()) == ("mcnemar", P)


def test_the_harness_by_its_files_its_folders_or_its_output_path(harness, cli):
    old = harness("org/old", samples_of(acc=OLD, acc_norm=NEW))
    new = harness("org/new", samples_of(acc=NEW, acc_norm=NEW)[::-1] * 2)
    for source in ([old, new], ["out/org__old", "out/org__new"], "out", sorted(Path().glob("out/*/*"))):
        result = compare_systems(source)
        assert (scores(result), result.pairs["p"].item()) == ({"org/new": 60, "org/old": 37.5}, P)
    assert result.warnings == ("The score is acc (--metric can choose acc_norm) for arc_easy.",)
    assert json.loads(cli("compare", "out", "--metric", "acc_norm", "--json").stdout)["pairs"][0]["p"] == 1
    assert "share only acc; acc_norm" in cli("compare", "out", "--metric", "f1").stderr


def test_renamed_compressed_and_older_harness_logs(write):
    older = [
        {key: one[key] for key in one if key not in ("metrics", "filter")} for one in samples_of(acc=OLD)
    ]
    Path("new.jsonl.gz").write_bytes(gzip.compress(lines(samples_of(acc=NEW)).encode()))
    assert scores(compare_systems([write("old.jsonl", lines(older)), "new.jsonl.gz"])) == {
        "new": 60,
        "old": 37.5,
    }


def test_each_filter_is_a_score_of_its_own(harness):
    for model, strict in (("old", OLD), ("new", NEW)):
        harness(
            model, samples_of(filter="strict", exact_match=strict) + samples_of(filter="lax", exact_match=NEW)
        )
    result = compare_systems("out")
    assert (result.items, result.pairs["p"].item()) == (40, P)
    for metric in ("exact_match,lax", "lax"):
        assert compare_systems("out", metric=metric).pairs["p"].item() == 1


def test_metrics_of_a_whole_corpus_and_likelihoods_are_not_the_default(harness):
    for model, right in (("old", OLD), ("new", NEW)):
        harness(model, samples_of(bleu=[["a", "b"]] * 40, perplexity=[-1.5] * 40, acc=list(map(bool, right))))
    assert compare_systems("out").pairs["p"].item() == P


def test_tasks_are_test_sets_and_what_one_model_lacks_is_left_out(harness):
    for task in ("first", "second", "third"):
        harness("old", samples_of(acc=OLD), task)
    harness("new", samples_of(acc=NEW), "first")
    harness("new", samples_of(acc=NEW)[:30], "second")
    result = compare_systems("out")
    assert (result.pairs["test_set"].tolist(), result.items) == (["first", "second"], 70)
    for note in ("Left out 10 items of second", "'new' has no log of third"):
        assert note in " ".join(result.warnings)


def test_the_latest_log_counts_unless_there_is_only_one_model(harness):
    harness("a", samples_of(acc=OLD))
    harness("a", samples_of(acc=NEW), date="2025-04-01T00-00-00")
    assert scores(compare_systems("out")) == {"a (2)": 60, "a (1)": 37.5}
    harness("b", samples_of(acc=OLD))
    result = compare_systems("out")
    assert scores(result) == {"a": 60, "b": 37.5}
    assert "left out for the later" in result.warnings[0]


def test_other_questions_under_the_same_ids_are_pointed_out(harness):
    harness("old", samples_of(acc=OLD))
    harness("new", [{**one, "doc_id": 39 - one["doc_id"]} for one in samples_of(acc=NEW)])
    assert "For 40 ids of arc_easy, the question or its answer differs" in compare_systems("out").warnings[0]


def test_what_is_no_usable_harness_log_is_named(harness, write):
    old, new = (harness(model, samples_of(acc=OLD)) for model in ("old", "new"))
    table = write("t.csv", "id,acc\n1,1\n2,0\n")
    for source, options, message in [
        (list(Path().glob("out/*/results*")), {}, "--log_samples"),
        (old, {}, "two models, but there is only 'old'"),
        ([old, table], {}, "t.csv is no log"),
        ([old, new], {"reference": table, "metric": "accuracy"}, "Leave out --reference"),
        ([old, write("cut.jsonl", lines(samples_of(acc=NEW))[:-20])], {}, "line 40 is not whole JSON"),
        (
            [old, write("two.jsonl", lines(samples_of(acc=NEW) + samples_of(acc=OLD)))],
            {},
            "15 has two values",
        ),
    ]:
        with pytest.raises(SigauditError, match=message):
            compare_systems(source, **options)


@pytest.fixture
def inspect(write):
    def save(model, *epochs, packing=ZSTANDARD, status="success"):
        header = {"version": 2, "status": status, "eval": {"task": "toy", "model": model, "created": "2025"}}
        samples = [
            {
                "id": i,
                "epoch": epoch,
                "target": "A",
                "scores": {} if value is None else {"match": {"value": value}},
            }
            for epoch, values in enumerate(epochs, start=1)
            for i, value in sorted(enumerate(values), reverse=model == "new")
        ]
        if packing is None:
            return write(f"logs/{model}.json", json.dumps({**header, "samples": samples}))
        with log_formats.ZipFile(path := write(f"logs/{model}.eval", ""), "w", packing) as archive:
            archive.writestr("_journal/start.json", "{}")
            if status != "started":
                archive.writestr("summaries.json", json.dumps(samples))
                archive.writestr("header.json", json.dumps(header))
        return path

    return save


def graded(values, right="C", wrong="I"):
    return [right if value else wrong for value in values]


@pytest.mark.parametrize("packing", [None, DEFLATE, ZSTANDARD])
def test_inspect_in_each_format(inspect, write, packing):
    inspect("old", graded(OLD), packing=packing)
    inspect("new", graded(NEW, wrong="N"), packing=packing)
    inspect("killed", graded(NEW), packing=packing, status="started")
    inspect("failed", graded(NEW), packing=packing, status="error")
    write("logs/logs.json", "{}")
    result = compare_systems("logs")
    assert (scores(result), result.pairs["p"].item()) == ({"new": 60, "old": 37.5}, P)
    assert sum("did not finish" in note for note in result.warnings) == 2


@pytest.mark.parametrize(
    "values", [(True, False), ("yes", "No"), (1, 0.0), ("1", "0"), ({"a": "C"}, {"a": 0})]
)
def test_inspects_kinds_of_value(inspect, values):
    logs = inspect("old", graded(OLD, *values)), inspect("new", graded(NEW, *values))
    assert compare_systems(logs).pairs["p"].item() == P


def test_epochs_are_averaged_and_unscored_samples_left_out(inspect):
    inspect("old", ["C", "P", None, "C"], ["I", "P", None, "C"])
    inspect("new", ["C", "C", "C", float("nan")])
    result = compare_systems("logs", test="z")
    assert (result.items, scores(result)) == (2, {"new": 1, "old": 0.5})
    assert result.warnings[0].startswith("Left out 2 items of toy")


@pytest.mark.parametrize("packing", [None, ZSTANDARD])
def test_an_inspect_log_that_is_cut_off_or_too_large_is_named(inspect, monkeypatch, packing):
    old, new = (Path(inspect(model, graded(OLD), packing=packing)) for model in ("old", "new"))
    new.write_bytes(new.read_bytes()[:200])
    with pytest.raises(SigauditError, match=f"{new.name} cannot be read"):
        compare_systems([old, new])
    monkeypatch.setattr(log_formats, "MAX_JSON_BYTES", 1000)
    with pytest.raises(SigauditError, match=f"{old.name} holds JSON over the limit"):
        compare_systems([old, new])
