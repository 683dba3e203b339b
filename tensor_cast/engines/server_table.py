"""What an engine's `server.yaml` says of its program, its image, its flags and its log.

Launch lines, start-up logs and a benchmark's `server_info` are read by this table, and commands are printed
by it. `common_flags.yaml` holds what all servers have alike. A flag's name has no dashes before it, has - for
_, and joins the keys of its JSON by dots. Expressions are matched whole, and white space in them is ignored.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from tensor_cast.device import DeviceProfile
from tensor_cast.files import load_shipped
from tensor_cast.spec.engine_folders import ENGINES_FOLDER, engine_folders, server_files

_NOTHING = "(?!)"


class FlagRow(NamedTuple):
    """One flag or, under an expression in place of a name, what a family of flags follows."""

    field: str = ""
    """The scenario field that it is as it stands. The table alone reads and prints it."""
    sets: str = ""
    """The field or the fact that it sets, where reading it takes code. `server_commands.py` lists those
    that the table prints. Of several flags that set the same, the first stands for it."""
    values: Mapping[str, str] = {}
    """The engine's word for each of tcast's. A value that is not here is not printed."""
    aliases: Sequence[str] = ()
    short: str = ""
    """A spelling that takes one dash. With two it is another flag, or none."""
    shortest: Sequence[str] = ()
    """The shortest beginnings of its name and its aliases that the engine's parser takes for them."""
    tcast_accepts: Sequence[str] = ()
    """The spellings that tcast's own flags and columns take for the `field` or `sets` of this same row."""
    printed_as: str = ""
    """The alias that is printed, if its name is not."""
    is_in_file: bool = False
    """It is printed as a key of the config file, which the engine's writer makes."""
    variable: str = ""
    """An environment variable that stands for it."""
    follows: Sequence[str] | None = None
    """What it depends on beside `field`, if that is not just what it `sets`: fields, or the facts that
    `integrations/printing/changes.py` names. A command that was read keeps it until one of them changes."""
    in_place_of: str = ""
    """A flag that a command with this one does without."""
    assumed: Sequence[Any] | None = None
    """The values that the figures assume. Any other is named in the result."""


class EngineImage(NamedTuple):
    pattern: str = _NOTHING
    """This expression finds the engine's own images."""
    repository: str = ""
    """The one that a manifest gets for NVIDIA's devices."""
    starts_server: bool = False
    """Its entry point is the server, so a container gives only arguments."""
    program: str = ""
    """Where the server is in those images, if it is not on their PATH."""
    version_tag: str = r"v?(\d+\.\d+(?:\.\d+)?)"
    """This expression finds the version in a tag."""


class VariableRules(NamedTuple):
    """Expressions for the names of environment variables."""

    may_matter: str = _NOTHING
    harmless: str = _NOTHING
    assumed: Mapping[str, str] = {}


class AiterSwitch(NamedTuple):
    """The environment variable that turns on AITER, AMD's library of kernels."""

    variable: str = ""
    is_on_by_default: bool = True


class SettingsLine(NamedTuple):
    """A message that shows settings as Python writes a mapping or an object."""

    pattern: str
    lists_defaults: bool = False
    """It shows all settings as the engine resolved them, and not only those that were given."""
    only: Sequence[str] = ()
    """For a line that lacks most flags, these are the keys that are read."""
    required: Sequence[str] = ()
    """Such a line has no closing bracket, so only the lack of one of these shows that it was cut."""

    def is_read(self, key: str) -> bool:
        return not self.only or key in self.only


class LogFormat(NamedTuple):
    """Messages are matched from their start and without their spaces, which wrapping moves.

    The last group of a pattern that took part in the match is its value.
    """

    header: str = _NOTHING
    """What the server puts before each message. Spaces count here."""
    version: str = _NOTHING
    memory: Mapping[str, str] = {}
    """The patterns for weights_gib, kv_gib and kv_tokens."""
    settings: Sequence[SettingsLine] = ()
    flags_line: str = "flags"
    """What a message calls the line that shows the flags."""
    own_lines: str = _NOTHING
    """The messages that the engine's log module reads, where patterns cannot say what they mean."""


@dataclass(frozen=True, eq=False)
class ServerTable:
    engine: str
    title: str
    release: str
    """The release whose flags are printed, which `make conformance` installs."""
    default_port: int
    programs: Sequence[str]
    """The words that start the server. The first is printed."""
    flags: Mapping[str, FlagRow]
    """The engine's own rows, in the order in which they are printed."""
    common_flags: Mapping[str, FlagRow]
    """The common rows that it does not list, which are read and never printed."""
    image: EngineImage
    variables: VariableRules
    aiter: AiterSwitch
    log: LogFormat
    modules: Sequence[str] = ()
    """The modules that `python -m` starts it from."""
    chart_key: str = ""
    """The top key of its Helm chart's values, which its chart module reads."""
    is_checked: bool = True
    """It is false where `make conformance` cannot check what is printed."""
    is_model_positional: bool = False
    separator: str = "-"
    """What joins the words of a printed flag."""
    file_overrides_flags: bool = False
    switches: str = _NOTHING
    """The flags that take no value."""
    negatable: str = _NOTHING
    """The switches that are on unless --no- goes before them."""
    lists: str = _NOTHING
    """The flags that take several values."""
    harmless: str = _NOTHING
    """The flags that bear on neither speed nor memory. Any other that is not read is named in the result."""
    ranks_per_device: Mapping[str, int] | None = None
    """The devices that the engine counts as several."""

    @cached_property
    def rows(self) -> dict[str, FlagRow]:
        return {**self.flags, **self.common_flags}

    @cached_property
    def fields(self) -> dict[str, str]:
        """The field of each flag that is one as it stands."""
        return {name: row.field for name, row in self.rows.items() if row.field}

    @cached_property
    def aliases(self) -> dict[str, str]:
        return {alias: name for name, row in self.rows.items() for alias in row.aliases}

    @cached_property
    def short_flags(self) -> dict[str, str]:
        return {row.short: name for name, row in self.rows.items() if row.short}

    @cached_property
    def abbreviations(self) -> dict[str, str]:
        """The shortest beginning of each spelling that has one."""
        return {
            spelling: start
            for name, row in self.rows.items()
            for spelling in (name, *row.aliases)
            for start in row.shortest
            if spelling.startswith(start)
        }

    def row(self, name: str) -> FlagRow:
        return self.rows.get(name, FlagRow())

    def is_switch(self, name: str) -> bool:
        return matches(self.switches, name)

    def takes_list(self, name: str) -> bool:
        return matches(self.lists, name)

    def setters(self, setting: str) -> list[str]:
        """Return the engine's flags for a field or a fact, with the one that stands for it first."""
        return [name for name, row in self.flags.items() if setting in (row.field, row.sets)]

    def followed_by(self, name: str) -> set[str]:
        """Return the fields and facts that a flag, or a key of its JSON, depends on."""
        followed = set()
        for pattern, row in self.rows.items():
            if matches(rf"({pattern})(\..*)?", name):
                followed |= {row.field, row.sets} if row.follows is None else {row.field, *row.follows}
        return followed - {""}

    def printed(self, name: str) -> str:
        """Return a flag as a command has it, or a key as a config file has it."""
        row = self.row(name)
        spelling = row.printed_as or name
        if row.is_in_file:
            return spelling.replace("-", "_")
        flag, dot, keys = spelling.partition(".")
        return f"--{flag.replace('-', self.separator)}{dot}{keys.replace('-', '_')}"

    def ranks_of(self, device: DeviceProfile) -> int:
        counts = self.ranks_per_device or {}
        return next((counts[name] for name in device.lineage if name in counts), 1)

    def module(self, job: str) -> ModuleType | None:
        """Return the engine's reader, writer, log or chart, such as `vllm_reader.py`, if it has one.

        They hold what a table cannot say. They are loaded by name, since they import the layers above.
        """
        name = f"{self.engine}_{job}"
        if not (engine_folders()[self.engine].path / f"{name}.py").exists():
            return None
        return import_module(f"{__package__}.{self.engine}.{name}")


def matches(expression: str, name: str) -> bool:
    return len(name) < 200 and bool(re.fullmatch(expression, name, re.VERBOSE))


@cache
def server_tables() -> dict[str, ServerTable]:
    """Return the table of each engine that is a server."""
    return {engine: _table(engine, content) for engine, content in server_files().items()}


@cache
def variable_rules() -> VariableRules:
    """Return the rules of all engines together, since one may run another's kernels."""
    rules = [VariableRules(**_common()["variables"]), *(each.variables for each in server_tables().values())]
    return VariableRules(
        may_matter="|".join(each.may_matter for each in rules),
        harmless="|".join(each.harmless for each in rules),
        assumed={name: value for each in rules for name, value in each.assumed.items()},
    )


def flags_for_field(field: str) -> dict[str, str]:
    """Return each engine's flag for a scenario field, by the engine's name. One that has none is left out.

    What has no dashes before it is a key of the engine's config file.
    """
    flags = {}
    for engine, table in server_tables().items():
        if setters := table.setters(field):
            flags[engine] = table.printed(setters[0])
    return flags


@cache
def _common() -> Any:
    return load_shipped(ENGINES_FOLDER / "common_flags.yaml")


def _table(engine: str, content: Mapping[str, Any]) -> ServerTable:
    common, own, log = _common()["flags"], content["flags"], content.get("log", {})
    parts = {
        "flags": {name: FlagRow(**common.get(name, {}) | row) for name, row in own.items()},
        "common_flags": {name: FlagRow(**row) for name, row in common.items() if name not in own},
        "harmless": f"{_common()['harmless']}|{content.get('harmless', _NOTHING)}",
        "image": EngineImage(**content.get("image", {})),
        "variables": VariableRules(**content.get("variables", {})),
        "aiter": AiterSwitch(**content.get("aiter", {})),
        "log": LogFormat(**log | {"settings": [SettingsLine(**line) for line in log.get("settings", ())]}),
    }
    return ServerTable(engine, **{**content, **parts})
