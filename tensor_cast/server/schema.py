"""The OpenAPI document, from the scenario's fields, the library's keywords and the help of their flags."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, NamedTuple, TypeAlias

from tensor_cast.files import load_shipped
from tensor_cast.fleets.fleet_plan import EXAMPLE
from tensor_cast.fleets.fleet_rows import FleetPolicy, HardwareRow, ServiceRow
from tensor_cast.models import catalogue
from tensor_cast.server.questions import (
    LISTS,
    QUESTIONS,
    options_of,
    required_of,
    takes_commands,
    takes_fields,
)
from tensor_cast.spec.workload_files import BUILT_IN

FORMATS = ("json", "csv", "xlsx", "report")
_FILES = {
    "type": "object",
    "additionalProperties": {"type": "string"},
    "description": "files by name, which other fields can then name; a workbook is in base64",
}
_ERROR = {"message": {"type": "string"}, "field": {"type": ["string", "null"]}}


class Flag(NamedTuple):
    help: str
    takes_several: bool


Flags: TypeAlias = Mapping[str, Flag]


def openapi(flags: Mapping[str, Flags]) -> dict[str, Any]:
    """`flags` are those of each command that a question has."""
    records = {"type": "array", "items": {"type": "object"}}
    error = {"type": "object", "properties": {"error": {"type": "object", "properties": _ERROR}}}
    common = {
        "parameters": [{"name": "format", "in": "query", "schema": {"enum": FORMATS, "default": "json"}}],
        "responses": {
            "200": {"description": "Records", **_json(records)},
            "4XX": {"description": "Bad input, or past a limit", **_json(error)},
            "5XX": {"description": "A process was lost, or tcast has a bug", **_json(error)},
        },
    }
    paths = {
        f"/v1/{name}": {
            "get" if name in LISTS else "post": {"operationId": name, "summary": question.summary, **common}
        }
        for name, question in (QUESTIONS | LISTS).items()
    }
    parts: dict[str, Any] = {}
    for name in QUESTIONS:
        paths[f"/v1/{name}"]["post"]["requestBody"] = {"required": True, **_json(_body(name, flags, parts))}
    info = {"title": "tcast", "version": version("tensor-cast")}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": parts}}


def form_choices() -> dict[str, Any]:
    """What the page needs beyond the schema."""
    columns = {
        "services": ServiceRow.headings(),
        "hardware": HardwareRow.headings(),
        "policy": FleetPolicy.headings(),
    }
    return {
        "models": list(catalogue.names()),
        "workloads": list(BUILT_IN),
        "fleet": columns,
        "example": load_shipped(EXAMPLE),
    }


def _body(name: str, flags: Mapping[str, Flags], parts: dict[str, Any]) -> dict[str, Any]:
    helps = {key: flag.help for each in flags.values() for key, flag in each.items()}
    properties: dict[str, Any] = {}
    for kind in QUESTIONS[name].kinds if takes_fields(name) else ():
        schemas = kind.model_json_schema()["properties"]
        properties |= {key: schemas[key] | {"group": spec.topic} for key, spec in kind.specs().items()}
        del properties["trust_remote_code"]
    properties |= {"from_command": {"type": "string"}} if takes_commands(name) else {}
    for key, flag in flags.get(name, {}).items():
        if flag.takes_several and key in properties:
            properties[key] = {"anyOf": [properties[key], {"type": "array", "items": properties[key]}]}
    for key, adapter in options_of(name).items():
        properties[key] = adapter.json_schema(ref_template="#/components/schemas/{model}")
        parts |= properties[key].pop("$defs", {})
    described = {
        key: ({"description": helps[key]} if key in helps else {}) | each for key, each in properties.items()
    }
    return {
        "type": "object",
        "properties": described | {"files": _FILES},
        "required": required_of(name),
        "additionalProperties": False,
    }


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
