"""Each public function's docstring names its parameters, and has an example that gives what it shows."""

import doctest
import inspect
import re
import shutil
from dataclasses import fields

import pytest

import sigaudit
from sigaudit.api.extract import ExtractionOptions
from sigaudit.run.options import RunOptions


@pytest.mark.parametrize("name", sigaudit.__all__)
def test_the_example_runs(name, demo_audit, tmp_path, monkeypatch):
    shutil.copytree(demo_audit, tmp_path / "sigaudit-demo")
    monkeypatch.chdir(tmp_path)
    public = {"sigaudit": sigaudit, name: getattr(sigaudit, name)}
    examples = doctest.DocTestParser().get_doctest(inspect.getdoc(public[name]), public, name, None, None)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("name", [name for name in sigaudit.__all__ if name.islower()])
def test_every_parameter_is_explained(name):
    function = getattr(sigaudit, name)
    words = set(re.findall(r"\w+", function.__doc__.partition(">>>")[0]))
    assert set(inspect.signature(function).parameters) <= words


def test_every_option_of_a_run_is_typed_and_explained():
    names = {option.name for option in fields(RunOptions)}
    assert names == {"seed", *ExtractionOptions.__annotations__}
    assert names <= set(re.findall(r"\w+", sigaudit.extract_papers.__doc__))
