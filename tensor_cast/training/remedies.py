"""What would make a run fit."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.spec.remedy import Remedy
from tensor_cast.spec.training_scenario import SearchedLayout
from tensor_cast.training.layout_search import search
from tensor_cast.training.run import Setup, TrainingLayout

_METHODS = ("full", "lora", "qlora")
MOST_GROWTH = 256


def changes_that_fit(setup: Setup) -> Iterator[Remedy]:
    """Each saving that is enough alone, or else all together; then a lighter method, and more devices."""
    scenario = setup.scenario

    def run_that_fits(changes: dict[str, Any]) -> TrainingLayout | None:
        try:
            changed = Setup.of(scenario.replace(**{"global_batch": scenario.batch} | changes))
            found = search(changed, takes_any=True).best
        except InputError:
            return None
        return None if found.shortfall_bytes else found.run

    def fits(changes: dict[str, Any]) -> bool:
        return run_that_fits(changes) is not None

    def worded(changes: dict[str, Any]) -> str:
        words = " and ".join(name if value is True else f"{name} {value}" for name, value in changes.items())
        run = run_that_fits(changes)
        if run and set(run.setup.framework.lacks(run.traits)) - set(setup.framework.lacks(setup.traits)):
            return f"{words} (for which {run.setup.choices['framework']} by itself has no setting)"
        return words

    savings = _savings(setup)
    enough = list(filter(fits, ({name: value} for name, value in savings.items())))
    on_the_device = {name: value for name, value in savings.items() if name != "offload_optimizer"}
    with_the_host = {name: value for name, value in savings.items() if name != "optimizer_dtype"}
    if not enough:
        enough = [each for each in (on_the_device, with_the_host) if len(each) > 1 and fits(each)]
    if (
        not scenario.framework
        and scenario.method == "full"
        and not any("offload_optimizer" in each for each in enough)
    ):
        # Megatron keeps its gradients on the device, and DeepSpeed under the Trainer does not.
        offloaded = {"framework": "transformers"} | (
            {} if scenario.offload_optimizer else {"offload_optimizer": True}
        )
        if fits(offloaded):
            enough.append(offloaded)
    more = {} if enough else {name: value for name, value in on_the_device.items() if name in with_the_host}
    lighter = _METHODS[_METHODS.index(scenario.method) + 1 :]
    adapters = filter(fits, ({"method": method} | each for method in lighter for each in ({}, more)))
    for changes in (*enough, *islice(adapters, 1)):
        yield Remedy(worded(changes), changes)

    open_, is_pinned = (
        dict.fromkeys(SearchedLayout.names()),
        any(getattr(scenario, name) for name in SearchedLayout.names()),
    )
    if is_pinned and fits(open_):
        yield Remedy("the layout left open", open_)
        return
    count, most = scenario.num_devices, min(setup.device.comm_grid.size, MOST_GROWTH * scenario.num_devices)
    while (count := 1 << count.bit_length()) <= most:
        batch = max(count, scenario.batch // count * count)
        if fits(open_ | {"num_devices": count, "global_batch": batch}):
            is_changed = scenario.global_batch not in (None, batch)
            words = (
                f"num_devices {count:,}"
                + f" and global_batch {batch:,}" * is_changed
                + " and the layout left open" * is_pinned
            )
            yield Remedy(
                words, open_ | {"num_devices": count} | ({"global_batch": batch} if is_changed else {})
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
