"""`tcast bench`: measure the kernels of this machine."""

import argparse
import csv
import io
import os
import re
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml, read_text, write_atomically
from tensor_cast.files.records import Record
from tensor_cast.files.text import append_whole

from .flags import positive_float
from .notes import note, progress
from .output import emit

if TYPE_CHECKING:
    from tensor_cast.calibration.bench import Bench, KernelSweep

EXAMPLES = """examples:
  tcast bench timings
  torchrun --nproc-per-node 8 --no-python tcast bench timings   # collectives
  tcast bench --input qkv.safetensors --backward"""
FAMILIES = ("gemm", "attention", "elementwise")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help="for the tables (default: timings)")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=FAMILIES,
        metavar="FAMILY",
        help=f"measure some of: {', '.join(FAMILIES)}",
    )
    parser.add_argument("--dtype", choices=("fp32", "bf16", "fp16"), help="default: bf16, or fp32 on a CPU")
    parser.add_argument("--name", help="what to call the device (default: its own name, or CPU)")
    parser.add_argument(
        "--max-ms",
        type=positive_float,
        metavar="X",
        help="stop growing a shape past this time (default: 50)",
    )
    real = parser.add_argument_group("attention on real inputs")
    real.add_argument(
        "--input", nargs="+", metavar="FILE", help="safetensors with Q, K and V, or a file each"
    )
    real.add_argument("--backward", action="store_true", help="time the backward pass too")


def run(args: argparse.Namespace) -> int:
    if args.name is not None and not re.fullmatch(r"\w[\w.-]*", args.name):
        raise InputError(f"--name {args.name!r} should be made of letters, digits and _.-")
    if args.input:
        from tensor_cast.calibration.bench_inputs import find_inputs

        if args.folder or args.only or args.max_ms:
            raise InputError("--input times one call and writes no tables; drop FOLDER, --only and --max-ms")
        inputs = find_inputs(args.input)
        if args.dtype not in (None, inputs[0].dtype):
            raise InputError(f"--input is timed as it is stored, in {inputs[0].dtype}; drop --dtype")
        emit([_bench(args).time_attention(inputs, args.backward)], args)
        return 0
    if args.backward:
        raise InputError("--backward times attention on real inputs; give --input too")

    folder = Path(args.folder or "timings")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a folder for the tables")
    if args.output and Path(args.output).resolve().parent == folder.resolve() and args.format == "csv":
        raise InputError(f"--output lies in {folder}, among the tables; put it elsewhere")
    under_torchrun = int(os.environ.get("WORLD_SIZE", 1)) > 1
    if under_torchrun and args.only:
        raise InputError("under torchrun only collectives are timed; drop --only")
    folder.mkdir(parents=True, exist_ok=True)
    bench = _bench(args)
    writes = not under_torchrun or os.environ.get("RANK") == "0"
    with bench.process_group() if under_torchrun else nullcontext():
        chosen = (sweep for sweep in bench.sweeps() if sweep.family.startswith(tuple(args.only or FAMILIES)))
        sweeps = list(bench.collective_sweeps() if under_torchrun else chosen)
        measured = _measure(bench, sweeps, args.max_ms or 50, folder if writes else None)
    if not writes:
        return 0

    counts = Counter(path for path, _ in measured)
    emit([{"table": str(path), "rows": count} for path, count in counts.items()], args)
    datasheet = folder / f"{bench.name}.yaml"
    _extend(datasheet, bench.datasheet([row for _, row in measured]))
    base = datasheet if datasheet.exists() else "PROFILE"
    note(f"Next: tcast calibrate {folder}/*.csv --device {base} --output my.yaml")
    return 0


def _extend(path: Path, figures: dict[str, Any]) -> None:
    """Figures that the file already has may be the user's own, and stay."""
    text = read_text(path) if path.exists() else ""
    new = {key: value for key, value in figures.items() if key not in (parse_yaml(text, str(path)) or {})}
    if new:
        write_atomically(path, f"{text.rstrip()}\n{yaml.safe_dump(new, sort_keys=False)}".lstrip())


def _bench(args: argparse.Namespace) -> "Bench":
    from tensor_cast.calibration.bench import Bench

    bench = Bench(args.dtype)
    bench.name = args.name or bench.name
    return bench


def _measure(
    bench: "Bench", sweeps: list["KernelSweep"], limit_ms: float, folder: Path | None
) -> list[tuple[Path, Record]]:
    """Each row is written as soon as it is measured, so an interruption loses none."""
    measured = []
    with progress(f"Measuring {bench.name}") if folder else nullcontext(lambda done, total: None) as update:
        for done, sweep in enumerate(sweeps):
            update(done, len(sweeps))
            for row in bench.measure(sweep, limit_ms):
                if folder:
                    measured.append((folder / f"{sweep.family}.csv", row))
                    _append(*measured[-1])
    return measured


def _append(path: Path, row: Record) -> None:
    header = next(csv.reader(read_text(path).splitlines()), None) if path.exists() else None
    if header not in (None, list(row)):
        raise InputError(f"{path} has other columns than tcast bench writes; choose another folder")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([row.values()] if header else [row, row.values()])
    append_whole(path, text.getvalue())
