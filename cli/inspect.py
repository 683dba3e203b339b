"""`tcast inspect`: the tensors of a safetensors checkpoint."""

import argparse
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.models.checkpoint_stats import TensorGroup, by_dtype, low_precision, value_range
from tensor_cast.models.safetensors import StoredTensor, read_checkpoint

from .notes import progress
from .output import emit
from .screen import table

EXAMPLES = """examples:
  tcast inspect ./Qwen3-32B-FP8 --summary
  tcast inspect model.safetensors --stats --format csv"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "checkpoint", metavar="CHECKPOINT", help="a .safetensors file, a folder of shards, or a hub id"
    )
    detail = parser.add_mutually_exclusive_group()
    detail.add_argument(
        "--stats", action="store_true", help="read the data too: each tensor's minimum and maximum"
    )
    detail.add_argument(
        "--summary", action="store_true", help="only the totals, by dtype and by name pattern"
    )


def run(args: argparse.Namespace) -> int:
    tensors = read_checkpoint(args.checkpoint)
    totals, patterns = by_dtype(tensors), low_precision(tensors)
    rows = [] if args.summary else _rows(tensors, args.stats)
    records = [group._asdict() for group in totals + patterns] if args.summary else rows
    emit(records, args, text=partial(_report, rows, totals, patterns))
    return 0


def _rows(tensors: list[StoredTensor], stats: bool) -> list[Record]:
    rows: list[Record] = [
        {"name": t.name, "dtype": t.dtype, "shape": str(list(t.shape)), "bytes": t.bytes} for t in tensors
    ]
    if stats:
        with progress("Reading tensors") as update:
            for done, (row, tensor) in enumerate(zip(rows, tensors, strict=True), 1):
                row.update(zip(("min", "max", "note"), value_range(tensor), strict=True))
                update(done, len(tensors))
    return rows


def _report(rows: list[Record], totals: list[TensorGroup], patterns: list[TensorGroup]) -> str:
    counts = ["tensors", "elements", "bytes"]
    size = sum(group.bytes for group in totals)
    sections = [
        table(rows) if rows else "",
        table([group._asdict() for group in totals], ["dtype", *counts]) if totals else "",
        "Low precision\n" + table([g._asdict() for g in patterns], ["name", "dtype", *counts])
        if patterns
        else "",
        f"{sum(group.tensors for group in totals):,} tensors, {size:,} bytes ({size / GIB:.2f} GiB)",
    ]
    return "\n\n".join(filter(None, sections))
