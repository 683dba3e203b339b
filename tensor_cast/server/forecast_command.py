"""`forecast`: a fleet's file as one object."""

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import REQUIRED, Topic, declare


class ForecastRequest(CommandRequest):
    source: str = declare(REQUIRED, Topic.COMMAND, "The name of an uploaded fleet.", is_file=True)


def run(request: ForecastRequest, caller: Caller) -> Answer:
    forecast = read_forecast(request.source)
    for warning in forecast.warnings:
        caller.note(warning)
    return Answer([forecast.to_mapping()])


COMMAND = Command(ForecastRequest, run)
