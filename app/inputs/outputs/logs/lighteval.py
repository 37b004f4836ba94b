"""The details_*.parquet of lighteval, with the run's summary in the folder `results`."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from zlib import crc32

from sigaudit.corpus.user_csv.cells import cell_text
from sigaudit.inputs.outputs.logs.log import DATE, Log, read_summary, settings_in

# Older releases have `example` and `metrics`, and no ids.
COLUMNS = ("doc.id", "doc.query", "metric", "example", "metrics")
_NAME = re.compile(rf"details_(?P<task>.+)_(?P<date>{DATE})\.parquet")
_TASK = re.compile(r"(?P<task>.+?)(?:[|_](?P<shots>\d+))?")  # mmlu:anatomy|5


def is_lighteval_row(row: Mapping[str, Any]) -> bool:
    is_new = isinstance(row.get("doc"), dict) and isinstance(row.get("metric"), dict)
    return is_new or ("example" in row and isinstance(row.get("metrics"), dict))


def read_lighteval(path: Path, rows: Iterable[Mapping[str, Any]]) -> Log:
    log = Log(path=path)
    for number, row in enumerate(rows):
        doc = row.get("doc") or {"query": row["example"]}
        item = cell_text(doc.get("id")) or str(number)
        log.questions[item] = f"{crc32(asked.encode())} {len(asked)}" if (asked := doc.get("query")) else ""
        for metric, value in (row.get("metric") or row.get("metrics") or {}).items():
            log.add(metric, item, value)
    if (named := _NAME.fullmatch(path.name)) and (task := _TASK.fullmatch(named["task"])):
        log.task, log.date = task["task"], named["date"]
        log.task_settings = settings_in({"num_fewshot": task["shots"]})
        log.groups = (task["task"].partition(":")[0],) if ":" in task["task"] else ()
        _describe(log, named["task"])
    return log


def _describe(log: Log, task: str) -> None:
    """Add the model from the log's path, details/MODEL/DATE, and its settings from results/MODEL."""
    folder = log.path.resolve().parent
    folder = folder.parent if folder.name == log.date else folder
    details = next((each for each in folder.parents if each.name == "details"), folder.parent)
    log.model = folder.relative_to(details).as_posix()
    path = details.parent / "results" / log.model / f"results_{log.date}.json"
    if not path.is_file():
        return
    summary = read_summary(path)
    config = dict(summary.get("config_general", {}).get("model_config") or {})
    generation = config.pop("generation_parameters", None) or {}
    log.model_settings = settings_in(config, generation)
    log.seed = cell_text(config.get("seed") if generation.get("seed") is None else generation["seed"])
    for metric in summary.get("config_tasks", {}).get(task, {}).get("metrics", ()):
        names = metric["metric_name"]  # a group of metrics has a list here, and dicts below
        for name in [names] if isinstance(names, str) else names:
            direction, aggregation = (
                given.get(name) if isinstance(given := metric.get(key), dict) else given
                for key in ("higher_is_better", "corpus_level_fn")
            )
            if isinstance(direction, bool):
                log.higher_is_better[name] = direction
            if aggregation != "mean":
                log.drop_unless_mean(name, summary.get("results", {}).get(task, {}).get(name))
