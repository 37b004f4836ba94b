from importlib.resources import files

import pytest

from sigaudit.extract.claims.language.patterns import patterns

FILES = sorted(
    path.name.removesuffix(".toml")
    for path in (files("sigaudit.extract.claims.language") / "wording").iterdir()
    if path.name != "words.toml"
)


@pytest.mark.parametrize("name", FILES)
def test_every_cue_compiles_and_its_gate_can_open(name):
    assert patterns(name)
    for key, cue in patterns(name).items():
        assert cue.pattern.search("zzz qqq") is None, key
        assert all(fragment == fragment.lower() for fragment in cue.gate), key
