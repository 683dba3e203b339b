"""`workload`: what a log of requests, or a server's telemetry, holds."""

from functools import partial

import yaml

from tensor_cast.commands.command import SUFFIXES_WITH_HTML, YAML_SUFFIXES, Answer, Caller, Command, Document
from tensor_cast.commands.overwrites import WORKLOAD_FILE
from tensor_cast.errors import UnusedFieldError
from tensor_cast.report.workload_report import workload_report
from tensor_cast.results.trace_summary import describe_trace
from tensor_cast.spec.command_options import FileOrRows, TraceReading, file_or_rows
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import REQUIRED, Count, Topic, declare


class WorkloadRequest(TraceReading, CommandRequest):
    SEVERAL = ("trace",)

    trace: FileOrRows = declare(
        REQUIRED,
        Topic.COMMAND,
        "A log of requests, as `tcast replay` reads it, or the files of a server's telemetry.",
        is_positional=True,
        is_file=True,
        metavar="TRACE",
        parse=file_or_rows,
    )
    output_len: Count | None = declare(
        None,
        Topic.COMMAND,
        "The mean length of a reply, for llama.cpp's metrics, which count no requests.",
    )


def run(request: WorkloadRequest, caller: Caller) -> Answer:
    summary = describe_trace(request.trace, request.columns, request.trace_model, request.output_len)
    if request.output_len and summary.counts_requests:
        raise UnusedFieldError("output_len", "the `trace` counts its own requests")
    if caller.format != "yaml":
        return Answer([summary.to_record()], partial(workload_report, summary))
    comments = "".join(f"# {note}.\n" for note in summary.notes)
    content = yaml.safe_dump(summary.to_workload(), sort_keys=False, allow_unicode=True)
    return Answer(document=Document(comments + content))


COMMAND = Command(
    WorkloadRequest,
    run,
    examples=["tcast workload traffic.jsonl", "tcast workload grafana.csv --output ours.yaml"],
    epilog="An `output` that ends in .yaml is a workload file, which the other commands take as --workload.",
    suffixes=(*SUFFIXES_WITH_HTML, *YAML_SUFFIXES),
    stored_kind=WORKLOAD_FILE,
)
