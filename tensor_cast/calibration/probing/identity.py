"""Settles what a probed server is, from what it says and what its user says."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tensor_cast.calibration.memory_fit import memory_factors
from tensor_cast.calibration.plausibility import refuse_implausible
from tensor_cast.calibration.probing.described import Described
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.engines.server_table import server_tables
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.launch.reading import fields_of_command
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.spec.scenario import Scenario

LEAST_LONGEST = 256
SPECULATES = (
    "the server speculates, and random prompts say nothing of what its drafts gain on real ones; calibrate "
    "on its telemetry"
)
_MAY_DIFFER = ("model", "engine_version", "num_devices", "unmodelled")
"""A server may know its model by a path and its version more exactly, and be one of several."""


class Identity(NamedTuple):
    placed: PlacedScenario
    longest: int
    """The longest request that it accepts."""
    kv_tokens: float
    """What the KV pool of one scheduler holds."""
    memory_factors: list[Record]
    warnings: list[str]


def identify(server: Described, given: Mapping[str, Any]) -> Identity:
    """The `given` fields win over the server's own."""
    stated, warnings = _stated(server, given)
    if "max_num_seqs" not in given and (assumed := sorted(server.table.assumed.keys() - given.keys())):
        stated |= server.table.assumed
        warnings.append(f"The server does not say its {', '.join(assumed)}; its `from_command` would.")
    if (fields := stated | dict(given)).get("speculative_tokens"):
        raise InputError(SPECULATES)
    whole = _placed(fields, "model" in given)
    placed = _behind_the_address(whole, server, stated)
    pool = placed.deployment
    predicted = (pool.kv_capacity_tokens or math.inf) / pool.layout.attention_dp
    kv_tokens = min(server.kv_tokens or math.inf, predicted)
    longest = stated.get("max_model_len") or fields.get("max_model_len") or pool.model.max_context
    if (longest := int(min(longest or LEAST_LONGEST, kv_tokens))) < LEAST_LONGEST:
        raise InputError(f"the server takes requests of only {longest} tokens, which are too short to time")
    warnings += _doubts(stated, given, placed)
    return Identity(placed, longest, kv_tokens, _memory_factors(server, placed), warnings)


def _stated(server: Described, given: Mapping[str, Any]) -> tuple[Record, list[str]]:
    if not server.arguments:
        return server.fields, []
    line = f"{server_tables()[server.fields['engine']].programs[0]} {' '.join(server.arguments.split())}"
    try:
        read = fields_of_command(line, {name: given[name] for name in ("model", "device") if name in given})
    except InputError as error:
        return server.fields, [f"The server's own flags are not read, so give its `from_command`: {error}"]
    # It is not for a server to say that code may be run here.
    return server.fields | {name: value for name, value in read.items() if name != "trust_remote_code"}, []


def _placed(fields: Record, has_given_model: bool) -> PlacedScenario:
    try:
        placed = PlacedScenario.of(Scenario.from_fields(**fields | {"input_len": 1, "output_len": 1}))
    except InputError as error:
        if has_given_model or error.field != "model":
            raise
        raise InputError(f"the server's model is not known here, so give `model`: {error}") from None
    pool = placed.deployment
    if placed.scenario.disaggregated or not pool.generates or pool.replica.encoder or not pool.engine.limits:
        raise InputError("a probe measures one pool of a serving engine that generates from text")
    if not placed.fits:
        raise InputError(f"{placed.shortfall} Give the server's `from_command` or its `num_devices`")
    return placed


def _behind_the_address(whole: PlacedScenario, server: Described, stated: Record) -> PlacedScenario:
    """A deployment may have replicas at other addresses, and a server several behind its own."""
    layout = whole.deployment.layout
    if not server.shows_engine and layout.replicas > 1:
        raise InputError(
            f"the `url` does not show how it spreads requests over {layout.replicas} replicas; probe one of "
            "them at its own address"
        )
    replicas = math.ceil(max(1, server.schedulers) / layout.attention_dp)
    devices = max(stated.get("num_devices", 1), replicas * layout.devices_per_replica)
    return PlacedScenario.of(whole.with_its_layout(num_devices=devices))


def _doubts(stated: Record, given: Mapping[str, Any], placed: PlacedScenario) -> Iterator[str]:
    for name in sorted(stated.keys() & given.keys() - set(_MAY_DIFFER)):
        if stated[name] != given[name]:
            yield f"The server says that its {name} is {stated[name]}, and your {given[name]} is used."
    if "engine" not in stated:
        yield f"The server names no engine, so it is taken for {placed.deployment.engine.name}."
    if unmodelled := placed.scenario.unmodelled:
        yield f"The fit takes in the effect of settings that are not modelled: {unmodelled}"


def _memory_factors(server: Described, placed: PlacedScenario) -> list[Record]:
    """A pool that is far from the predicted one shows that the server is not as it was described."""
    if not server.kv_tokens or placed.scenario.unmodelled:
        return []
    tokens = server.kv_tokens * placed.deployment.layout.attention_dp
    refuse_implausible(run := MeasuredRun("the server", "probe", placed.scenario, {"kv_tokens": tokens}))
    return memory_factors([run])
