"""`profile`: a profiler's trace beside the prediction."""

from functools import partial

from tensor_cast.calibration.profiling.profile_result import ProfileRequest, ProfileResult, profile_of
from tensor_cast.commands.command import SUFFIXES_WITH_HTML, Answer, Caller, Command
from tensor_cast.errors import InputError
from tensor_cast.report.document import Report
from tensor_cast.spec.fields import Topic, declare


class ListingProfileRequest(ProfileRequest):
    ops: bool = declare(
        False,
        Topic.DETAIL,
        "List the products and attention calls with shapes, which replace the kinds in JSON, CSV and XLSX.",
    )


def run(request: ListingProfileRequest, caller: Caller) -> Answer:
    result = profile_of(request)
    records = result.calls() if request.ops else list(result)
    if not records:
        raise InputError(
            f"{request.trace} has no shapes for `ops`; record it with record_shapes, and no graphs"
        )
    remarks = [f"Warning: {warning}" for warning in result.warnings]
    return Answer(records, partial(_report, result, request.ops or caller.has_room), remarks=remarks)


def _report(result: ProfileResult, every_call: bool) -> Report:
    """JSON and CSV need none of the modules that write it."""
    from tensor_cast.report.profile_report import profile_report

    return profile_report(result, every_call=every_call)


COMMAND = Command(
    ListingProfileRequest,
    run,
    examples=[
        "tcast profile rank0.json.gz --model Qwen/Qwen3-8B --device H100 --on H200 B200",
        "tcast profile trace.json --model Qwen/Qwen3-8B --device H100 --query-len 512 --output profile.html",
    ],
    epilog="The batches come from vLLM's and SGLang's annotations, or else from the flags of `tcast step`.",
    suffixes=SUFFIXES_WITH_HTML,
)
