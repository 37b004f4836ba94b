"""What every result carries, and how results become JSON."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

import numpy as np
import pandas as pd

# Field metadata for bulky values that feed a figure but do not belong in results.json.
NOT_IN_JSON = {"json": False}


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its 95% interval. An end is None where the data set no limit."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Basis:
    """What a result rests on."""

    used: int
    dropped: Mapping[str, int] = field(default_factory=dict)  # reason -> count
    papers: int | None = None
    assumptions: tuple[str, ...] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    seed: int | None = None
    shortfall: str | None = None  # with too little data: how much is needed


def jsonable(value: Any) -> Any:
    """Plain dicts, lists and scalars. NaN and infinities become None, which JSON can hold."""
    if is_dataclass(value):
        kept = (column.name for column in fields(value) if column.metadata.get("json", True))
        return {name: jsonable(getattr(value, name)) for name in kept}
    if isinstance(value, pd.DataFrame):
        return jsonable(value.to_dict("records"))
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray | pd.Series):
        return [jsonable(item) for item in value]
    if isinstance(value, np.generic):
        value = value.item()
    if value is pd.NA or (isinstance(value, float) and not math.isfinite(value)):
        return None
    return value
