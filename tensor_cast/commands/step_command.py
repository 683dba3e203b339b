"""`step`: one forward pass."""

from functools import partial

from tensor_cast.commands.command import SUFFIXES_WITH_HTML, Answer, Caller, Command
from tensor_cast.commands.details import Details, detailed_answer
from tensor_cast.planner.choices import compare, listed
from tensor_cast.report.step_report import compared_steps_report, step_report
from tensor_cast.results.step_result import StepRequest, step_of


class DetailedStepRequest(Details, StepRequest):
    SEVERAL = ("device",)


def run(request: DetailedStepRequest, caller: Caller) -> Answer:
    devices = listed(request.fields.get("device"))
    scenario, notes = request.scenario_of_step(**({"device": devices[0]} if devices[0] else {}))
    for note in notes:
        caller.note(note)
    answer = partial(step_of, groups=request.groups, decode=request.decode)
    compared = compare(answer, scenario, devices if devices[0] else scenario.device, None)
    results, refusals = compared
    if not request.ops:
        records = compared.records()
    elif len(devices) == 1:
        records = results[0].operators()
    else:
        records = [{"device": each.scenario.device} | row for each in results for row in each.operators()]
    if len(results) + len(refusals) == 1:
        report = partial(step_report, results[0], operators=request.ops or caller.has_room)
    else:
        report = partial(compared_steps_report, results, refusals, operators=request.ops)
    return detailed_answer(request, caller, results, records, report, results, refusals)


COMMAND = Command(
    DetailedStepRequest,
    run,
    examples=[
        "tcast step Qwen/Qwen3-32B --device H100 --batch-size 32 --context-len 512 --ops",
        "tcast step Qwen/Qwen3-8B --device H100 B200 --batch-size 1 40 --query-len 2048 1 "
        "--context-len 0 3000",
        "tcast step Qwen/Qwen3-32B --device H100 --num-devices 4 --batch-size 32 --query-len 4 "
        "--context-len 8192 --decode --output step.html",
    ],
    suffixes=SUFFIXES_WITH_HTML,
)
