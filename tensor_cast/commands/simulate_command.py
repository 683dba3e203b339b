"""`simulate`: one deployment, or the same on several devices."""

from typing import Any

from tensor_cast.commands.command import SUFFIXES_WITH_HTML, Answer, Caller, Command
from tensor_cast.commands.details import Details, compared_answer
from tensor_cast.report.document import Report
from tensor_cast.spec.command_options import ScenarioRequest
from tensor_cast.spec.scenario import Scenario


class SimulateRequest(Details, ScenarioRequest):
    SEVERAL = ("device", "price_per_hour")


def run(request: SimulateRequest, caller: Caller) -> Answer:
    fields = request.fields_over_command()
    devices, prices = fields.pop("device", None), fields.pop("price_per_hour", None)
    scenario = Scenario.from_fields(**fields)

    from tensor_cast.planner.choices import compare
    from tensor_cast.results.simulation import simulate

    return compared_answer(request, caller, compare(simulate, scenario, devices, prices), _report)


def _report(*answers: Any, operators: bool) -> Report:
    """JSON and CSV need none of the modules that write it."""
    from tensor_cast.report.simulation_report import simulation_report

    return simulation_report(*answers, operators=operators)


COMMAND = Command(
    SimulateRequest,
    run,
    examples=[
        "tcast simulate Qwen/Qwen3-32B --device A100 --num-devices 8",
        'tcast simulate --from-command "vllm serve Qwen/Qwen3-8B" --device H100 L40S',
        "tcast simulate Qwen/Qwen3-32B --device H100 H200 MI300X --num-devices 2 --concurrency 64 "
        "--weights fp8 --output report.html",
        "tcast simulate Qwen/Qwen3-8B --device H100 --set memory/bandwidth_gb_s=4000",
    ],
    suffixes=SUFFIXES_WITH_HTML,
)
