"""Recognises the program that starts an engine among the words of a command."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from tensor_cast.engines.server_table import server_tables

_CONTAINER_SWITCH = re.compile(
    r"-[ditP]+|--(rm|detach|interactive|tty|privileged|init|read-only|publish-all|replace|no-healthcheck"
    r"|oom-kill-disable|sig-proxy|quiet)"
)


class EnvSources(NamedTuple):
    """Where a Kubernetes container's variables come from, other than from values that are written out."""

    env_from: tuple[Any, ...] = ()
    """Its `envFrom`, as the manifest has it."""
    provided: frozenset[str] = frozenset()
    """The variables that `envFrom` sets, or has to since the container refers to them."""
    value_from: Mapping[str, Any] = {}
    """The `valueFrom` of each variable that has one, as the manifest has it."""


class Invocation(NamedTuple):
    """One command that starts a server."""

    engine: str
    words: tuple[str, ...]
    """The arguments that follow the program."""
    environment: Mapping[str, str] = {}
    files: Mapping[str, str] = {}
    """The files that the script wrote before it, by their names without folders."""
    image: str = ""
    replicas: int = 1
    role: str = ""
    """Prefill or decode, where a manifest says so."""
    requested_devices: int = 0
    """What a manifest asks the cluster for, for each replica."""
    unmodelled: tuple[str, ...] = ()
    """What a manifest says beside the command, and the figures leave out."""
    program: tuple[str, ...] = ()
    """The words that name the program, without any wrapper."""
    is_printed: bool = False
    """True for a command of tcast's own, whose variables are quoted and so cannot hold further flags."""
    env_sources: EnvSources = EnvSources()

    @property
    def engine_version(self) -> str | None:
        return version_of_image(self.image)

    @property
    def is_dynamo_worker(self) -> bool:
        return self.program[-1].startswith("dynamo.")


def version_of_image(image: str) -> str | None:
    """The tag of an engine's own image is its version."""
    for table in server_tables().values():
        if found := re.search(f"(?:{table.image.pattern}):{table.image.version_tag}", image):
            return found[1]
    return None


class ServerProgram(NamedTuple):
    engine: str
    words: tuple[str, ...]
    """The words that name it, without any wrapper."""
    end: int
    """The place of its first argument among the words of the command."""


def find_program(words: list[str]) -> ServerProgram | None:
    """Return the first program that starts a server. Any wrapper may come before it."""
    for index, word in enumerate(words):
        if " " in word:  # a script for another shell
            continue
        name = word.rpartition("/")[2]
        for engine, table in server_tables().items():
            if name in table.modules:
                return ServerProgram(engine, (_interpreter(words[:index]), "-m", word), index + 1)
            for program in sorted(map(str.split, table.programs), key=len, reverse=True):
                end = index + len(program)
                if [name, *words[index + 1 : end]] == program:
                    return ServerProgram(engine, tuple(words[index:end]), end)
    return None


def _interpreter(words_before: list[str]) -> str:
    interpreters = [word for word in words_before[-3:] if re.fullmatch(r"(.*/)?python[\d.]*", word)]
    return interpreters[-1] if interpreters else "python3"


def mentions_program(text: str) -> bool:
    return find_program(text.replace('"', " ").replace("'", " ").split()) is not None


def with_entry_point(image: str, words: list[str]) -> list[str]:
    """Return what a container runs when it keeps its image's entry point, which may be the server."""
    first = next(iter(words), "")
    for engine, table in server_tables().items():
        is_its_image = re.search(table.image.pattern, image) or (engine in image and first.startswith("--"))
        if not (table.image.starts_server and is_its_image):
            continue
        executable, *subcommand = table.programs[0].split()
        if re.fullmatch(rf"(.*/)?({re.escape(executable)}|python[\d.]*|(ba)?sh|.*\.sh)", first):
            return words
        has_subcommand = words[: len(subcommand)] == subcommand
        return [executable, *words] if has_subcommand else [executable, *subcommand, *words]
    return words


class ContainerRun(NamedTuple):
    """A `docker run`, taken apart."""

    options: list[tuple[str, str]]
    image: str
    words: list[str]

    @classmethod
    def find(cls, words: list[str]) -> "ContainerRun | None":
        starts = (
            index + 1
            for index, word in enumerate(words)
            if word in ("run", "create") and {"docker", "podman", "nerdctl"} & set(words[:index][-2:])
        )
        if (position := next(starts, None)) is None:
            return None
        options = []
        while position < len(words) and words[position].startswith("-"):
            name, equals, value = words[position].partition("=")
            position += 1
            if not equals and not _CONTAINER_SWITCH.fullmatch(name) and position < len(words):
                value = words[position]
                position += 1
            options.append((name, value))
        image, *rest = words[position:] or [""]
        entry_point = dict(options).get("--entrypoint")
        return cls(
            options, image, with_entry_point(image, rest) if entry_point is None else [entry_point, *rest]
        )
