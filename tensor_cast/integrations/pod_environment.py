"""The variables of the container in a printed manifest."""

from typing import Any, NamedTuple

from tensor_cast.integrations.printing.quoting import ShellCommand, variables_in
from tensor_cast.launch.invocations import EnvSources, Invocation
from tensor_cast.launch.unsettled import VARIABLE, as_written, is_settled, split_at_marks

_HF_TOKEN = "HF_TOKEN"


class PodEnvironment(NamedTuple):
    keys: dict[str, Any]
    """The container's `env` and, if it has one, its `envFrom`."""
    secret_keys: list[str]
    """The keys of the Secret that the user has to make."""
    overridden: list[str]
    """The variables that the figures leave out, and that the user's `envFrom` still sets."""


def pod_environment(command: ShellCommand, theirs: Invocation | None, secret_name: str) -> PodEnvironment:
    """Return a command's variables. Those that the user's manifest took from elsewhere still come from there.

    Variables with a source come first, so that the others can refer to them.
    """
    sources, given = (theirs.env_sources, theirs.environment) if theirs else (EnvSources(), {})
    environment = {name: str(value) for name, value in command.environment.items()}
    # A value that is no longer settled was a secret, and is not a change.
    changed = {name for name, value in environment.items() if is_settled(value) and value != given.get(name)}
    dropped = {name for name in given if name not in environment and name.isidentifier()}
    places = {name: place for name, place in sources.value_from.items() if name not in changed | dropped}
    supplied = {*places, *(sources.provided - changed)}

    plain = {name: value for name, value in environment.items() if name not in supplied}
    missing = [name for name in variables_in([*plain.values(), *command.words()]) if name not in supplied]
    if _HF_TOKEN in missing or not (_HF_TOKEN in supplied or sources.env_from):
        places = {
            _HF_TOKEN: {"secretKeyRef": {"name": "hf-token", "key": "token", "optional": True}}
        } | places
    secret_keys = [name for name in missing if name != _HF_TOKEN]
    places |= {key: {"secretKeyRef": {"name": secret_name, "key": key}} for key in secret_keys}

    env = [{"name": name, "valueFrom": place} for name, place in places.items()]
    env += [
        {"name": name, "value": with_references(value)} for name, value in plain.items() if name not in places
    ]
    keys = {"envFrom": list(sources.env_from), "env": env} if sources.env_from else {"env": env}
    return PodEnvironment(keys, secret_keys, sorted(dropped & sources.provided))


def with_references(word: str) -> str:
    """Kubernetes expands $(NAME), and takes $$ for one dollar sign."""
    return "".join(
        as_written(part).replace("$", "$$") if is_settled(part) else VARIABLE.sub(r"$(\1)", as_written(part))
        for part in split_at_marks(word)
    )
