"""`steps`: the times of many batches on one deployment, as a serving planner asks for them."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.errors import blaming
from tensor_cast.files.records import Record
from tensor_cast.results.simulation import deploy
from tensor_cast.results.step_figures import StepFigures
from tensor_cast.spec.command_options import ScenarioRequest
from tensor_cast.spec.fields import REQUIRED, Topic, declare

MOST_BATCHES = 10_000


class StepBatch(TypedDict):
    query_lens: list[float]
    context_lens: list[float]


class StepsRequest(ScenarioRequest):
    batches: Annotated[list[StepBatch], Field(max_length=MOST_BATCHES)] = declare(
        REQUIRED,
        Topic.COMMAND,
        "Up to 10,000 batches, each with the new and the cached tokens of every request.",
    )


def run(request: StepsRequest, caller: Caller) -> Answer:
    deployment = deploy(request.scenario())
    memory = deployment.memory

    def priced(queries: list[float], contexts: list[float]) -> Record:
        time_ms = deployment.step_ms(queries, contexts)
        held_bytes = sum(memory.held_bytes(sum(each)) for each in zip(queries, contexts, strict=True))
        return {StepFigures.time_ms: time_ms, StepFigures.fits: held_bytes <= memory.kv_pool_bytes}

    with blaming("batches"):
        return Answer([priced(each["query_lens"], each["context_lens"]) for each in request.batches])


COMMAND = Command(StepsRequest, run)
