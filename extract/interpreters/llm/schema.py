"""The JSON schema of a reply, for servers that can hold a model to one."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec

from sigaudit.corpus.interpretation.model import Interpretation

# The fields that the instructions name. Constrained decoding writes them in this order and cannot go back to
# one that it has passed, so this is also the order of the instructions' example.
_FIELDS = (
    *("design", "at", "part", "systems"),
    *("dataset", "metric", "higher", "split", "setting", "domain", "runs", "spread"),
    *("n", "n_unit", "n_from", "standard_set", "mean_of"),
    *("own", "rivals", "measures", "groups"),
    *("table", "group", "measure", "tables", "headline"),
)
_REQUIRED = ("design", "at", "systems", "table", "group", "measure", "tables", "headline")
# What every decoder knows. Some refuse bounds on numbers and lengths, and `parse_answer` checks those anyway.
_KEYWORDS = ("type", "enum", "anyOf", "items", "additionalProperties")


def answer_schema(tables: Sequence[str] = ()) -> dict[str, Any]:
    """The schema of any answer, or of one that speaks of just these tables."""
    schema: dict[str, Any] = _plain({"$ref": "Interpretation"})
    if not tables:
        return schema
    fields = schema["properties"]
    schema["$defs"] = {"table": fields["tables"]["additionalProperties"]}
    fields["tables"] = object_of({key: {"$ref": "#/$defs/table"} for key in tables}, tables)
    headline = next(one for one in fields["headline"]["anyOf"] if "properties" in one)
    headline["properties"]["table"]["enum"] = [*tables]
    return schema


def _plain(node: Any) -> Any:
    """A part of the Structs' own schema, with no references, and only the keywords and fields above."""
    if isinstance(node, list):
        return [_plain(one) for one in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _plain(_definitions()[node["$ref"]])
    if "properties" in node:
        fields = {name: _plain(node["properties"][name]) for name in _FIELDS if name in node["properties"]}
        return object_of(fields, [name for name in fields if name in _REQUIRED])
    kept = {keyword: _plain(value) for keyword, value in node.items() if keyword in _KEYWORDS}
    return {"type": "string", **kept} if "enum" in kept else kept


def object_of(fields: dict[str, Any], required: Sequence[str]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": [*required], "additionalProperties": False}


@cache
def _definitions() -> dict[str, Any]:
    return msgspec.json.schema_components([Interpretation], ref_template="{name}")[1]
