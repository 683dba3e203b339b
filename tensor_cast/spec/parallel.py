"""How a served model is split over devices."""

from typing import Annotated, Any

from pydantic import Field

from tensor_cast.spec.fields import Count, Few, FieldSection, Topic, declare, is_zero

PREFILL, DECODE = ("prefill",), ("decode",)


class Degrees(FieldSection):
    """The degrees that are chosen when they are left out."""

    tp: Count | None = declare(None, Topic.LAYOUT, "Tensor-parallel size.", is_common=True, per_pool=True)
    pp: Count | None = declare(None, Topic.LAYOUT, "Pipeline-parallel size.", is_common=True, per_pool=True)
    attention_dp: Count | None = declare(
        None,
        Topic.LAYOUT,
        "The number of data-parallel attention ranks that share the experts.",
        per_pool=True,
    )
    ep: Count | None = declare(
        None, Topic.LAYOUT, "Expert-parallel size, over the tp × attention_dp devices.", per_pool=True
    )


class FurtherSplits(FieldSection):
    """The splits that are off unless they are given."""

    cp: Count | None = declare(
        None,
        Topic.LAYOUT,
        "Prefill context-parallel size: each prompt is shared by this many times the devices.",
        pools=PREFILL,
    )
    sequence_parallel: bool = declare(
        False,
        Topic.SPLITS,
        "Give each tensor-parallel rank its own tokens between the split matrices.",
        label="Sequence parallelism",
        pools=PREFILL,
    )
    vision_tp: Count | None = declare(
        None,
        Topic.SPLITS,
        "Tensor-parallel size of the vision tower (default: `tp`). With 1, each device takes its own images.",
        label="TP of the vision tower",
        pools=PREFILL,
    )
    dcp: Count | None = declare(
        None,
        Topic.SPLITS,
        "Decode context-parallel size: this many of the `tp` devices share each sequence's KV cache.",
        pools=DECODE,
    )
    mlp_tp: Count | None = declare(
        None,
        Topic.SPLITS,
        "Tensor-parallel size of the dense MLP (default: `tp`).",
        label="TP of the MLP",
        pools=DECODE,
    )
    o_proj_tp: Count | None = declare(
        None,
        Topic.SPLITS,
        "Tensor-parallel size of attention's output projection (default: `tp`).",
        label="TP of the output projection",
        pools=DECODE,
    )
    head_tp: Count | None = declare(
        None,
        Topic.SPLITS,
        "Tensor-parallel size of the LM head (default: `tp`).",
        label="TP of the LM head",
        pools=DECODE,
    )
    shared_expert_ranks: Count | None = declare(
        None,
        Topic.SPLITS,
        "The number of expert-parallel ranks that run only the shared experts.",
        label="Ranks for shared experts",
        pools=DECODE,
    )
    enable_eplb: bool = declare(
        False,
        Topic.SPLITS,
        "Place the experts so that their load is even (EPLB).",
        label="Balance the experts",
    )
    num_redundant_experts: Annotated[int, Field(ge=0, le=4096)] | None = declare(
        None,
        Topic.SPLITS,
        "The number of further copies of each layer's busiest experts. It implies `enable_eplb`.",
        label="Redundant experts",
    )

    @staticmethod
    def normalize(fields: dict[str, Any]) -> None:
        redundant = fields.get("num_redundant_experts")
        if redundant is not None and not is_zero(redundant):
            fields["enable_eplb"] = True

    @staticmethod
    def names_in(role: str) -> list[str]:
        """Return the splits that apply to one of two pools or, for an empty role, to the only one."""
        return [name for name, spec in FurtherSplits.specs().items() if role in ("", *spec.pools)]


class ParallelConfig(Degrees, FurtherSplits):
    micro_batches: Few = declare(
        1,
        Topic.LAYOUT,
        "Split each step into this many micro-batches, so that one's communication overlaps another's "
        "compute.",
        label="Micro-batches",
        is_plan_choice=True,
    )
    routing_skew: Annotated[float, Field(ge=0)] | None = declare(
        None, Topic.LAYOUT, "How unevenly tokens are routed to experts. With 0, routing is uniform."
    )

    @property
    def world_size(self) -> int:
        """The number of devices in one replica, counting a degree that is left open as 1."""
        return (self.tp or 1) * (self.pp or 1) * (self.attention_dp or 1) * (self.cp or 1)
