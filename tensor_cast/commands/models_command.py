"""`models`: the models that run offline and without a token."""

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.errors import InputError
from tensor_cast.report.document import Report, Section
from tensor_cast.report.model_list import models
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import Topic, declare

_COLUMNS = ("model", "layers", "experts", "weights")
_OTHERS = "Any other model works by its hub id, or from a folder with its config.json."


class ModelsRequest(CommandRequest):
    search: str = declare(
        "", Topic.COMMAND, "List only the names that contain this text.", is_positional=True, metavar="TEXT"
    )


def run(request: ModelsRequest, caller: Caller) -> Answer:
    records = models(request.search)
    if not records:
        raise InputError(
            f"no built-in model has {request.search!r} in its name; `tcast models` lists them all", "search"
        )
    return Answer(records, lambda: Report.of(Section.of_rows(records, _COLUMNS), Section(notes=[_OTHERS])))


COMMAND = Command(ModelsRequest, run, examples=["tcast models", "tcast models qwen3"])
