"""The scenario's fields as flags."""

import argparse
import math
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml
from tensor_cast.spec.fields import FieldSpec
from tensor_cast.spec.scenario import FIELDS
from tensor_cast.spec.training_scenario import ONLY_OF_TRAINING

from .notes import tracing_shown

_METAVARS = {int: "N", float: "X", str: "NAME"}
# Text is told apart by the last word of its field's name.
_TEXTS = {
    "device": "DEVICE",
    "model": "MODEL",
    "profile": "FILE",
    "version": "X.Y.Z",
    "range": "START,END",
    "rates": "X,X",
    "unmodelled": "TEXT",
}


def add_scenario_arguments(
    parser: argparse.ArgumentParser, *, several: Collection[str] = (), without: Collection[str] = ()
) -> None:
    """MODEL and a flag per field. Those in `several` take a list. Checking is left to the Scenario."""
    parser.add_argument(
        "--from-command",
        metavar="LINE",
        help="an engine's launch line, or a file with one; other flags override it",
    )
    add_field_arguments(parser, FIELDS, several=several, without=without)


def add_field_arguments(
    parser: argparse.ArgumentParser,
    specs: Mapping[str, FieldSpec],
    *,
    several: Collection[str] = (),
    without: Collection[str] = (),
) -> None:
    groups: dict[str, Any] = {}
    for name, spec in specs.items():
        if name in without:
            continue
        if name == "model":
            parser.add_argument("model", nargs="?", metavar="MODEL", help=spec.description)
            continue
        if spec.topic not in groups:
            groups[spec.topic] = parser.add_argument_group(spec.topic)
        options: dict[str, Any]
        if spec.kind is bool:
            options = {"action": "store_true" if spec.default is False else argparse.BooleanOptionalAction}
        elif spec.kind is dict:
            options = {"action": "append", "metavar": "PATH=VALUE"}
        else:
            options = {"metavar": _TEXTS.get(name.rpartition("_")[2], _METAVARS[spec.kind])}
            if name in several:
                options |= {"nargs": "+", "action": "extend"}
                if name == "price_per_hour":
                    options["metavar"] = "[DEVICE=]X"
        groups[spec.topic].add_argument(
            f"--{name.replace('_', '-')}", default=None, help=_help(spec), **options
        )


def add_training_arguments(parser: argparse.ArgumentParser, without: Collection[str] = ()) -> None:
    """Those that a command with the scenario's flags still lacks."""
    add_field_arguments(parser, ONLY_OF_TRAINING, without=without)


def add_limit_arguments(group: argparse._ArgumentGroup) -> None:
    add = partial(group.add_argument, type=positive_float, metavar="X")
    add("--max-ttft-ms", help="limit on the time to the first token")
    add("--max-tpot-ms", help="limit on the time per output token")
    add("--max-e2e-s", help="limit on the time of a whole request")
    add("--percentile", help="of the requests, at which the limits hold")


def add_detail_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("detail").add_argument
    add("--ops", action="store_true", help="list operators; in JSON, CSV and XLSX they replace the result")
    add("--sensitivity", action="store_true", help="show what a tenth more of each resource would buy")
    add("--chrome-trace", metavar="FILE", help="write the steps for ui.perfetto.dev")


def add_listening_arguments(
    parser: argparse.ArgumentParser, port: int, caution: str
) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("server")
    add = group.add_argument
    add("--port", type=int, default=port, metavar="N", help=f"0 takes any that is free (default: {port})")
    add("--host", default="127.0.0.1", metavar="ADDRESS", help=f"to listen on, if not loopback; {caution}")
    add("--duration-s", type=positive_float, metavar="X", help="stop after so long")
    return group


def add_column_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="HEADING=FIELD",
        help="read a column of the file as this; HEADING=keep leaves it unread",
    )


def add_trace_model_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--trace-model",
        metavar="NAME",
        help="read only this model's requests from a trace that has several; all takes them together",
    )


def parse_columns(settings: list[str]) -> dict[str, str]:
    for setting in settings:
        if not setting.rpartition("=")[0].strip():
            raise InputError(
                f'--column takes a heading, = and a field, as in "ISL=input_len", not {setting!r}'
            )
    return dict(setting.rpartition("=")[::2] for setting in settings)


def scenario_fields(args: argparse.Namespace) -> dict[str, Any]:
    """The fields that the user gave, ready for `Scenario.from_fields`."""
    if args.from_command is None:
        return flagged_fields(args)
    from tensor_cast.launch.reading import fields_of_command

    with tracing_shown():
        return fields_of_command(args.from_command, flagged_fields(args))


def flagged_fields(args: argparse.Namespace, names: Collection[str] = FIELDS) -> dict[str, Any]:
    fields = {name: getattr(args, name) for name in names if getattr(args, name, None) is not None}
    if "set" in fields:
        fields["set"] = parse_overrides(fields["set"])
    return fields


def parse_overrides(settings: list[str]) -> dict[str, Any]:
    pairs = (split_setting(setting, "--set", "memory/bandwidth_gb_s=4000") for setting in settings)
    return {path: parse_yaml(value, f"--set {path}") for path, value in pairs}


def parse_prices(words: list[str] | None, devices: list[str] | None) -> Any:
    """One price for all, DEVICE=PRICE for each, or a price for each of `devices` in their order."""
    if words is None:
        return None
    if any("=" in word for word in words):
        return dict(split_setting(word, "--price-per-hour", "H100=2.5") for word in words)
    if len(words) == 1:
        return words[0]
    if len(words) != len(devices or ()):
        raise InputError("--price-per-hour takes one price, or one for each device, as in H100=2.5 H200=3.2")
    return dict(zip(devices or (), words, strict=True))


def split_setting(setting: str, flag: str, example: str) -> tuple[str, str]:
    key, _, value = setting.partition("=")
    if not key.strip() or not value.strip():
        raise InputError(f"{flag} takes a name, = and a value, as in {example}, not {setting!r}")
    return key.strip(), value.strip()


def positive_float(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise argparse.ArgumentTypeError(f"must be a finite number above 0, not {text!r}")
    return value


def _help(spec: FieldSpec) -> str:
    choices = f": {', '.join(spec.choices)}" if spec.choices else ""
    default = f"{spec.default:g}" if isinstance(spec.default, float) else spec.default
    shown = (
        ""
        if default in (None, {}) or default is False
        else f" (default: {'on' if default is True else default})"
    )
    return f"{spec.description}{choices}{shown}".replace("%", "%%")
