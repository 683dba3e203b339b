"""What would make a run fit."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.training.run import Setup
from tensor_cast.training.scenario import SEARCHED
from tensor_cast.training.search import search

_METHODS = ("full", "lora", "qlora")
MOST_GROWTH = 256


def changes_that_fit(setup: Setup) -> Iterator[str]:
    """Each saving that is enough alone, or else all together; then a lighter method, and more devices."""
    scenario = setup.scenario

    def fits(changes: dict[str, Any]) -> bool:
        try:
            changed = Setup.of(scenario.replace(**{"global_batch": scenario.batch} | changes))
            return not search(changed, takes_any=True).best.shortfall_bytes
        except InputError:
            return False

    savings = _savings(setup)
    enough = list(filter(fits, ({name: value} for name, value in savings.items())))
    on_the_device = {name: value for name, value in savings.items() if name != "offload_optimizer"}
    with_the_host = {name: value for name, value in savings.items() if name != "optimizer_dtype"}
    if not enough:
        enough = [each for each in (on_the_device, with_the_host) if len(each) > 1 and fits(each)]
    more = {} if enough else {name: value for name, value in on_the_device.items() if name in with_the_host}
    lighter = _METHODS[_METHODS.index(scenario.method) + 1 :]
    adapters = filter(fits, ({"method": method} | each for method in lighter for each in ({}, more)))
    for change in (*enough, *islice(adapters, 1)):
        yield " and ".join(f"{name} {value}".removesuffix(" True") for name, value in change.items())

    open_, is_pinned = dict.fromkeys(SEARCHED), any(getattr(scenario, name) for name in SEARCHED)
    if is_pinned and fits(open_):
        yield "the layout left open"
        return
    count, most = scenario.num_devices, min(setup.device.comm_grid.size, MOST_GROWTH * scenario.num_devices)
    while (count := 1 << count.bit_length()) <= most:
        batch = max(count, scenario.batch // count * count)
        if fits(open_ | {"num_devices": count, "global_batch": batch}):
            is_changed = scenario.global_batch not in (None, batch)
            yield (
                f"num_devices {count:,}"
                + f" and global_batch {batch:,}" * is_changed
                + " and the layout left open" * is_pinned
            )
            return


def _savings(setup: Setup) -> dict[str, Any]:
    scenario, searched = setup.scenario, {"micro_batch": 1, "recompute": "full", "sharding": "zero3"}
    savings: dict[str, Any] = {
        name: value for name, value in searched.items() if getattr(scenario, name) not in (None, value)
    }
    if setup.choices["loss"] != "chunked" and setup.model.trace.generates:
        savings["loss"] = "chunked"
    if scenario.method == "full" and setup.master_bytes:
        savings["optimizer_dtype"] = "bf16"
    if scenario.method == "full" and not scenario.offload_optimizer:
        savings["offload_optimizer"] = True
    has_more = "quantized" in setup.traits or (scenario.method == "qlora" and setup.model.has_experts)
    if scenario.method != "full" and has_more and not scenario.quantize_frozen:
        savings["quantize_frozen"] = True
    return savings
