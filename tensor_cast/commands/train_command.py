"""`train`: one training run, or the same on several devices."""

from tensor_cast.commands.command import SUFFIXES_WITH_HTML, Answer, Caller, Command
from tensor_cast.commands.details import Details, compared_answer
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.training_scenario import TrainingScenario


class TrainRequest(Details, CommandRequest):
    KINDS = (TrainingScenario,)
    WITHOUT = ("task",)
    SEVERAL = ("device", "price_per_hour")


def run(request: TrainRequest, caller: Caller) -> Answer:
    fields = request.fields
    devices, prices = fields.pop("device", None), fields.pop("price_per_hour", None)
    scenario = TrainingScenario.from_fields(**fields)

    from tensor_cast.planner.choices import compare
    from tensor_cast.report.training_report import training_report
    from tensor_cast.results.training_result import train

    return compared_answer(request, caller, compare(train, scenario, devices, prices), training_report)


COMMAND = Command(
    TrainRequest,
    run,
    examples=[
        "tcast train Qwen/Qwen3-32B --device H100 --num-devices 64 --global-batch 128",
        "tcast train Qwen/Qwen3-8B --device RTX_4090 --method qlora --seq-len 2048",
        "tcast train Qwen/Qwen3-8B --device H100 B200 --num-devices 32 --global-batch 512 "
        "--train-tokens 1e11 --price-per-hour H100=2.5 B200=5",
    ],
    suffixes=SUFFIXES_WITH_HTML,
)
