"""`tcast mock`: a stand-in for an engine's server."""

import argparse

from tensor_cast.errors import InputError
from tensor_cast.serving.deployment.placement_warnings import as_sentences, placement_warnings
from tensor_cast.spec.fields import POOLS, Topic
from tensor_cast.spec.pictures import Denoising
from tensor_cast.spec.scenario import FIELDS, Scenario

from .flags import (
    add_listening_arguments,
    add_scenario_arguments,
    flagged_fields,
    positive_float,
    scenario_fields,
)
from .notes import note, note_slow_scheduler, server_extra, tracing_shown
from .output import emit
from .screen import table

EXAMPLES = """examples:
  tcast mock Qwen/Qwen3-32B --device H100 --num-devices 2 --port 8000
  tcast mock --from-command serve.sh --device H200 --time-scale 10

It takes a body of up to 16 MiB, and 4,096 requests at once. When it is stopped
it prints how many it served, and how well it kept time."""
_OF_CLIENTS = [
    name
    for name, spec in FIELDS.items()
    if spec.topic in (Topic.LOAD, Topic.SESSIONS, Topic.PICTURES)
    and name not in ("output_len", "routing", "seed")
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = add_listening_arguments(parser, 8000, "there is no password").add_argument
    add("--served-model-name", metavar="NAME", help="that requests give, if not the model's")
    add("--tokenizer", metavar="MODEL", help="a hub id, a folder or a tokenizer.json, if not the model's")
    add(
        "--enable-prompt-tokens-details",
        action="store_true",
        help="report each request's cached tokens in its usage, as vLLM does with this flag",
    )
    add(
        "--time-scale",
        type=positive_float,
        default=1,
        metavar="X",
        help="2 runs twice as fast as the hardware",
    )
    pooled = [name for name in FIELDS if name.startswith(POOLS)]
    add_scenario_arguments(parser, without=[*_OF_CLIENTS, *Denoising.names(), *pooled, "price_per_hour"])


def run(args: argparse.Namespace) -> int:
    fields = {name: value for name, value in scenario_fields(args).items() if name not in _OF_CLIENTS}
    scenario = Scenario.from_fields(**fields, input_len=1)
    with server_extra():
        from tensor_cast.integrations.listening import listen
        from tensor_cast.integrations.mock.mock_server import Mock
    from tensor_cast.integrations.mock.tokenizing import estimate, load_tokenizer
    from tensor_cast.launch.reading import read_command
    from tensor_cast.serving.deployment.placed import PlacedScenario

    note_slow_scheduler()
    with tracing_shown():
        resolved = PlacedScenario.of(scenario)
    warnings = list(as_sentences(placement_warnings(resolved)))
    try:
        encode = load_tokenizer(args.tokenizer or scenario.model)
    except InputError as error:
        if args.tokenizer:
            raise
        encode = estimate
        warnings.append(f"Tokens are estimated from words, since tcast {error}. --tokenizer names another.")
    name, reports_cached_tokens = args.served_model_name, args.enable_prompt_tokens_details
    if args.from_command:
        [server, *_] = read_command(args.from_command, flagged_fields(args)).servers
        name = name or server.served_name
        reports_cached_tokens |= server.reports_cached_tokens
    mock = Mock(resolved, name or scenario.model, encode, args.time_scale, reports_cached_tokens)
    for warning in warnings:
        note(f"Warning: {warning}")
    listen(mock.app, args.host, args.port, lambda url: note(f"Listening on {url}"), args.duration_s)
    emit([scenario.to_record() | mock.to_record()], args, lambda: table([mock.to_record()]))
    return 0
