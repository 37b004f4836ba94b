"""The per-item logs of lm-evaluation-harness and Inspect, as those programs write them."""

import gzip
import json
import math
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sigaudit.corpus.errors import InputError
from sigaudit.corpus.text import printable
from sigaudit.corpus.user_csv.cells import cell_text
from sigaudit.corpus.user_csv.reader import read_text, unpacked_name
from sigaudit.corpus.user_csv.table import check_size

if sys.version_info >= (3, 14):
    from zipfile import ZipFile
else:
    from backports.zstd.zipfile import ZipFile  # Inspect compresses with Zstandard

MAX_JSON_BYTES = 200 * 10**6  # of a document that must be parsed whole, which takes many times its size
_HARNESS_NAME = re.compile(r"samples_(?P<task>.+)_(?P<date>\d{4}-\d\d-\d\dT[\d.:-]+)\.jsonl")
_HARNESS_KEYS = {"filtered_resps", "metrics", "doc_hash"}
_NOT_METRICS = {"doc_id", "doc", "target", "filter"}
# Correct, partly correct, incorrect and no answer; and the words that Inspect also takes as numbers.
_INSPECT_VALUES = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


@dataclass(slots=True, kw_only=True)
class Log:
    """One model on one task."""

    path: Path
    model: str | None = None  # None where only the file's name could tell
    task: str | None = None
    date: str = ""
    finished: bool = True
    # By metric and item: a score for each epoch. The harness names a metric with its filter, as "acc,none".
    scores: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    contents: dict[str, str] = field(default_factory=dict)  # by item: something that tells what it asked


def read_log(path: Path) -> Log | None:
    """The log in a file, or None for any other kind of file."""
    suffix = unpacked_name(path).suffix.lower()
    if not path.is_file():
        return None
    with _explained(path):
        if suffix == ".jsonl":
            return _harness(path)
        if suffix == ".eval":
            return _inspect_archive(path)
        if suffix == ".json":
            _check_whole(path, path.stat().st_size)
            _check_whole(path, len(text := read_text(path)))
            log = json.loads(text)
            if isinstance(log, dict) and "eval" in log and "status" in log:
                return _inspect(path, log, log.get("samples") or [])
    return None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError, PermissionError):
        raise
    except Exception as fault:  # JSON, zip, gzip and Zstandard each have errors of their own
        raise InputError(
            f"{path} cannot be read as an evaluation's log ({type(fault).__name__}: {fault}). "
            "If it was cut off, run the evaluation again; give a table as .csv or .jsonl."
        ) from fault


def _check_whole(path: Path, size: int) -> None:
    if size > MAX_JSON_BYTES:
        raise InputError(
            f"{path} holds JSON over the limit of {MAX_JSON_BYTES / 10**6:g} MB. Convert a .json log with "
            "`inspect log convert --to eval`, or save its scores as a table."
        )


def _harness(path: Path) -> Log | None:
    """Read line by line, since the prompts can make a log far larger than its scores."""
    log = Log(path=path)
    with (gzip.open if unpacked_name(path) != path else open)(path, "rb") as file:
        for number, line in enumerate(file, start=1):
            check_size(str(path), rows=number)
            if not line.strip():
                continue
            try:
                sample = json.loads(line)
            except ValueError:
                if not log.contents:
                    return None
                raise InputError(
                    f"{path}, line {number} is not whole JSON. If it was cut off, run the evaluation again."
                ) from None
            if not log.contents and not ("doc_id" in sample and _HARNESS_KEYS & set(sample)):
                return None
            _add_harness_sample(log, sample)
    if named := _HARNESS_NAME.fullmatch(unpacked_name(path).name):
        log.task, log.date = printable(named["task"]), named["date"]
        log.model = printable(_harness_model(path, log.date))
    return log if log.contents else None


def _add_harness_sample(log: Log, sample: Mapping[str, Any]) -> None:
    item = cell_text(sample["doc_id"])
    log.contents[item] = str(sample.get("doc_hash", ""))
    # Older releases list no metrics. Those of a whole corpus, such as BLEU, log a pair in place of a number.
    for metric in sample.get("metrics") or [key for key in sample if key not in _NOT_METRICS]:
        if isinstance(value := sample.get(metric), int | float) and math.isfinite(value):
            name = f"{metric},{sample.get('filter', 'none')}".removesuffix(",none")
            seen = log.scores.setdefault(name, {}).setdefault(item, [float(value)])
            if seen != [value]:
                raise InputError(
                    f"{log.path}: doc_id {item} has two values of {name}. Give each run its own file."
                )


def _harness_model(path: Path, date: str) -> str:
    """The run's summary names the model; without that, the folder does."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        if name := json.loads(path.with_name(f"results_{date}.json").read_bytes())["model_name"]:
            return str(name)
    return path.resolve().parent.name


def _inspect_archive(path: Path) -> Log:
    with ZipFile(path) as archive:
        if "header.json" not in archive.namelist() and "_journal/start.json" in archive.namelist():
            return Log(path=path, finished=False)
        _check_whole(path, sum(archive.getinfo(name).file_size for name in ("header.json", "summaries.json")))
        return _inspect(
            path, json.loads(archive.read("header.json")), json.loads(archive.read("summaries.json"))
        )


def _inspect(path: Path, header: Mapping[str, Any], samples: list[dict[str, Any]]) -> Log:
    about = header["eval"]
    log = Log(
        path=path,
        model=printable(about["model"]),
        task=printable(about["task"]),
        date=about.get("created", ""),
        finished=header["status"] == "success",
    )
    # A sample that was run again stands twice, and the later one counts.
    for (item, _), sample in {(cell_text(one["id"]), one.get("epoch")): one for one in samples}.items():
        log.contents[item] = str(sample.get("target", ""))[:100]  # summaries keep only its start
        for scorer, score in (sample.get("scores") or {}).items():
            value = score["value"]
            parts = (
                {f"{scorer},{key}": value[key] for key in value}
                if isinstance(value, dict)
                else {scorer: value}
            )
            for name, part in parts.items():
                if math.isfinite(number := _inspect_number(part)):
                    log.scores.setdefault(name, {}).setdefault(item, []).append(number)
    return log


def _inspect_number(value: Any) -> float:
    if isinstance(value, str):
        value = _INSPECT_VALUES.get(value, _WORDS.get(value.lower(), value))
    with suppress(TypeError, ValueError):
        return float(value)
    return math.nan
