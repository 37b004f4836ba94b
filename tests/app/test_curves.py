import json

import numpy as np
import pytest

from support.gains import reported_claims


@pytest.fixture
def table():
    return reported_claims(np.random.default_rng(0), 40, "rounded", spread=0.05).assign(
        dataset="Widgets", metric="BLEU"
    )


def test_json_words_and_figure(cli, table, tmp_path):
    table.loc[40] = [0.05, "<.001", "Widgets", "BLEU"]
    table.to_csv(tmp_path / "claims.csv", index=False)
    result = json.loads(cli("curves", tmp_path / "claims.csv", "--json").stdout)
    assert result["curves"][0]["sigma"]["value"] == pytest.approx(0.45, rel=0.04)
    assert [claim["claim_id"] for claim in result["off_curve"]] == ["line 42"]
    assert "line 42" in cli("curves", tmp_path / "claims.csv", "--out", tmp_path).stdout
    assert (tmp_path / "curves-null-cdfs.svg").exists()


def test_a_spreadsheets_copy_gives_the_same_curve(cli, table, tmp_path):
    table.to_csv(tmp_path / "clean.csv", index=False)
    saved = table.astype({"p": float}).rename(columns={"gain": "Gain ", "p": "P-value"})
    saved.to_csv(tmp_path / "saved.csv", index=False, sep=";", decimal=",", encoding="utf-16")
    clean, copy = (cli("curves", tmp_path / name, "--json").stdout for name in ("clean.csv", "saved.csv"))
    assert json.loads(copy)["curves"] == json.loads(clean)["curves"] != []


def test_an_audits_folder(cli, demo_extraction):
    assert json.loads(cli("curves", demo_extraction, "--json").stdout)["curves"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gain,p\n1,.2\n2,1.3\n", "line 3, column 'p': '1.3' is not between 0 and 1"),
        ("gain,p\n1,small\n", "line 2, column 'p': 'small'"),
        ("gain,p\n1,.2\nbig,.1\n", "line 3, column 'gain': 'big'"),
        ("gain,p,sides\n1,.2,3\n", "'3' is not 1 or 2"),
        ("gain,p,same_group\n1,.2,perhaps\n", "'perhaps' is neither yes nor no"),
        ("delta,p\n1,.2\n", "no column 'gain'"),
    ],
)
def test_bad_tables(cli, tmp_path, text, message):
    (tmp_path / "claims.csv").write_text(text)
    run = cli("curves", tmp_path / "claims.csv")
    assert run.returncode == 2
    assert message in run.stderr


def test_a_table_with_no_rows_says_how_many_are_needed(cli, tmp_path):
    (tmp_path / "claims.csv").write_text("gain,p\n")
    assert "at least 5" in " ".join(cli("curves", tmp_path / "claims.csv").stdout.split())


def test_a_folder_of_papers_is_told_to_extract_them(cli, tmp_path):
    (tmp_path / "paper.pdf").touch()
    assert f"extract {tmp_path} --out DIR" in cli("curves", tmp_path).stderr
