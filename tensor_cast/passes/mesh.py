"""Devices as a mesh of named axes, and how a tensor lies on them. The words are those of torch's DTensor."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from tensor_cast.graph.ops import Collective, Op, Tensor, View

AXES = ("replicas", "cfg", "pp", "dp", "attention_dp", "cp", "ring", "ulysses", "tp")
"""Outermost first, so the ranks along `tp` are neighbours."""

Kind = Literal["replicate", "partial", "shard_tokens", "shard_features"]

_COLLECTIVES: dict[tuple[str, str], Any] = {
    ("partial", "replicate"): "all_reduce",
    ("partial", "shard"): "reduce_scatter",
    ("shard", "replicate"): "all_gather",
    ("shard", "shard"): "alltoall",
}


class Axis(NamedTuple):
    """The ranks 0, `stride`, 2 × `stride` and so on."""

    size: int
    stride: int = 1


class Placement(NamedTuple):
    """How a tensor lies on `ranks` neighbours. Each further group of as many has other tokens."""

    kind: Kind
    ranks: int
    copies: float = 1
    """Of shards that cannot be cut so fine, such as KV heads: the ranks that hold each element."""

    @property
    def feature_share(self) -> float:
        return self.copies / self.ranks if self.kind == "shard_features" else 1


class Splits(NamedTuple):
    """Other ways to use the devices of a stage. They add none, and a degree of None is `tp`."""

    dcp: int = 1
    sequence_parallel: bool = False
    mlp_tp: int | None = None
    o_proj_tp: int | None = None
    head_tp: int | None = None
    vision_tp: int | None = None
    enable_eplb: bool = False
    num_redundant_experts: int = 0
    shared_expert_ranks: int = 0

    @classmethod
    def of(cls, fields: object) -> "Splits":
        return cls(**{name: value for name in cls._fields if (value := getattr(fields, name))})


NO_SPLITS = Splits()


@dataclass(frozen=True, kw_only=True)
class Mesh:
    replicas: int = 1
    cfg: int = 1
    """The two passes of classifier-free guidance."""
    pp: int = 1
    dp: int = 1
    """Copies of a stage that are trained together."""
    attention_dp: int = 1
    cp: int = 1
    ring: int = 1
    ulysses: int = 1
    tp: int = 1
    ep: int = 1
    """Experts span `attention_dp`, `cp` and `tp`. What this leaves over of them slices each expert."""
    splits: Splits = NO_SPLITS

    def __getitem__(self, names: str | tuple[str, ...]) -> Axis:
        """One axis, or a run of them flattened."""
        places = [AXES.index(name) for name in ([names] if isinstance(names, str) else names)]
        sizes = [getattr(self, name) for name in AXES]
        return Axis(math.prod(sizes[min(places) : max(places) + 1]), math.prod(sizes[max(places) + 1 :]))

    @property
    def devices_per_stage(self) -> int:
        return self.attention_dp * self.cp * self.ring * self.ulysses * self.tp

    @property
    def devices_per_replica(self) -> int:
        return self.cfg * self.pp * self.dp * self.devices_per_stage

    @property
    def expert_tp(self) -> int:
        return self.devices_per_stage // self.ep

    def __str__(self) -> str:
        others = (name for name in (*AXES[1:-1], "ep", "replicas") if getattr(self, name) > 1)
        return " ".join(f"{name}={getattr(self, name)}" for name in ("tp", *others))


def redistribute(name: str, tensor: Tensor, axis: Axis, before: Kind, after: Kind, buffer: int) -> Op:
    """What changes the placement of one rank's `tensor` along an axis. It writes `buffer`."""
    source, target = before.partition("_")[0], after.partition("_")[0]
    growth = axis.size ** ((source == "shard") - (target == "shard"))
    result = replace(tensor.scaled(growth), buffer=buffer)
    if source == "replicate":
        return View(name=name, inputs=(tensor,), outputs=(result,))
    return Collective(
        name=name,
        inputs=(tensor,),
        outputs=(result,),
        collective=_COLLECTIVES[source, target],
        ranks=axis.size,
        stride=axis.stride,
        message_bytes=(result if growth > 1 else tensor).bytes,
    )


def moves(before: Placement, after: Placement) -> list[tuple[Axis, Kind, Kind]]:
    """The changes, an axis at a time, that lead from one to the other. Those that shrink it come first."""
    inner, outer = sorted((before.ranks, after.ranks))
    within = Axis(inner), before.kind, after.kind
    steps: list[tuple[Axis, Kind, Kind]] = (
        [(Axis(outer // inner, inner), before.kind, "shard_tokens"), within]
        if before.ranks > after.ranks
        else [within, (Axis(outer // inner, inner), "shard_tokens", after.kind)]
    )
    return [(axis, source, target) for axis, source, target in steps if axis.size > 1 and source != target]
