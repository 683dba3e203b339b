"""Recognises the program that starts an engine among the words of a command."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_PROGRAMS = {
    "vllm": r"(^|[/ ])(vllm serve|vllm\.entrypoints\.(openai\.)?api_server|dynamo\.vllm)$",
    "sglang": r"(^|[/ ])(sglang serve|sglang\.launch_server|dynamo\.sglang)$",
    "trtllm": r"(^|[/ ])(trtllm-serve( serve)?|dynamo\.trtllm)$",
}
_OWN_IMAGE = re.compile(r"(?:vllm-openai[\w-]*|lmsysorg/sglang|tensorrt-llm/release):v?(\d+\.\d+(?:\.\d+)?)")
_CONTAINER_SWITCH = re.compile(
    r"-[ditP]+|--(rm|detach|interactive|tty|privileged|init|read-only|publish-all|replace|no-healthcheck"
    r"|oom-kill-disable|sig-proxy|quiet)"
)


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
    program: tuple[str, ...] = ("vllm", "serve")
    """The words that name the program, without any wrapper."""
    is_printed: bool = False
    """True for a command of tcast's own, whose variables are quoted and so cannot hold further flags."""

    @property
    def engine_version(self) -> str | None:
        return version_of_image(self.image)

    @property
    def is_dynamo_worker(self) -> bool:
        return self.program[-1].startswith("dynamo.")


def version_of_image(image: str) -> str | None:
    """The tag of an engine's own image is its version."""
    found = _OWN_IMAGE.search(image)
    return found[1] if found else None


def find_program(words: list[str]) -> tuple[str, int] | None:
    """Return the engine and the place of its first argument. Any wrapper may come before it."""
    for index, word in enumerate(words):
        if word.endswith("trtllm-serve") and words[index + 1 : index + 2] != ["serve"]:
            return "trtllm", index + 1
        if word.endswith("trtllm-serve") or " " in word:
            continue
        ending = " ".join(words[max(0, index - 1) : index + 1])
        for engine, pattern in _PROGRAMS.items():
            if re.search(pattern, ending):
                return engine, index + 1
    return None


def program_at_end(words: list[str]) -> tuple[str, ...]:
    """Return the program from the words that come before its first argument."""
    if words[-1] == "serve":
        return tuple(words[-2:])
    if words[-1].endswith("trtllm-serve"):
        return (words[-1],)
    interpreters = [word for word in words[-4:-1] if re.fullmatch(r"(.*/)?python[\d.]*", word)]
    return interpreters[-1] if interpreters else "python3", "-m", words[-1]


def mentions_program(text: str) -> bool:
    return find_program(text.replace('"', " ").replace("'", " ").split()) is not None


def with_entry_point(image: str, words: list[str]) -> list[str]:
    """Return what a container runs when it keeps its image's entry point, which in vLLM's is the server."""
    runs_a_program = bool(words) and re.fullmatch(r"(.*/)?(vllm|python[\d.]*|(ba)?sh|.*\.sh)", words[0])
    is_server = "vllm-openai" in image or ("vllm" in image and bool(words) and words[0].startswith("--"))
    if runs_a_program or not is_server:
        return words
    return ["vllm", "serve", *(words[1:] if words[:1] == ["serve"] else words)]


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
