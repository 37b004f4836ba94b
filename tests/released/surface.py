"""Everything that a user's program can rely on, as lists of one-line facts.

To record a release, run this file with that release installed, and save what it prints beside it.
It uses nothing but the public surface, so it runs against any release.
"""

import inspect
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import chdir, contextmanager
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

import httpx
import numpy as np
import pandas as pd
import pyarrow.parquet as parquet
from typer.main import get_command
from typer.testing import CliRunner

import sigaudit
from sigaudit.cli import app

# Their keys or columns are data, such as the reasons for dropping rows or a paper's own headings.
DATA = {"dropped", "cells", "versions", "languages"}
TABLE_CALLS = {
    "compare": ["scores.csv", "--groups", "groups.csv", "--correction", "holm", "--resamples", "200"],
    "curves": ["claims.csv"],
    "pvalues": ["claims.csv", "--by", "metric"],
    "domains": ["domains.csv", "--systems", "s0", "s1", "--margin", "1"],
}


def surface(demo, scratch):
    """The facts by section. `demo` is the folder that `sigaudit demo` wrote, and is left as it is."""
    shutil.copytree(demo, scratch / "demo")
    with chdir(scratch):
        write_inputs()
        found = {
            "functions": [fact for name in sigaudit.__all__ for fact in call(name, getattr(sigaudit, name))],
            "commands": list(commands()),
            "returned": [fact for name, value in returned().items() for fact in attributes(name, value)],
            "json": list(printed()),
            "review": list(review()),
            "files": list(files(Path("demo"))),
        }
    return {section: sorted(set(facts)) for section, facts in found.items()}


def write_inputs():
    rng = np.random.default_rng(0)
    systems = [f"s{number}" for number in range(8)]
    right = rng.random((300, 8)) < np.linspace(0.6, 0.8, 8)
    pd.DataFrame(right.astype(int), columns=systems).to_csv("scores.csv", index=False)
    pd.DataFrame({"system": systems, "group": [*"aabbccdd"]}).to_csv("groups.csv", index=False)
    z = np.abs(rng.normal(1.5, 1, 600))
    p = [round(sigaudit.mcnemar_test(5000 + int(50 * one), 5000 - int(50 * one)).p, 4) for one in z]
    claims = {"paper_id": np.arange(600) // 3, "metric": "BLEU", "gain": (z * 0.4).round(2), "p": p}
    pd.DataFrame(claims).to_csv("claims.csv", index=False)
    scores = [
        (system, dataset, "out" if drop else "in", "accuracy", round(90 - drop - rng.random() * 9, 1), 2000)
        for system in systems
        for drop, dataset in enumerate(["news", "web", "mail", "chat", "law", "wiki"])
    ]
    columns = ["system", "dataset", "domain", "metric", "score", "n"]
    pd.DataFrame(scores, columns=columns).to_csv("domains.csv", index=False)


def call(name, function):
    yield name
    if inspect.isclass(function):
        return
    parameters = inspect.signature(function).parameters.values()
    required = [one.name for one in parameters if one.default is one.empty and "VAR" not in one.kind.name]
    yield f"{name} requires only ({', '.join(required)})"
    for position, one in enumerate(parameters):
        if one.kind in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD, one.VAR_POSITIONAL):
            yield f"{name} takes {one.name} at position {position}"
        if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY):
            yield f"{name} takes {one.name} by keyword"
        if one.kind == one.VAR_KEYWORD:
            (options,) = get_args(get_type_hints(function)[one.name])
            yield from (f"{name} takes {key} by keyword" for key in options.__annotations__)
        if one.default is not one.empty:
            yield f"{name} has {one.name}={one.default!r}"


def commands():
    root = get_command(app)
    for name, command in {"": root, **root.commands}.items():
        name = f"sigaudit {name}".strip()
        yield f"{name} requires {sum(one.required for one in command.params)} of its parameters"
        for position, one in enumerate(command.params):
            is_option = one.param_type_name == "option"
            shape = "no value" if is_option and one.is_flag else f"{one.nargs} values"
            for flag in one.opts if is_option else [f"argument {position}"]:
                repeats = ", repeatable" if is_option and one.multiple else ""
                yield f"{name} {flag} takes {shape}{repeats}, default {one.default}"


def returned():
    return {
        "audit()": sigaudit.audit("demo/papers", "again"),
        "load()": sigaudit.load("demo"),
        "list_papers()": sigaudit.list_papers("demo/papers"),
        "check_paper()": [sigaudit.check_paper(f"demo/papers/{name}.pdf") for name in ("anchor", "dovetail")],
        "read_tables()": sigaudit.read_tables("demo/papers/anchor.pdf"),
        "compare_systems()": sigaudit.compare_systems("scores.csv", groups="groups.csv", correction="holm"),
        "fit_curves()": sigaudit.fit_curves("claims.csv"),
        "analyse_pvalues()": sigaudit.analyse_pvalues("claims.csv"),
        "analyse_domains()": sigaudit.analyse_domains("domains.csv", systems=("s0", "s1"), margin=1),
        "mcnemar_test()": sigaudit.mcnemar_test(20, 30),
        "mcnemar_bounds()": sigaudit.mcnemar_bounds(80, 70, 100),
        "adjust_pvalues()": sigaudit.adjust_pvalues([0.01, 0.04]),
        "posterior_bound()": sigaudit.posterior_bound(0.05),
    }


def attributes(path, value):
    """By the path that leads to them, since the classes' own names and modules are not public."""
    if path.rpartition(".")[2] in DATA:
        return
    if isinstance(value, pd.DataFrame):
        yield from (f"{path}[{column!r}]" for column in value.columns)
        yield from (f"{path}.attrs[{key!r}]" for key in value.attrs)
    elif is_ours(type(value)):
        yield from declared(path, type(value))
        for name in public_names(type(value)):
            member = getattr(value, name)
            reader = call if inspect.ismethod(member) else attributes
            yield from reader(f"{path}.{name}", member)
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from attributes(f"{path}[]", item)


def declared(path, annotation):
    """What a type promises, which covers the parts that are None or empty in these examples."""
    if is_ours(annotation):
        types = {field.name: field.type for field in fields(annotation)} if is_dataclass(annotation) else {}
        for name in public_names(annotation):
            yield f"{path}.{name}"
            yield from declared(f"{path}.{name}", resolved(types.get(name), annotation))
    is_container = inspect.isclass(getattr(annotation, "__origin__", None))
    for argument in get_args(annotation):
        yield from declared(path + "[]" * is_container, argument)


def resolved(annotation, owner):
    try:
        return eval(annotation, vars(inspect.getmodule(owner))) if isinstance(annotation, str) else annotation
    except NameError:  # imported only for the type checker
        return None


def is_ours(kind):
    return inspect.isclass(kind) and kind.__module__.startswith("sigaudit") and not issubclass(kind, Enum)


def public_names(kind):
    names = {*dir(kind), *(field.name for field in fields(kind))} if is_dataclass(kind) else set(dir(kind))
    return sorted(name for name in names - set(dir(tuple)) if not name.startswith("_"))


def printed():
    def run(*arguments):
        return json.loads(CliRunner().invoke(app, [*arguments, "--json"], catch_exceptions=False).stdout)

    yield from keys("results.json", json.loads(Path("demo/results.json").read_text("utf-8")))
    for arguments in (["audit", "demo/papers/anchor.pdf", "--out", "one"], ["report", "one"]):
        if run(*arguments) == json.loads(Path("one/results.json").read_text("utf-8")):
            yield f"{arguments[0]} prints results.json"
    for arguments in [
        ["list", "demo/papers"],
        ["check", "demo/papers/anchor.pdf"],
        ["check", "demo/papers/dovetail.pdf"],
        ["tables", "demo/papers/anchor.pdf"],
        *([command, "demo"] for command in ("pvalues", "curves", "domains")),
        *([command, *arguments] for command, arguments in TABLE_CALLS.items()),
    ]:
        yield from keys(arguments[0], run(*arguments))


def keys(path, value):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in DATA:
                yield from keys(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from keys(f"{path}[]", item)


@contextmanager
def review_client():
    command = [sys.executable, "-m", "sigaudit", "review", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            with httpx.Client(base_url=server.stdout.readline().strip(), trust_env=False, timeout=60) as web:
                yield web
        finally:
            server.terminate()


def review():
    """Each route that answers the request that the release's page sent. This leaves a corrections.csv."""
    page = {"paper": "anchor", "page": 1}
    with review_client() as web:
        replies = [web.get(route, params=page) for route in ("/", "/queue", "/page", "/page.png", "/paper")]
        number = {"paper": "anchor", "id": replies[-1].json()["items"][0]["id"]}
        added = {"box": [10, 10, 30, 20], "record": "pvalue", "form": {"value": ".03"}}
        replies += [
            web.post("/decide", json=number | {"action": "reject", "form": {}}),
            web.post("/undo", json=number),
            web.post("/supply", json=page | added),
        ]
    for reply in replies:
        route, kind = f"{reply.request.method} {reply.url.path}", reply.headers["Content-Type"]
        yield f"{route} gives {reply.status_code} {kind}"
        yield from keys(route, reply.json()) if "json" in kind else ()


def files(folder):
    for path in folder.glob("dataset/*.parquet"):
        yield from (f"{path.name} has {field.name}: {field.type}" for field in parquet.read_schema(path))
        frame = sigaudit.load(folder).table(path.stem)
        yield from (f"the frame {path.stem} has {name}: {dtype}" for name, dtype in frame.dtypes.items())
    yield from keys("sigaudit.json", json.loads((folder / "dataset/sigaudit.json").read_text("utf-8")))
    for name in ("corrections.csv", "paper-summary.csv"):
        yield from (f"{name} has {column}" for column in pd.read_csv(folder / name).columns)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as work:
        subprocess.run(
            [sys.executable, "-m", "sigaudit", "demo", "--out", made], stdout=sys.stderr, check=True
        )
        print(json.dumps(surface(made, Path(work)), indent=0))
