import io
import json

import pandas as pd
import pytest

import sigaudit
from sigaudit.analysis.domains.audit import audit_domains
from sigaudit.analysis.domains.options import DomainOptions
from sigaudit.analysis.results import jsonable
from sigaudit.corpus.errors import InputError

SCORES = {"A": (90, 80), "B": (85, 71), "C": (80, 66), "D": (70, 50), "E": (75, 52)}
TABLE = "system,dataset,domain,metric,score,n\n" + "".join(
    f"{name},news,in,accuracy,{inside},2000\n{name},chat,out,accuracy,{outside},500\n"
    for name, (inside, outside) in SCORES.items()
)


def frame(text=TABLE):
    return pd.read_csv(io.StringIO(text))


def fits(table, **options):
    return jsonable(sigaudit.analyse_domains(table, **options).fits)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "scores.csv").write_text(TABLE)
    return tmp_path / "scores.csv"


def test_json_has_the_fits(cli, file):
    (fit,) = json.loads(cli("domains", file, "--json").stdout)["fits"]
    assert (fit["in_dataset"], fit["out_dataset"], fit["metric"]) == ("news", "chat", "accuracy")
    assert fit["ols_slope"] == pytest.approx(1.58)
    last = fit["points"][-1]
    assert (last["system"], last["drop"], last["effective_robustness"]) == ("E", 23, pytest.approx(-3.9))
    assert [fit] == fits(frame())


def test_words_and_figures(cli, file, tmp_path):
    run = cli("domains", file, "--systems", "a", "B", "--out", tmp_path / "figures")
    assert "A beats B on 2 of 2 data sets" in run.stdout
    assert {path.stem for path in (tmp_path / "figures").iterdir()} == {"domains-scores", "domains-gains"}


def test_both_scales_give_the_same_fit():
    shares = frame().assign(score=lambda rows: rows["score"] / 100)
    assert fits(shares) == fits(frame())
    assert "read as out of 1" in sigaudit.analyse_domains(shares).notes[0]
    mixed = frame(TABLE.replace(",80,500", ",0.8,500")).assign(scale=[None, 1] + [None] * 8)
    assert fits(mixed) == fits(frame())


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"metric": "error rate"}, {}),
        ({"metric": "wer"}, {}),
        ({"metric": "regret ↓"}, {}),
        ({"metric": "blorp"}, {"lower_is_better": ["Blorp"]}),
        ({"metric": "blorp", "higher_is_better": False}, {}),
    ],
)
def test_lower_is_better(columns, options):
    (fit,) = fits(frame().assign(score=lambda rows: 100 - rows["score"], **columns), **options)
    assert fit["mean_drop"] == pytest.approx(16.2)
    assert fit["points"][-1]["effective_robustness"] == pytest.approx(-3.9)


def test_an_unknown_metrics_direction_is_said():
    assert "taken as higher-is-better" in sigaudit.analyse_domains(frame().assign(metric="blorp")).notes[0]


def test_repeats_and_lone_systems_are_counted_and_named():
    result = sigaudit.analyse_domains(
        frame(TABLE + "a,News,IN,Accuracy,90,2000\nLone,news,in,accuracy,60,\n")
    )
    assert jsonable(result.fits) == fits(frame())
    assert result.basis.dropped == {"repeated rows": 1, "scores with no partner in the other domain": 1}
    assert "'Lone'" in result.notes[0]


def test_pairs_choose_among_in_domain_sets():
    table = frame(TABLE + "A,wiki:en,in,accuracy,95,\n")
    with pytest.raises(InputError, match=r"'news', 'wiki:en'.*--pair 'news:chat'"):
        fits(table)
    found = fits(table.drop(columns="domain"), pairs=["news:chat", "wiki:en:chat"])
    assert [(fit["in_dataset"], fit["systems"]) for fit in found] == [("news", 5), ("wiki:en", 1)]


def test_a_data_set_in_both_domains_pairs_with_itself():
    table = pd.concat([frame().assign(dataset=name) for name in ("nli", "qa")])
    assert [(fit["in_dataset"], fit["out_dataset"]) for fit in fits(table)] == [("nli", "nli"), ("qa", "qa")]


def test_roles_spreads_and_p_values_are_read():
    table = frame().assign(metric="BLEU", sd=2, runs=4, role=["ours", None] + ["baseline"] * 8)
    result = sigaudit.analyse_domains(table.assign(p=["<.05"] + [None] * 9))
    (gain,) = result.leading_gains.itertuples()
    assert (gain.baseline, gain.in_gain, gain.in_se) == ("B", 5, pytest.approx(2**0.5))
    assert (result.metrics[0].signs.p_reported, result.metrics[0].signs.p_computed) == (1, 3)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            TABLE + "A,news,in,accuracy,91,2000\n",
            (),
            "line 12: 'A' has the accuracy 91 on 'news', but also 90",
        ),
        (TABLE.replace(",80,500", ",0.8,500"), (), "line 3, column 'score': '0.8' may be out of 1"),
        (TABLE.replace(",80,500", ",180,500"), (), "'180' is outside the range of accuracy"),
        (TABLE.replace(",80,500", ",80,0"), (), "column 'n': '0' is below 1"),
        (TABLE.replace("A,chat,out", "A,chat,near"), (), "'near' is not known. Write in or out"),
        (TABLE.replace("A,chat,out", "A,chat,"), (), "says neither in nor out"),
        (TABLE.replace("A,chat", ",chat"), (), "'system': the empty cell names nothing"),
        (TABLE.replace(",out,", ",in,"), (), "no system with a score both in and out"),
        (TABLE.replace("domain", "kind"), (), "no column 'domain'"),
        (TABLE.splitlines()[0], (), "no rows"),
        (TABLE, ("--pair", "news:web"), "They are: 'news', 'chat'"),
        (TABLE, ("--systems", "A", "Z"), "No system is named 'Z'"),
        (TABLE, ("--systems", "A", "a"), "two different systems"),
        (TABLE, ("--margin", "1"), "--systems A B"),
        (TABLE, ("--systems", "A", "B", "--margin", "0"), "positive"),
        (TABLE, ("--lower-is-better", "loss"), "no metric 'loss'"),
    ],
    ids=lambda value: "" if "system," in value else None,
)
def test_faults_are_named(cli, file, text, options, message):
    file.write_text(text)
    run = cli("domains", file, *options)
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr


def test_an_audits_folder_gives_what_the_audit_gives(cli, demo_extraction):
    dataset = sigaudit.load(demo_extraction)
    printed = json.loads(cli("domains", demo_extraction, "--json").stdout)
    assert printed == jsonable(audit_domains(dataset, DomainOptions()))
    fit = next(fit for fit in printed["fits"] if fit["in_dataset"] and fit["out_dataset"])
    wanted = fit["in_dataset"], fit["out_dataset"]
    assert {(one["in_dataset"], one["out_dataset"]) for one in fits(dataset, pairs=[wanted])} == {wanted}
    with pytest.raises(InputError, match="No paper has these pairs"):
        fits(dataset, pairs=[(wanted[0], wanted[0])])


def test_a_negative_seed_is_refused_with_the_cure():
    with pytest.raises(sigaudit.SigauditError, match=r"The seed is -1\. Give a whole number"):
        sigaudit.analyse_domains("scores.csv", seed=-1)


def test_two_systems_of_an_audit_are_compared(demo_extraction):
    dataset = sigaudit.load(demo_extraction)
    gain = (
        audit_domains(dataset, DomainOptions())
        .leading_gains.dropna(subset=["in_dataset", "out_dataset"])
        .iloc[0]
    )
    found = sigaudit.analyse_domains(dataset, systems=(gain["system"], gain["baseline"])).differences
    leads = [lead for one in found if one.paper_id == gain["paper_id"] for lead in one.values["difference"]]
    assert {gain["in_gain"], gain["out_gain"]} <= set(leads)


def test_scores_may_be_typed_with_stars_and_spreads():
    plain = frame().drop(columns="n")
    typed = plain.assign(
        score=[f"{score}* ± 0.5" if score > 70 else f"{score}+/-0.5†" for score in plain["score"]]
    )
    assert fits(typed) == fits(plain.assign(sd=0.5)) != fits(plain)


def test_named_pairs_allow_any_words_for_the_domains():
    table = frame().replace({"domain": {"in": "newswire", "out": "social"}})
    assert fits(table, pairs="news:chat") == fits(frame())
    with pytest.raises(InputError, match=r"'newswire' is not known.*--pair"):
        fits(table)


def test_a_wide_table_is_told_how_to_lie():
    with pytest.raises(InputError, match="Give each score a row"):
        fits(frame("system,news,chat\nA,91,80\n"))


def test_identical_gains_raise_no_warning(cli, tmp_path):
    rows = [
        f"p{paper},{role},{role},{domain},{domain},accuracy,{score},1000"
        for paper in range(3)
        for role in ("ours", "base")
        for domain, score in (("in", 80), ("out", 70))
    ]
    path = tmp_path / "scores.csv"
    path.write_text("\n".join(["paper_id,system,role,dataset,domain,metric,score,n", *rows]))
    run = cli("domains", path, "--json")
    assert (run.returncode, run.stderr) == (0, "")
    assert '"i2": 0.0' in run.stdout


def test_too_many_pairs_are_refused(cli, tmp_path):
    rows = [
        f"{role}{number},{role},{domain},{domain},accuracy,50"
        for number in range(710)
        for role in ("ours", "base")
        for domain in ("in", "out")
    ]
    (path := tmp_path / "s.csv").write_text("\n".join(["system,role,dataset,domain,metric,score", *rows]))
    assert "504,100 pairs of an own system and a baseline, over the limit" in cli("domains", path).stderr
