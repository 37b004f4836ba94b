"""The samples_*.jsonl of lm-evaluation-harness, with the run's summary beside them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sigaudit.corpus.user_csv.cells import cell_text
from sigaudit.corpus.user_csv.reader import unpacked_name
from sigaudit.inputs.outputs.logs.log import DATE, Log, read_summary, settings_in

_NAME = re.compile(rf"samples_(?P<task>.+)_(?P<date>{DATE})\.jsonl")
_NOT_METRICS = {"doc_id", "doc", "target", "filter"}
_TASK_SETTINGS = ("dataset_path", "dataset_name", "test_split", "doc_to_text", "doc_to_choice", "description")
_PROMPT_SETTINGS = ("chat_template", "system_instruction", "fewshot_as_multiturn")


def is_harness_sample(sample: Mapping[str, Any]) -> bool:
    return "doc_id" in sample and not {"filtered_resps", "metrics", "doc_hash"}.isdisjoint(sample)


def read_harness(path: Path, samples: Iterable[Mapping[str, Any]]) -> Log:
    log = Log(path=path)
    for sample in samples:
        item = cell_text(sample["doc_id"])
        log.questions[item] = str(sample.get("doc_hash", ""))
        # Older releases list no metrics.
        for metric in sample.get("metrics") or [key for key in sample if key not in _NOT_METRICS]:
            log.add(
                f"{metric},{sample.get('filter', 'none')}".removesuffix(",none"), item, sample.get(metric)
            )
    # Under "perplexity" an item has its log-likelihood, which is the better the higher it is.
    if "perplexity" in log.scores and max(log.scores["perplexity"].values()) <= 0:
        log.scores[name := "log-likelihood,perplexity"] = log.scores.pop("perplexity")
        log.higher_is_better[name] = True
        log.graded.add(name)
    if named := _NAME.fullmatch(unpacked_name(path).name):
        log.task, log.date, log.model = named["task"], named["date"], path.resolve().parent.name
        if summary := _summary(path.parent, log.date):
            _describe_model(log, summary)
            _describe_task(log, named["task"], summary)
    return log


def _summary(folder: Path, date: str) -> Mapping[str, Any] | None:
    """Find a run's summary by the date in its name. In a folder of one run it needs no date."""
    found = sorted(folder.glob(f"*_{date}.json"))
    if not found and all(date in path.name for path in folder.glob("samples_*")):
        found = [path for path in sorted(folder.glob("[!.]*.json")) if not re.search(DATE, path.stem)]
    summaries = map(read_summary, found)
    return next(
        (each for each in summaries if {"model_name", "results", "higher_is_better"} & set(each)), None
    )


def _describe_model(log: Log, summary: Mapping[str, Any]) -> None:
    config = summary.get("config") or {}
    arguments = _arguments(config.get("model_args"))
    log.model = str(summary.get("model_name") or log.model)
    log.model_settings = settings_in(
        {"backend": config.get("model")},
        arguments,
        _arguments(config.get("gen_kwargs")),
        {name: summary.get(name) or None for name in _PROMPT_SETTINGS},
    )
    seeds = (arguments.get("seed"), *(config.get(f"{kind}_seed") for kind in ("random", "torch", "fewshot")))
    log.seed = ",".join(dict.fromkeys(str(seed) for seed in seeds if seed is not None))


def _arguments(given: str | Mapping[str, Any] | None) -> Mapping[str, Any]:
    """Read settings as a mapping. Older releases keep them as they were typed: a=1,b=2."""
    return dict(re.findall(r"(\w+)=([^,]*)", given)) if isinstance(given, str) else given or {}


def _describe_task(log: Log, task: str, summary: Mapping[str, Any]) -> None:
    def of_task(part: str) -> Any:
        return (summary.get(part) or {}).get(task)

    config = of_task("configs") or {}
    shots = {"num_fewshot": config.get("num_fewshot", of_task("n-shot")), "version": of_task("versions")}
    log.task_settings = settings_in(shots, {name: config.get(name) for name in _TASK_SETTINGS})
    log.groups = _groups_of(task, summary.get("group_subtasks") or {})
    aggregations = {
        str(each.get("metric")): each.get("aggregation") for each in config.get("metric_list") or ()
    }
    for name in list(log.scores):
        metric, _, used_filter = name.partition(",")
        if isinstance(direction := (of_task("higher_is_better") or {}).get(metric), bool):
            log.higher_is_better[name] = direction
        if aggregations.get(metric) not in (None, "mean", "nanmean"):
            log.drop_unless_mean(name, (of_task("results") or {}).get(f"{metric},{used_filter or 'none'}"))


def _groups_of(task: str, members: Mapping[str, list[str]]) -> tuple[str, ...]:
    """The groups that hold a task, directly or through others. The outermost is first."""
    found = [task]
    for name in found:  # which grows on the way
        found += [group for group in members if name in members[group] and group not in found]
    return tuple(found[:0:-1])
