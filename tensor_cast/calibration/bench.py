"""Measuring this machine's kernels, as the rows of kernel tables."""

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import torch
import torch.distributed as dist
from safetensors import safe_open
from torch.nn import functional
from torch.nn.attention.bias import causal_lower_right

from tensor_cast.calibration.bench_inputs import Stored
from tensor_cast.calibration.bench_timer import time_us
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB, element_bytes

_DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
# Copies of the data take turns, as the layers of a model do, so that no call finds its own in a cache.
_COLD_BYTES = 256 * 2**20
_MOST_COPIES = 64
_LARGEST_CASE_BYTES = GIB
_HEADROOM = 1.1

_WEIGHTS = [(256, 1024), (512, 512), (1024, 1024), (1024, 4096), (2048, 512), (2560, 2048), (4096, 1024)]
_WEIGHTS += [(4096, 4096), (4096, 14336), (6144, 4096), (10240, 8192), (28672, 4096), (32768, 1024)]
_TOKENS = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192]
_HEADS = [(4, 1, 128), (8, 8, 64), (16, 16, 64), (16, 2, 128), (32, 8, 128), (8, 4, 256)]
_WIDTHS = [512, 1024, 4096, 14336]
_POINTWISE: dict[str, tuple[int, Callable[..., object]]] = {
    "copy": (1, torch.clone),
    "add": (2, torch.add),
    "gelu": (1, functional.gelu),
    "layernorm": (1, lambda x: functional.layer_norm(x, x.shape[-1:])),
    "rmsnorm": (1, lambda x: functional.rms_norm(x, x.shape[-1:])),
}


class KernelCase(NamedTuple):
    columns: Record
    function: Callable[..., object]
    shapes: list[tuple[int, ...]]
    """Of its arguments, which are filled at random: zeros would draw less power and run faster."""


class KernelSweep(NamedTuple):
    """Cases that grow, so that the first to take too long ends it."""

    family: str
    cases: list[KernelCase]


class Bench:
    def __init__(self, dtype: str | None = None) -> None:
        cuda = torch.cuda.is_available()
        self.device = (
            torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0))) if cuda else torch.device("cpu")
        )
        self.dtype = dtype or ("bf16" if cuda else "fp32")
        self.name = as_name(torch.cuda.get_device_name(self.device)) if cuda else "CPU"
        self._random = torch.empty(0)

    def sweeps(self) -> Iterator[KernelSweep]:
        for n, k in _WEIGHTS:
            columns = {"dtype": self.dtype, "m": 0, "n": n, "k": k}
            yield KernelSweep(
                "gemm", [KernelCase(columns | {"m": m}, functional.linear, [(m, k), (n, k)]) for m in _TOKENS]
            )
        for heads in _HEADS:
            for batch in (1, 8):
                cases = [self._attention(batch, "seq_len", 2**power, *heads) for power in range(4, 15)]
                yield KernelSweep("attention_prefill", cases)
            for batch in (1, 8, 64):
                cases = [self._attention(batch, "kv_len", 4**power, *heads) for power in range(2, 8)]
                yield KernelSweep("attention_decode", cases)
        for op in _POINTWISE:
            for width in _WIDTHS:
                yield KernelSweep("elementwise", [self._pointwise(op, 4**power, width) for power in range(7)])

    def collective_sweeps(self) -> Iterator[KernelSweep]:
        ranks = dist.get_world_size()
        columns = {"num_devices": ranks, "num_nodes": ranks // int(os.environ.get("LOCAL_WORLD_SIZE", ranks))}
        for op in ("all_reduce", "all_gather", "reduce_scatter", "alltoall"):
            yield KernelSweep(
                "collective", [self._collective(op, 2**power, columns) for power in range(6, 25)]
            )

    def measure(self, sweep: KernelSweep, limit_ms: float) -> Iterator[Record]:
        for columns, function, shapes in sweep.cases:
            size_bytes = sum(math.prod(shape) for shape in shapes) * element_bytes(self.dtype)
            if size_bytes > _LARGEST_CASE_BYTES:
                return
            copies = 1 if dist.is_initialized() else min(_MOST_COPIES, 1 + int(_COLD_BYTES // size_bytes))
            try:
                latency_us = self._time_us(function, shapes, copies)
            except torch.OutOfMemoryError:
                return
            yield {
                "device": self.name,
                "engine": "eager",
                **columns,
                "latency_us": float(f"{latency_us:.4g}"),
            }
            if latency_us > 1e3 * limit_ms:
                return

    def time_attention(self, inputs: Sequence[Stored], backward: bool) -> Record:
        q, k, v = (self._load(stored).requires_grad_(backward) for stored in inputs)
        sizes = dict(zip(("batch", "heads", "seq_len", "head_dim"), q.shape, strict=True))
        record = {
            "device": self.name,
            "dtype": inputs[0].dtype,
            **sizes,
            "kv_heads": k.shape[1],
            "kv_len": k.shape[2],
        }
        with torch.no_grad():
            record["forward_us"] = time_us([partial(_attend, q, k, v)], self.device)
        if backward:
            output = _attend(q, k, v)
            call = partial(
                torch.autograd.grad, output, (q, k, v), torch.randn_like(output), retain_graph=True
            )
            # Autograd runs on the forward pass's stream, which a graph cannot capture afterwards.
            record["backward_us"] = time_us([call], self.device, graph=False)
        return record

    def datasheet(self, rows: Sequence[Record]) -> dict[str, Any]:
        """What the rows tell of a machine that has no profile: the best rates seen, with headroom."""
        figures: dict[str, Any] = {}
        if products := [row for row in rows if "m" in row]:
            tflops = _peak((2e-6 * row["m"] * row["n"] * row["k"], row) for row in products)
            moved = [(row.get("bytes_moved", 0), row) for row in rows]
            moved += [(row["n"] * row["k"] * element_bytes(self.dtype), row) for row in products]
            # Smaller cases may have run from the cache.
            cold_bytes = min(_COLD_BYTES / _MOST_COPIES, max(size for size, _ in moved))
            gb_s = _peak((size / 1e3, row) for size, row in moved if size >= cold_bytes)
            compute: dict[str, Any] = {"matrix_tflops": {self.dtype: tflops}}
            if self.device.type == "cuda":
                properties = torch.cuda.get_device_properties(self.device)
                capacity_bytes, compute["units"] = properties.total_memory, properties.multi_processor_count
            else:
                capacity_bytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
                compute |= {"vector_tflops": {self.dtype: tflops}, "units": torch.get_num_threads()}
            figures = {
                "schema_version": 1,
                "description": "the best rates that tcast bench saw, plus a tenth",
                **(
                    {}
                    if self.device.type == "cuda"
                    else {"architecture": "cpu", "host": {"is_unified": True}}
                ),
                "compute": compute,
                "memory": {"capacity_gib": round(capacity_bytes / GIB, 2), "bandwidth_gb_s": gb_s},
            }
        if in_node := [row for row in rows if row.get("num_nodes") == 1]:
            gb_s = _peak((_bytes_sent(row) / 1e3, row) for row in in_node)
            figures["comm_grid"] = {"node": {"group_size": in_node[0]["num_devices"], "bandwidth_gb_s": gb_s}}
        return figures

    @contextmanager
    def process_group(self) -> Iterator[None]:
        if self.device.type == "cuda":
            torch.cuda.set_device(self.device)
        dist.init_process_group("nccl" if self.device.type == "cuda" else "gloo")
        try:
            yield
        finally:
            dist.destroy_process_group()

    def _time_us(self, function: Callable[..., object], shapes: list[tuple[int, ...]], copies: int) -> float:
        lengths = [math.prod(shape) for shape in shapes]
        if len(self._random) < copies * sum(lengths):
            self._random = torch.randn(
                2 * copies * sum(lengths), dtype=_DTYPES[self.dtype], device=self.device
            )
        parts = iter(self._random[: copies * sum(lengths)].split(lengths * copies))
        calls = [partial(function, *(next(parts).view(shape) for shape in shapes)) for _ in range(copies)]
        latency_us = time_us(calls, self.device, graph=not dist.is_initialized())
        if dist.is_initialized():
            # The slowest rank's time, so that all of them end a sweep together.
            shared = torch.tensor(latency_us, device=self.device)
            dist.all_reduce(shared, op=dist.ReduceOp.MAX)
            latency_us = shared.item()
        return latency_us

    def _attention(
        self, batch: int, column: str, length: int, heads: int, kv_heads: int, width: int
    ) -> KernelCase:
        queries = length if column == "seq_len" else 1
        sizes = {"batch": batch, column: length, "heads": heads, "kv_heads": kv_heads, "head_dim": width}
        new, cache = (batch, kv_heads, queries, width), (batch, kv_heads, length, width)
        shapes: list[tuple[int, ...]] = [(batch, heads, queries, width), new, new, cache, cache]
        return KernelCase({"kv_dtype": self.dtype, **sizes, "window": 0}, _write_and_attend, shapes)

    def _pointwise(self, op: str, tokens: int, width: int) -> KernelCase:
        inputs, function = _POINTWISE[op]
        bytes_moved = round((inputs + 1) * tokens * width * element_bytes(self.dtype))
        columns = {"op": op, "tokens": tokens, "width": width, "bytes_moved": bytes_moved}
        return KernelCase(columns, function, [(tokens, width)] * inputs)

    def _collective(self, op: str, part: int, columns: Record) -> KernelCase:
        whole = part * columns["num_devices"]
        calls: dict[str, tuple[Callable[..., object], list[tuple[int, ...]]]] = {
            # A maximum moves the same data as a sum, and does not overflow when repeated.
            "all_reduce": (partial(dist.all_reduce, op=dist.ReduceOp.MAX), [(whole,)]),
            "all_gather": (dist.all_gather_single, [(whole,), (part,)]),
            "reduce_scatter": (dist.reduce_scatter_single, [(part,), (whole,)]),
            "alltoall": (dist.all_to_all_single, [(whole,), (whole,)]),
        }
        size_bytes = round(whole * element_bytes(self.dtype))
        return KernelCase(
            {"engine": dist.get_backend(), "op": op, **columns, "bytes": size_bytes}, *calls[op]
        )

    def _load(self, stored: Stored) -> torch.Tensor:
        with safe_open(stored.path, framework="pt") as file:
            tensor: torch.Tensor = file.get_tensor(stored.name)
        return tensor.to(self.device)


def as_name(reported: str) -> str:
    """Return a device's own name as one that a profile and its file can have."""
    return "_".join(re.findall(r"[\w.-]+", reported))


def _bytes_sent(row: Record) -> float:
    """Each rank keeps its own part of a buffer, and an all-reduce sends the rest twice."""
    ranks = row["num_devices"]
    return float(row["bytes"] * (ranks - 1) / ranks * (2 if row["op"] == "all_reduce" else 1))


def _peak(amounts: Iterable[tuple[float, Record]]) -> float:
    return float(f"{_HEADROOM * max(amount / row['latency_us'] for amount, row in amounts):.3g}")


def _attend(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    """Causal, with the queries at the end of the keys."""
    queries, keys = q.shape[2], k.shape[2]
    mask = causal_lower_right(queries, keys) if 1 < queries < keys else None
    return functional.scaled_dot_product_attention(q, k, v, mask, is_causal=queries == keys, enable_gqa=True)


def _write_and_attend(
    q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, k_cache: torch.Tensor, v_cache: torch.Tensor
) -> torch.Tensor:
    k_cache[:, :, -k.shape[2] :] = k
    v_cache[:, :, -v.shape[2] :] = v
    return _attend(q, k_cache, v_cache)
