"""`forecast`: a fleet's file as one object, which the page edits."""

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import REQUIRED, Topic, declare


class ForecastRequest(CommandRequest):
    source: str = declare(REQUIRED, Topic.COMMAND, "The name of an uploaded fleet.", is_file=True)


def run(request: ForecastRequest, caller: Caller) -> Answer:
    read = read_forecast(request.source)
    parts = {
        "services": [each.cells for each in read.services],
        "hardware": [each.cells for each in read.offers],
    }
    return Answer([parts | {"curves": read.curves, "policy": read.policy}])


COMMAND = Command(ForecastRequest, run)
