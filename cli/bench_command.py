"""`bench`: measure the kernels of this machine."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

import yaml

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml, read_text, write_atomically
from tensor_cast.files.records import Record
from tensor_cast.files.text import append_whole
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import Positive, Topic, declare

from .progress import ProgressLine

if TYPE_CHECKING:
    from tensor_cast.calibration.bench import Bench, KernelSweep

Family = Literal["gemm", "attention", "elementwise"]


class BenchRequest(CommandRequest):
    folder: str = declare(
        "timings",
        Topic.COMMAND,
        "The folder for the tables of timings.",
        is_positional=True,
        metavar="FOLDER",
    )
    only: Sequence[Family] = declare(
        (), Topic.COMMAND, "Measure only these families of kernels.", metavar="FAMILY"
    )
    dtype: Literal["fp32", "bf16", "fp16"] | None = declare(
        None, Topic.COMMAND, "The format of the operands (default: bf16, or fp32 on a CPU)."
    )
    name: str | None = declare(
        None, Topic.COMMAND, "What to call the device (default: its own name, or CPU)."
    )
    max_ms: Positive = declare(50.0, Topic.COMMAND, "Stop growing a shape once it takes this long.")
    input: Sequence[str] = declare(
        (),
        Topic.COMMAND,
        "Time attention on the Q, K and V in a safetensors file, or in a file each.",
        is_file=True,
        metavar="FILE",
    )
    backward: bool = declare(False, Topic.COMMAND, "Also time the backward pass of attention on `input`.")

    def problems(self) -> Iterator[InputError]:
        if self.name is not None and not re.fullmatch(r"\w[\w.-]*", self.name):
            yield InputError(f"`name` {self.name!r} should be made of letters, digits and _.-")
        if self.input and any(map(self.is_given, ["folder", "only", "max_ms"])):
            yield InputError(
                "`input` times one call and writes no tables; drop `folder`, `only` and `max_ms`"
            )
        if self.backward and not self.input:
            yield InputError("`backward` times attention on real inputs; give `input` too")


def run(request: BenchRequest, caller: Caller) -> Answer:
    return _time_attention(request) if request.input else _time_kernels(request, caller)


def _time_attention(request: BenchRequest) -> Answer:
    from tensor_cast.calibration.bench_inputs import find_inputs

    inputs = find_inputs(list(request.input))
    if request.dtype not in (None, inputs[0].dtype):
        raise InputError(f"`input` is timed as it is stored, in {inputs[0].dtype}; drop `dtype`")
    return Answer([_bench(request).time_attention(inputs, request.backward)])


def _time_kernels(request: BenchRequest, caller: Caller) -> Answer:
    folder = Path(request.folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a folder for the tables", "folder")
    if caller.output and Path(caller.output).resolve().parent == folder.resolve() and caller.format == "csv":
        raise InputError(f"`output` lies in {folder}, among the tables; put it elsewhere")
    under_torchrun = int(os.environ.get("WORLD_SIZE", 1)) > 1
    if under_torchrun and request.only:
        raise InputError("under torchrun only collectives are timed; drop `only`")
    folder.mkdir(parents=True, exist_ok=True)
    bench = _bench(request)
    writes = not under_torchrun or os.environ.get("RANK") == "0"
    with bench.process_group() if under_torchrun else nullcontext():
        families = tuple(request.only or get_args(Family))
        chosen = (sweep for sweep in bench.sweeps() if sweep.family.startswith(families))
        sweeps = list(bench.collective_sweeps() if under_torchrun else chosen)
        measured = _measure(bench, sweeps, request.max_ms, folder if writes else None)
    if not writes:
        return Answer(is_empty=True)

    datasheet = folder / f"{bench.name}.yaml"
    _extend(datasheet, bench.datasheet([row for _, row in measured]))
    base = datasheet if datasheet.exists() else "PROFILE"
    next_step = f"Next: tcast calibrate {folder}/*.csv --device {base} --output my.yaml"
    caller.until_written.callback(caller.note, next_step)
    counts = Counter(path for path, _ in measured)
    return Answer([{"table": str(path), "rows": count} for path, count in counts.items()])


def _extend(path: Path, figures: dict[str, Any]) -> None:
    """Figures that the file already has may be the user's own, and stay."""
    text = read_text(path) if path.exists() else ""
    new = {key: value for key, value in figures.items() if key not in (parse_yaml(text, str(path)) or {})}
    if new:
        write_atomically(path, f"{text.rstrip()}\n{yaml.safe_dump(new, sort_keys=False)}".lstrip())


def _bench(request: BenchRequest) -> "Bench":
    from tensor_cast.calibration.bench import Bench

    bench = Bench(request.dtype)
    bench.name = request.name or bench.name
    return bench


def _measure(
    bench: "Bench", sweeps: list["KernelSweep"], limit_ms: float, folder: Path | None
) -> list[tuple[Path, Record]]:
    """Each row is written as soon as it is measured, so an interruption loses none."""
    measured = []
    with (
        ProgressLine().stage(f"Measuring {bench.name}")
        if folder
        else nullcontext(lambda done, total: None) as update
    ):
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


COMMAND = Command(
    BenchRequest,
    run,
    examples=[
        "tcast bench timings",
        "torchrun --nproc-per-node 8 --no-python tcast bench timings",
        "tcast bench --input qkv.safetensors --backward",
    ],
    epilog="Under torchrun, it times collectives. For a machine without a profile it also writes a "
    "datasheet, which knows one number format and one node.",
)
