"""`step`: one forward pass."""

from functools import partial

from tensor_cast.commands.command import SUFFIXES_WITH_HTML, Answer, Caller, Command
from tensor_cast.commands.details import Details, detailed_answer
from tensor_cast.report.step_report import step_report
from tensor_cast.results.step_result import StepRequest, step_of


class DetailedStepRequest(Details, StepRequest):
    pass


def run(request: DetailedStepRequest, caller: Caller) -> Answer:
    result = step_of(request)
    for note in result.notes:
        caller.note(note)
    records = result.operators() if request.ops else [result.to_record()]
    report = partial(step_report, result, operators=request.ops or caller.has_room)
    return detailed_answer(request, caller, [result], records, report, traced=[result])


COMMAND = Command(
    DetailedStepRequest,
    run,
    examples=[
        "tcast step Qwen/Qwen3-32B --device H100 --batch-size 32 --context-len 512 --ops",
        "tcast step Qwen/Qwen3-8B --device H100 --batch-size 1 40 --query-len 2048 1 --context-len 0 3000",
        "tcast step Qwen/Qwen3-32B --device H100 --num-devices 4 --batch-size 32 --query-len 4 "
        "--context-len 8192 --decode --output step.html",
    ],
    suffixes=SUFFIXES_WITH_HTML,
)
