"""`mock`: a stand-in for an engine's server."""

from tensor_cast.commands.command import Answer, Caller, Command
from tensor_cast.errors import InputError
from tensor_cast.report.document import Report, Section
from tensor_cast.serving.deployment.placement_warnings import as_sentences, placement_warnings
from tensor_cast.spec.command_options import ScenarioRequest
from tensor_cast.spec.fields import Positive, Topic, declare
from tensor_cast.spec.pictures import Denoising
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import FIELDS, Scenario, launch_command

from .listening_options import ABOUT_PORT, Listening, Port
from .notes import server_extra

_OF_CLIENTS = [
    name
    for name, spec in FIELDS.items()
    if spec.topic in (Topic.LOAD, Topic.SESSIONS, Topic.PICTURES)
    and name not in ("output_len", "routing", "seed")
]


class MockRequest(Listening, ScenarioRequest):
    WITHOUT = (*_OF_CLIENTS, *Denoising.names(), *Pools.names(), "price_per_hour")

    port: Port = declare(8000, Topic.SERVER, ABOUT_PORT, is_common=True)
    served_model_name: str | None = declare(
        None, Topic.SERVER, "The name that requests give, if it is not the model's.", is_common=True
    )
    tokenizer: str | None = declare(
        None,
        Topic.SERVER,
        "The hub id, folder or tokenizer.json of the tokenizer, if it is not the model's.",
        metavar="MODEL",
    )
    enable_prompt_tokens_details: bool = declare(
        False, Topic.SERVER, "Report each request's cached tokens in its usage, as vLLM does with this flag."
    )
    time_scale: Positive = declare(
        1.0, Topic.SERVER, "Run this many times as fast as the hardware.", is_common=True
    )


def run(request: MockRequest, caller: Caller) -> Answer:
    command = None if request.from_command is None else launch_command(request.from_command, request.fields)
    stated = command.fields if command else request.fields
    fields = {name: value for name, value in stated.items() if name not in _OF_CLIENTS}
    scenario = Scenario.from_fields(**fields, input_len=1).with_command(command)
    with server_extra():
        from tensor_cast.integrations.listening import listen
        from tensor_cast.integrations.mock.mock_server import Mock
    from tensor_cast.integrations.mock.tokenizing import estimate, load_tokenizer
    from tensor_cast.serving.deployment.placed import PlacedScenario

    resolved = PlacedScenario.of(scenario)
    warnings = list(as_sentences(placement_warnings(resolved)))
    try:
        encode = load_tokenizer(request.tokenizer or scenario.model)
    except InputError as error:
        if request.tokenizer:
            raise
        encode = estimate
        warnings.append(f"Tokens are estimated from words, since tcast {error}. --tokenizer names another.")
    name, reports_cached_tokens = request.served_model_name, request.enable_prompt_tokens_details
    if command:
        [server, *_] = command.servers
        name = name or server.served_name
        reports_cached_tokens |= server.reports_cached_tokens
    mock = Mock(resolved, name or scenario.model, encode, request.time_scale, reports_cached_tokens)
    for warning in warnings:
        caller.note(f"Warning: {warning}")
    listen(
        mock.app,
        request.host,
        request.port,
        lambda url: caller.note(f"Listening on {url}"),
        request.duration_s,
    )
    served = mock.to_record()
    return Answer([scenario.to_record() | served], lambda: Report.of(Section.of_rows([served])))


COMMAND = Command(
    MockRequest,
    run,
    examples=[
        "tcast mock Qwen/Qwen3-32B --device H100 --num-devices 2 --port 8000",
        "tcast mock --from-command serve.sh --device H200 --time-scale 10",
    ],
    epilog="It has no password, and takes a body of up to 16 MiB and 4,096 requests at once. When it is "
    "stopped it prints how many it served, and how well it kept time.",
    schedules=True,
)
