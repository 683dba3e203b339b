"""What a server says of itself, on the routes that its engine's `monitoring.yaml` names."""

import re
import shlex
from contextlib import suppress
from typing import Any, NamedTuple

from tensor_cast.calibration.probing.endpoint import Endpoint
from tensor_cast.engines.monitoring import Monitoring, monitoring_tables
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.spec.field_names import VALUE_ALIASES
from tensor_cast.spec.scenario import FIELDS
from tensor_cast.workload.telemetry.dumps import samples_in
from tensor_cast.workload.telemetry.series import is_cache_info, totals_of

MODELS, METRICS = "/v1/models", "/metrics"


class Described(NamedTuple):
    served_name: str
    table: Monitoring
    fields: Record
    """The scenario fields that it states."""
    arguments: str
    """Those that it was started with, if it gives them."""
    kv_tokens: float | None
    """What the KV pool of one scheduler holds."""
    schedulers: int
    """How many its metrics show, or 0."""
    shows_engine: bool
    """It is an engine's own server, and no gateway."""


class ServerActivity(NamedTuple):
    """What a server has done for all its clients. A figure that it does not give is None."""

    in_flight: float | None
    prompt_tokens: float | None
    drafts: float | None


async def describe(url: str, served_name: str | None, engine: str | None) -> Described:
    async with Endpoint.open(url) as endpoint:
        card = _card(await endpoint.json(MODELS, is_needed=True), served_name, url)
        metrics, tables = await endpoint.text(METRICS) or "", monitoring_tables()
        shown = next((name for name in tables if card.get("owned_by") == name or f"\n{name}:" in metrics), "")
        table = tables.get(shown or engine or "", Monitoring())
        samples = samples_in(metrics, url + METRICS)
        infos = [each.labels for each in samples if is_cache_info(each.metric)]
        replies = {MODELS: card, METRICS: infos[0] if infos else {}}
        found: Record = {"engine": shown or engine, "model": card.get("root") or card["id"]}
        for route, paths in table.settings.items():
            reply = replies[route] if route in replies else await endpoint.json(route)
            found |= {name: value for name, path in paths.items() if (value := _at(reply, path))}
    release = re.match(table.version, str(found.get("engine_version", "")))
    found["engine_version"] = release and release[1]
    flags = [word for name, value in found.items() if name.startswith("--") for word in (name, str(value))]
    fields = {name: _typed(found[name], FIELDS[name].kind) for name in found.keys() & FIELDS}
    kv_tokens = found.get("kv_tokens") or totals_of(samples).get("kv_tokens", 0) / max(1, len(infos))
    return Described(
        card["id"],
        table,
        {name: value for name, value in fields.items() if value},
        str(found.get("arguments", shlex.join(flags))),
        _typed(kv_tokens, float),
        len(infos),
        bool(shown),
    )


async def activity(endpoint: Endpoint, table: Monitoring) -> ServerActivity:
    totals = totals_of(samples_in(await endpoint.text(METRICS) or "", endpoint.url + METRICS))
    in_flight = totals["running"] + totals.get("waiting", 0) if "running" in totals else None
    if in_flight is None and table.slots and isinstance(slots := await endpoint.json(table.slots[0]), list):
        in_flight = sum(bool(_at(slot, table.slots[1])) for slot in slots)
    return ServerActivity(in_flight, totals.get("prompt_tokens"), totals.get("drafts"))


def _card(models: Any, served_name: str | None, url: str) -> dict[str, Any]:
    listed = _at(models, "data")
    cards = [each for each in listed if isinstance(_at(each, "id"), str)] if isinstance(listed, list) else []
    if not cards:
        raise InputError(f"{url}{MODELS} lists no model, as a server with OpenAI's API does")
    bases = [each for each in cards if not each.get("parent")]
    chosen = [each for each in cards if each["id"] == served_name] if served_name else bases
    if len({str(each.get("root") or each["id"]) for each in chosen}) != 1:
        names = ", ".join(each["id"] for each in cards)
        raise InputError(f"set `served_model_name` to one of the models that {url} lists: {names:.400}")
    return dict(chosen[0])


def _at(content: Any, path: str) -> Any:
    for key in path.split("."):
        content = content.get(key) if isinstance(content, dict) else None
    return content


def _typed(value: Any, kind: type) -> Any:
    """Return None for what is not set, such as a label's "None"."""
    with suppress(TypeError, ValueError, OverflowError):
        if value and not re.fullmatch("None|auto", str(value)):
            return kind(VALUE_ALIASES.get(str(value), value))
    return None
