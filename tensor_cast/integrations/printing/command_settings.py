"""A server's command taken apart into single settings, and put together again without its secrets."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tensor_cast.engines.server_table import matches, server_tables
from tensor_cast.integrations.printing.quoting import ShellCommand, as_word
from tensor_cast.launch.engine_flags import Argument, Flags
from tensor_cast.launch.secrets import holds_secret, is_secret_name
from tensor_cast.launch.servers import Written
from tensor_cast.launch.unsettled import as_written, is_settled, split_at_marks, variable

_SHELL_VARIABLE = re.compile(r"\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)(?::?\?[^}]*)?}")
_LEAST_SOUGHT_CHARACTERS = 8
"""A shorter secret may be a part of other values by chance."""


class Setting(NamedTuple):
    """A flag, a key of a config file, or one key within the JSON of either."""

    name: str
    """Its name in the engine's table, with dots before the keys of JSON."""
    path: tuple[str, ...]
    """The flag or the file's key as it is written, and then those keys. A model alone has an empty flag."""
    value: Any
    is_in_file: bool = False

    @property
    def is_typed(self) -> bool:
        """JSON and YAML tell numbers from text, and a flag's value is always text."""
        return self.is_in_file or len(self.path) > 1


def settings_of(written: Written) -> list[Setting]:
    flags = Flags(written.invocation.engine)
    flags.add_words(written.invocation.words)
    settings: list[Setting] = []
    for flag, value in (_as_flag(argument, flags) for argument in flags.arguments):
        settings += _leaves(flags, (flag,), value, is_in_file=False)
    for key, value in written.options.items():
        settings += _leaves(flags, (str(key),), value, is_in_file=True)
    return settings


def _as_flag(argument: Argument, flags: Flags) -> tuple[str, Any]:
    """A Helm chart's values give a switch true or false, which the engines' parsers do not take."""
    flag, values = argument
    if not values:
        return flag, True
    if flags.table.is_switch(flags.name_of(flag)) and values[0].lower() in ("true", "false"):
        if values[0].lower() == "false" and matches(flags.table.negatable, flags.name_of(flag)):
            return f"--no-{flag.lstrip('-')}", True
        return flag, values[0].lower() == "true"
    return flag, values if len(values) > 1 or flags.table.takes_list(flags.name_of(flag)) else values[0]


def _leaves(flags: Flags, path: tuple[str, ...], value: Any, is_in_file: bool) -> Iterator[Setting]:
    name = flags.name_of(".".join([flags.name_of(path[0]), *path[1:]])).removeprefix("no-")
    is_whole = len(path) == 1 and is_secret_name(path[0])  # one variable will stand for all of it
    if is_whole and isinstance(value, dict):
        value = as_word(value)
    elif len(path) == 1 and isinstance(value, str) and value.startswith("{") and not is_whole:
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, Mapping) and value:
        for key, inner in value.items():
            yield from _leaves(flags, (*path, str(key)), inner, is_in_file)
    else:
        yield Setting(name or "model", path, value, is_in_file)


def command_of(engine: str, program: list[str], settings: list[Setting], file: str) -> ShellCommand:
    """Put settings together. Those of a config file go into `file`, which the flag for it then names."""
    flags: dict[str, Any] = {}
    options: dict[str, Any] = {}
    words = list(program)
    for name, (flag, *keys), value, is_in_file in settings:
        if is_in_file or keys:
            _put(options if is_in_file else flags, [flag, *keys], value)
        elif not flag:
            words.append(value)
        elif isinstance(value, str) and value.startswith("-"):  # alone, it would be taken for a flag
            flags[f"{flag}={value}"] = True
        elif flag in flags and not server_tables()[engine].followed_by(name):
            flags[flag] = (*(flags[flag] if isinstance(flags[flag], tuple) else [flags[flag]]), value)
        else:
            flags[flag] = file if name == "config" else value
    has_file = any(setting.name == "config" for setting in settings)
    return ShellCommand(words, flags, files={file: options} if has_file else {})


def _put(tree: dict[str, Any], path: list[str], value: Any) -> None:
    for key in path[:-1]:
        if not isinstance(tree.get(key), dict):
            tree[key] = {}
        tree = tree[key]
    tree[path[-1]] = value


def without_secrets(
    settings: list[Setting], environment: Mapping[str, str]
) -> tuple[list[Setting], dict[str, str]]:
    """Put a variable in the place of each secret, and of each value that the script would compute."""

    def is_secret(setting: Setting) -> bool:
        return any(map(is_secret_name, setting.path))

    values = [setting.value for setting in settings if is_secret(setting)]
    values += [value for name, value in environment.items() if is_secret_name(name)]
    words = [word for value in values for word in (value if isinstance(value, list) else [value])]
    secrets = [word for word in words if isinstance(word, str) and word and is_settled(word)]
    hidden = []
    for setting in settings:
        value = _hidden(setting.value, setting.name.rpartition(".")[2], is_secret(setting), secrets)
        if (
            setting.is_in_file
            and len(setting.path) == 1
            and is_secret(setting)
            and isinstance(value, str | list)
        ):
            # A manifest can refer to a variable in a flag, and not in a file.
            setting = setting._replace(path=(f"--{setting.path[0]}",), is_in_file=False)
        hidden.append(setting._replace(value=value))
    return hidden, {
        name: _hidden(value, name, is_secret_name(name), secrets) for name, value in environment.items()
    }


def _hidden(value: Any, name: str, is_secret: bool, secrets: list[str]) -> Any:
    """The variable is named after the flag or the key, unless the value was a variable already."""
    if isinstance(value, list):
        names = [name, *(f"{name}_{number}" for number in range(2, len(value) + 1))]
        return [_hidden(item, each, is_secret, secrets) for item, each in zip(value, names, strict=False)]
    if isinstance(value, dict):
        return {
            key: _hidden(inner, str(key), is_secret or is_secret_name(str(key)), secrets)
            for key, inner in value.items()
        }
    if value is None or value == "" or isinstance(value, bool):
        return value
    own = variable(re.sub(r"\W|^(?=\d)", "_", name.upper()[-60:], flags=re.ASCII))
    if not isinstance(value, str):
        return own if is_secret else value
    parts = split_at_marks(value)
    text = "".join(filter(is_settled, parts))
    is_copied = any(
        each == text or (len(each) >= _LEAST_SOUGHT_CHARACTERS and each in text) for each in secrets
    )
    # A command that the script would run is not printed, and nor is a default, which may be a secret.
    is_computed = any(_SHELL_VARIABLE.sub("", as_written(part)) for part in parts if not is_settled(part))
    if (is_secret and text) or is_copied or is_computed or holds_secret(text):
        return own
    return "".join(
        part
        if is_settled(part)
        else _SHELL_VARIABLE.sub(lambda found: variable(found[1] or found[2]), as_written(part))
        for part in parts
    )
