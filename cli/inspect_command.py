"""`inspect`: the tensors of a safetensors or GGUF checkpoint."""

from collections.abc import Iterator
from functools import partial

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.models.checkpoint_stats import TensorGroup, by_dtype, low_precision, value_range
from tensor_cast.models.safetensors import read_checkpoint
from tensor_cast.report.document import Report, Section
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import REQUIRED, Topic, declare

_COUNTS = ("tensors", "elements", "bytes")


class InspectRequest(CommandRequest):
    checkpoint: str = declare(
        REQUIRED,
        Topic.COMMAND,
        "A .safetensors or .gguf file, a folder of shards, or a hub id.",
        is_positional=True,
        metavar="CHECKPOINT",
    )
    stats: bool = declare(False, Topic.COMMAND, "Also read the data, for each tensor's minimum and maximum.")
    summary: bool = declare(False, Topic.COMMAND, "Give only the totals, by dtype and by name pattern.")

    def problems(self) -> Iterator[InputError]:
        yield from self.at_most_one_of("stats", "summary")


def run(request: InspectRequest, caller: Caller) -> Answer:
    tensors = read_checkpoint(request.checkpoint)
    totals, patterns = by_dtype(tensors), low_precision(tensors)
    if request.summary:
        return Answer(
            [group._asdict() for group in totals + patterns], partial(_report, [], totals, patterns)
        )
    rows: list[Record] = [
        {"name": each.name, "dtype": each.dtype, "shape": str(list(each.shape)), "bytes": each.bytes}
        for each in tensors
    ]
    if request.stats:
        with caller.progress("Reading tensors") as update:
            for done, (row, tensor) in enumerate(zip(rows, tensors, strict=True), 1):
                row.update(zip(("min", "max", "note"), value_range(tensor), strict=True))
                update(done, len(tensors))
    return Answer(rows, partial(_report, rows, totals, patterns))


def _report(rows: list[Record], totals: list[TensorGroup], patterns: list[TensorGroup]) -> Report:
    sections = [
        Section.of_rows(rows),
        Section.of_rows([group._asdict() for group in totals], ["dtype", *_COUNTS]),
    ]
    if patterns:
        table = Section.of_rows([group._asdict() for group in patterns], ["name", "dtype", *_COUNTS])
        sections.append(table._replace(title="Low precision"))
    count, size_bytes = sum(group.tensors for group in totals), sum(group.bytes for group in totals)
    return Report.of(
        *sections, Section(code=f"{count:,} tensors, {size_bytes:,} bytes ({size_bytes / GIB:.2f} GiB)")
    )


COMMAND = Command(
    InspectRequest,
    run,
    examples=[
        "tcast inspect ./Qwen3-32B-FP8 --summary",
        "tcast inspect model.safetensors --stats --format csv",
    ],
)
