"""The OpenAPI document, from the fields that each command's request declares."""

from functools import cache
from importlib.metadata import version
from typing import Any

from tensor_cast.api import load_command
from tensor_cast.server.routes import ROUTES, formats_of, is_offered
from tensor_cast.spec.base import adapter_of
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import REQUIRED, FieldSpec

_FILES = {
    "type": "object",
    "additionalProperties": {"type": "string"},
    "description": "Files by name, which other fields can then name. A workbook is in base64.",
}
_ERROR = {
    "type": "object",
    "properties": {"message": {"type": "string"}, "field": {"type": ["string", "null"]}},
}


def openapi() -> dict[str, Any]:
    records = {"type": "array", "items": {"type": "object"}}
    errors = {"type": "object", "properties": {"error": _ERROR, "errors": {"type": "array", "items": _ERROR}}}
    responses = {
        "200": {"description": "Records, or a document in its own format.", **_json(records)},
        "4XX": {"description": "The input is bad, or past a limit.", **_json(errors)},
        "5XX": {"description": "A process was lost, or tcast has a bug.", **_json(errors)},
    }
    paths, parts = {}, dict[str, Any]()
    for name, listing in ROUTES.items():
        formats = formats_of(name)
        operation = {
            "operationId": name,
            "summary": listing.summary,
            "parameters": [
                {"name": "format", "in": "query", "schema": {"enum": formats, "default": formats[0]}}
            ],
            "responses": responses,
        }
        if listing.http_method == "POST":
            operation["requestBody"] = {"required": True, **_json(_body(load_command(name).request, parts))}
        paths[f"/v1/{name}"] = {str(listing.http_method).lower(): operation}
    info = {"title": "tcast", "version": version("tensor-cast")}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": {"schemas": parts}}


def _body(request: type[CommandRequest], parts: dict[str, Any]) -> dict[str, Any]:
    """The schemas that the body refers to are added to `parts`."""
    properties = {}
    for name, spec in request.arguments().items():
        if not is_offered(spec):
            continue
        schema = dict(_schema_of(spec))
        parts |= schema.pop("$defs", {})
        if name == "price_per_hour" and request.takes_several(name):
            schema = {"anyOf": [schema, {"type": "object", "additionalProperties": schema}]}
        elif request.takes_several(name):
            schema = {"anyOf": [schema, {"type": "array", "items": schema}]}
        if spec.default is not REQUIRED and not spec.if_left_out:
            schema["default"] = spec.default
        properties[name] = schema | {"description": spec.description, "group": spec.topic}
    return {
        "type": "object",
        "properties": properties | {"files": _FILES},
        "required": [name for name, spec in request.specs().items() if spec.default is REQUIRED],
        "additionalProperties": False,
    }


@cache
def _schema_of(spec: FieldSpec) -> dict[str, Any]:
    return adapter_of(spec).json_schema(ref_template="#/components/schemas/{model}")


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
