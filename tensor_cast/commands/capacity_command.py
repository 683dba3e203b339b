"""`capacity`: the highest request rate that one deployment sustains."""

from functools import partial

from tensor_cast.commands.command import NOTHING_QUALIFIES, SUFFIXES_WITH_HTML, Answer, Caller, Command
from tensor_cast.planner.capacity import CapacityRequest, capacity_or_reason
from tensor_cast.report.capacity_report import capacity_report
from tensor_cast.report.document import Report


def run(request: CapacityRequest, caller: Caller) -> Answer:
    with caller.progress("Trying rates") as update:
        found = capacity_or_reason(request, update)
    if isinstance(found, str):
        return Answer([], lambda: Report(found, [], []), NOTHING_QUALIFIES, remarks=[found])
    return Answer([found], partial(capacity_report, found))


COMMAND = Command(
    CapacityRequest,
    run,
    examples=[
        "tcast capacity Qwen/Qwen3-32B --device H100 --num-devices 2 --max-tpot-ms 40",
        'tcast capacity --from-command "vllm serve Qwen/Qwen3-8B" --device H100 --max-ttft-ms 1000 '
        "--percentile 99",
    ],
    suffixes=SUFFIXES_WITH_HTML,
    schedules=True,
)
