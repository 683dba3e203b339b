"""Collectives over the communication grid.

A group is cut into one hop for each level that it spans. Latencies add up over the hops, but transfers
overlap, as each level works on another chunk of the buffer.
"""

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from tensor_cast.batch import Number
from tensor_cast.cost.device_limits import Cost, smooth_max
from tensor_cast.device.fits import CollectiveFit
from tensor_cast.device.grid import CommGrid, Level
from tensor_cast.graph.ops import parts_reached
from tensor_cast.tape import maximum, minimum

OPERATIONS = ("all_reduce", "all_gather", "reduce_scatter", "alltoall", "send_recv")
_TORUS_AXES = {"ring": 1, "torus_2d": 2, "torus_3d": 3}
THROUGH_THE_HOST = 4
"""How many times slower a short transfer is without peer-to-peer: it is written to the host's memory and then
read, so it crosses the bus twice and its two directions no longer overlap."""
STAGING_BYTES = 4 * 2**20
"""NCCL's buffer in the host. Beyond it, one chunk is read while the next is written, at the link's rate."""


class Hop(NamedTuple):
    level: Level
    members: int
    """The parts of the level that take part: devices in a node, or nodes in a cluster."""
    inner_ranks: int
    """Ranks in each of those parts."""
    bytes_per_us: float
    """Over the links that lead to other members."""
    network: bool


class Algorithm(NamedTuple):
    latency_us: Number
    us_per_byte: Number


class Plan(NamedTuple):
    algorithms: tuple[Algorithm, ...]
    sharpness: Number
    wire_us_per_byte: Number
    """What the links allow at best, whatever the algorithm."""


def route(grid: CommGrid, ranks: int, stride: int = 1) -> list[Hop]:
    """The hops of devices 0, stride, 2 x stride..., innermost first."""
    hops = []
    inner_size = inner_ranks = 1
    for level in grid.levels:
        level_ranks = min(ranks, math.ceil(level.group_size / stride))
        members = math.ceil(level_ranks / inner_ranks)
        if members > 1:
            share = _share_of_links(level, members, level.group_size // inner_size)
            network = inner_size > 1 and level.topology == "switch"
            hops.append(Hop(level, members, inner_ranks, level.bandwidth_gb_s * 1e3 * share, network))
        inner_size, inner_ranks = level.group_size, level_ranks
    return hops


def _share_of_links(level: Level, members: int, all_members: int) -> float:
    if level.topology == "full_mesh":
        return (members - 1) / (all_members - 1)
    if level.topology in _TORUS_AXES and members < all_members:
        # A block of a torus has no wrap-around, so it uses one of the two links of each axis that it spans.
        axes = _TORUS_AXES[level.topology]
        return min(axes, math.ceil(math.log2(members))) / (2 * axes)
    return 1.0


def plan(fit: CollectiveFit, op: str, hops: Sequence[Hop], stated: bool, top_k: int = 0) -> Plan:
    """With `stated`, a level's own latency and efficiency take the place of the fit's.

    An all-to-all of tokens to `top_k` experts, when it runs in bulk, sends a token once to each node.
    """
    if op == "send_recv":
        hops = [hops[-1]._replace(members=2, inner_ranks=1)]
    ranks = hops[-1].members * hops[-1].inner_ranks
    protocols = [
        (True, 0, 0.0, fit.tree_step_us, fit.tree_efficiency),
        (False, 0, fit.ring_setup_us, fit.ring_step_us, fit.ring_efficiency),
        (False, top_k, fit.bulk_setup_us, fit.bulk_step_us, fit.bulk_efficiency),
    ]
    algorithms = []
    for tree, merged, setup_us, step_us, efficiency in protocols:
        latency_us, filling_us = fit.floor_us + setup_us, 0.0
        us_per_byte, short_us_per_byte = 0.0, 0.0
        for hop in hops:
            hop_step_us = fit.network_step_us if hop.network else step_us
            hop_efficiency = fit.network_efficiency if hop.network else efficiency * _scaling(fit, hop)
            if stated and hop.level.latency_us is not None:
                hop_step_us = hop.level.latency_us
            if stated and hop.level.efficiency is not None:
                hop_efficiency = hop.level.efficiency
            rate, slowdown = hop.bytes_per_us * hop_efficiency, 1
            if not hop.level.peer_to_peer:
                hop_step_us, slowdown = 2 * hop_step_us, THROUGH_THE_HOST
                filling_us = filling_us + (slowdown - 1) * STAGING_BYTES / rate
            steps, sent = _steps_and_share(op, hop, ranks, tree, merged)
            latency_us = latency_us + steps * hop_step_us
            us_per_byte = maximum(us_per_byte, sent / rate)
            short_us_per_byte = maximum(short_us_per_byte, slowdown * sent / rate)
        algorithms.append(Algorithm(latency_us, short_us_per_byte))
    # The last protocol, the bulk ring, overlaps its chunks once the host's buffer is full.
    if not all(hop.level.peer_to_peer for hop in hops):
        algorithms.append(Algorithm(latency_us + filling_us, us_per_byte))
    # Switches that reduce in flight can spare an all-reduce its second pass.
    least = "reduce_scatter" if op == "all_reduce" else op
    wire = max(_steps_and_share(least, hop, ranks, False, top_k)[1] / hop.bytes_per_us for hop in hops)
    for hop in (hop for hop in hops if hop.network):
        efficiency = (stated and hop.level.efficiency) or fit.network_efficiency
        sent = _steps_and_share(op, hop, ranks, False, top_k)[1]
        wire = maximum(wire, sent / (hop.bytes_per_us * efficiency))
    return Plan(tuple(algorithms), fit.sharpness, wire)


def _steps_and_share(op: str, hop: Hop, ranks: int, tree: bool, top_k: int) -> tuple[int, float]:
    """Steps in a row, and the share of the buffer that one rank sends over this level."""
    members = hop.members
    if op == "send_recv":
        return 1, 1.0
    if top_k and hop.network:
        return 1, (1 - 1 / members) * parts_reached(members, top_k) / parts_reached(ranks, top_k)
    if op == "alltoall":
        # Every part goes straight to its rank; on a torus that is a quarter of the way round each axis.
        axes = _TORUS_AXES.get(hop.level.topology)
        distance = max(1.0, axes * members ** (1 / axes) / 4) if axes else 1.0
        return math.ceil(distance), distance * (members - 1) * hop.inner_ranks / ranks
    passes = 2 if op == "all_reduce" else 1
    if tree:
        return passes * math.ceil(math.log2(members)), passes / hop.inner_ranks
    return passes * (members - 1), passes * (members - 1) / members / hop.inner_ranks


def _scaling(fit: CollectiveFit, hop: Hop) -> Number:
    if hop.level.topology not in ("switch", "pcie"):
        return 1.0
    doublings = math.log2(hop.members)
    return fit.scaling ** min(doublings - 1, 1) * fit.wide_scaling ** min(max(doublings - 2, 0), 1)


def collective(plan: Plan, size_bytes: Number) -> Cost:
    """The fastest algorithm wins."""
    speeds = [1 / (latency + size_bytes * per_byte + 1e-12) for latency, per_byte in plan.algorithms]
    wire_us = size_bytes * plan.wire_us_per_byte
    moving_us = maximum(wire_us, size_bytes * reduce(minimum, (each.us_per_byte for each in plan.algorithms)))
    return Cost(maximum(1 / smooth_max(plan.sharpness, *speeds), wire_us), 0.0, size_bytes, 0.0, moving_us)


def no_collective(size_bytes: Number) -> Cost:
    return Cost(0.0 * size_bytes, 0.0, 0.0, 0.0, 0.0)


def variant(op: str, hops: Sequence[Hop]) -> str:
    """A shared bus behaves so unlike dedicated links that it has its own fits."""
    return f"{op}_pcie" if any(hop.level.topology == "pcie" for hop in hops) else op
