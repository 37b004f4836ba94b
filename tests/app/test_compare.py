import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from sigaudit import SigauditError, compare_systems
from support.systems import correctness


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return name

    return save


def translations(seed, noise):
    words = np.random.default_rng(0).integers(50, size=(200, 12))
    rng = np.random.default_rng(seed)
    return "".join(
        " ".join(map(str, row)) + "\n" for row in np.where(rng.random(words.shape) < noise, 99, words)
    )


def test_json_has_pairs_and_a_curve(cli, write):
    result = json.loads(
        cli("compare", write("scores.csv", correctness().to_csv(index=False)), "--json").stdout
    )
    assert (result["test"], len(result["pairs"])) == ("mcnemar", 28)
    assert {"a", "b", "gain", "p", "low", "high", "se", "se_unpaired"} <= result["pairs"][0].keys()
    assert result["curve"]["low"] < result["curve"]["sigma"] < result["curve"]["high"]


def test_two_systems_have_no_curve(cli, write):
    path = write("scores.csv", correctness(2).to_csv(index=False))
    assert json.loads(cli("compare", path, "--json").stdout)["curve"] is None
    assert "at least 4 systems" in " ".join(cli("compare", path).stdout.split())


def test_words_and_figures(cli, write, tmp_path):
    table = correctness(9).rename(columns={"s0": "[red]"})
    groups = write("groups.csv", "system,group\ns1,lab\ns2,lab\ns3,\ns4,\n")
    run = cli(
        "compare",
        write("s.csv", table.to_csv(index=False)),
        "--groups",
        groups,
        "--correction",
        "holm",
        "--out",
        "f",
    )
    for words in ("[red]", "neighbours in the ranking", "Adjusted p", "σ is", "Same-group pairs (1)"):
        assert words in " ".join(run.stdout.split())
    assert {"compare-null-cdf.svg", "compare-gains.csv"} <= {path.name for path in (tmp_path / "f").iterdir()}


def test_control_characters_in_names_leave_the_figure_valid(cli, write):
    cli("compare", write("s.csv", "a\x01--b,c\x08\uffffd\n1,0\n1,1\n0,0\n"), "--out", "f")
    assert ElementTree.parse("f/compare-gains.svg").getroot().tag.endswith("svg")


def test_every_layout_gives_the_same_pairs(write):
    wide = correctness(3, 60, step=0.2)
    long = wide.melt("item", var_name="Model", value_name="Score")
    systems = list(wide.columns[1:])
    layouts = [
        long.sample(frac=1, random_state=0),
        long.drop(columns="item"),
        write(
            "shuffled.csv",
            long.sample(frac=1, random_state=1)
            .set_axis(["puzzle", "system", "f"], axis=1)
            .to_csv(index=False),
        ),
        wide.assign(item="the same text").rename(columns={"item": "text"}),
        wide.drop(columns="item").assign(domain="news"),
        wide.rename(columns={"item": "puzzle"}),
        wide.assign(item=range(60)).rename(columns={"item": "number"}),
        wide.astype(dict.fromkeys(systems, bool)),
        write("indexed.csv", wide.drop(columns="item").to_csv()),
        write(
            "excel.csv",
            "\ufeffMy results\r\n\r\n"
            + wide.astype(dict.fromkeys(systems, float)).to_csv(sep=";", decimal=",", index=False),
        ),
        [write(f"{name}.txt", "\n".join(map(str, wide[name]))) for name in systems],
        [
            write(
                f"{name}/scores.csv", wide.sample(frac=1, random_state=i)[["item", name]].to_csv(index=False)
            )
            for i, name in enumerate(systems)
        ],
    ]
    for layout in layouts:
        pd.testing.assert_frame_equal(compare_systems(layout).pairs, compare_systems(wide).pairs)


def test_runs_in_a_long_table(cli, write):
    long = correctness(6).melt("item", value_name="score")
    number = long.pop("variable").str[1].astype(int)
    path = write(
        "runs.csv",
        long.assign(system=np.where(number < 3, "old", "new"), seed=number % 3).to_csv(index=False),
    )
    assert compare_systems(path).systems["runs"].tolist() == [3, 3]
    assert "From runs" in cli("compare", path).stdout
    assert "cannot allow for several runs" in cli("compare", path, "--test", "mcnemar").stderr


def test_twenty_repeats_vanish_under_bonferroni_and_the_tool_says_so(cli, write):
    split = "new,old\n" + "1,0\n" * 250 + "0,1\n" * 200 + "0,0\n" * 1300
    paths = [write(f"split{index}.csv", split) for index in range(20)]
    result = compare_systems(paths, correction="bonferroni")
    assert result.pairs["p"].round(3).tolist() == [0.021] * 20
    assert (result.pairs["p_adjusted"] > 0.05).all()
    assert result.across_test_sets.loc[0, ["wins", "p"]].tolist() == pytest.approx([20, 2**-19])
    assert "destroys power" in " ".join(cli("compare", *paths, "--correction", "bonferroni").stdout.split())


@pytest.mark.parametrize("test", ["bootstrap", "randomization", "z"])
@pytest.mark.parametrize("metric", ["bleu", "chrf"])
def test_case_27_on_outputs(write, metric, test):
    files = [
        write(f"{name}.txt", translations(seed, noise))
        for name, seed, noise in (("a", 1, 0.2), ("copy", 1, 0.2), ("bad", 2, 0.3))
    ]
    gold = write("gold.txt", translations(0, 0).replace("\n", "\r\n"))
    pairs = compare_systems(files, reference=gold, metric=metric, test=test, resamples=500).pairs.set_index(
        ["a", "b"]
    )
    assert pairs.loc[("a", "copy"), "p"] == 1
    assert pairs.loc[("a", "bad"), "p"] < 0.01


def test_labels_in_files_or_columns_with_clusters(write):
    rng = np.random.default_rng(0)
    gold = rng.choice(list("xyz"), 90)
    table = pd.DataFrame(
        {
            name: np.where(rng.random(90) < noise, "x", gold)
            for name, noise in (("gold", 0), ("a", 0.2), ("b", 0.4))
        }
    )
    table["doc_id"] = np.arange(90) // 3
    gold, a, b, documents = (write(f"{name}.txt", "\n".join(map(str, table[name]))) for name in table)
    expected = compare_systems(table, reference="gold", metric="f1", cluster="doc_id")
    assert expected.clusters == 30
    for cluster in (documents, write("segments.csv", table.to_csv(index=False))):
        pd.testing.assert_frame_equal(
            compare_systems([a, b], reference=gold, metric="f1", cluster=cluster).pairs, expected.pairs
        )


def test_a_folder_stands_for_its_files(write):
    for name, noise in (("gold", 0), ("a", 0.2), ("b", 0.3), (".hidden", 1)):
        write(f"outputs/{name}.txt", translations(1, noise))
    result = compare_systems("outputs", reference="outputs/gold.txt", metric="bleu", test="z")
    assert result.systems["system"].tolist() == ["a", "b"]
    with pytest.raises(SigauditError, match="add --reference"):
        compare_systems("outputs")


def test_the_seed_fixes_the_result():
    first, again, other = (
        compare_systems(correctness(3), test="bootstrap", resamples=300, seed=seed).pairs
        for seed in (1, 1, 2)
    )
    assert first.equals(again)
    assert not first.equals(other)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item,a,b\n1,1,0\n2,1,oops\n3,0,1\n", "s.csv, line 3, column 'b': 'oops'"),
        ("item,a,b\n1,1,oops\n2,1,1\n3,0,1\n", "s.csv, line 2, column 'b': 'oops'"),
        ("a,b\noops,1\n0.5,1\n0.25,1\n", "s.csv, line 2, column 'a': 'oops'"),
        ("item,a,b\n1,1,0\n2,,1\n3,0,1\n", "s.csv, line 3, column 'a': the empty cell"),
        ("item,a,b\n1,1,0\n2,1,1\n3,0\n", "s.csv, line 4, column 'b': the empty cell"),
        ("item,a,b\n1,1,0\n2,inf,1\n", "s.csv, line 3, column 'a'"),
        ("item,a,b\n1,1,0\n1,0,1\n", "s.csv, line 3: item '1' appears again"),
        (
            "system,item,score\na,x,1\na,y,0\nb,x,1\n",
            "s.csv, line 3: item 'y' is scored for 'a' but missing for 'b'",
        ),
        ("system,item,score\na,x,1\na,y,0\nb,x,1\nb,y,1\nb,z,1\n", "s.csv, line 6: item 'z'"),
        ("item,a\n1,1\n2,0\n", "at least two systems"),
        ("item,a,b\n", "no rows"),
        ("0.5\n0.25\n\n0.75\n", "s.csv, line 3 is empty"),
        ("item,a,b\n1,0,1\n", "fewer than two items"),
        ("item,label,a,b\n1,0,0,1\n2,1,1,1\n", "--reference label --metric accuracy"),
    ],
)
def test_bad_tables(cli, write, text, message):
    run = cli("compare", write("s.csv", text))
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr


@pytest.mark.parametrize(
    ("output", "metric", "message"),
    [
        ("x\ny\n", "bleu", r"b.txt has 2 items.*has 3.*line 3"),
        ("x\ny\nz\nw\n", "chrf", "b.txt, line 4 has no partner"),
        ("x\n\nz\n", "accuracy", "b.txt, line 2 is empty"),
        ("", "bleu", "b.txt is empty"),
    ],
)
def test_bad_outputs(write, output, metric, message):
    files = [write("a.txt", "x\ny\nz\n"), write("b.txt", output)]
    with pytest.raises(SigauditError, match=message):
        compare_systems(files, reference=write("gold.txt", "x\ny\nz\n"), metric=metric)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"test": "wilcoxon"}, "Choose from bootstrap"),
        ({"correction": "sidak"}, "Choose from holm"),
        ({"baseline": "s9"}, "The systems are: s0, s1"),
        ({"metric": "bleu"}, "--reference"),
        ({"cluster": "doc"}, "no column 'doc'"),
        ({"resamples": 5}, "resamples is 5"),
        ({"groups": pd.DataFrame({"system": ["x"], "group": ["y"]})}, "names none of the systems"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(SigauditError, match=message):
        compare_systems(correctness(2, 30), **options)
