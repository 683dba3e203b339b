"""Finds an engine's commands in a line, a script, a Compose file or a manifest. Nothing is run."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml
from tensor_cast.files.reach import exists
from tensor_cast.files.text import MIB, read_text

MOST_BYTES, MOST_NESTED = MIB, 4
_PROGRAMS = {
    "vllm": r"(^|/)vllm serve$|vllm\.entrypoints\.(openai\.)?api_server$",
    "sglang": r"(^|/)sglang serve$|sglang\.launch_server$",
    "trtllm": r"(^|/)trtllm-serve( serve)?$",
}
_VLLM_IMAGE = re.compile(r"(^|/)vllm-openai[\w-]*(:|@|$)")
"""Whose entry point is the server."""
_VARIABLE = re.compile(r"\$(?:\{(\w+)(?::?([-=?])([^}]*))?\}|\((\w+)\)|(\w+))")
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_HERE_DOCUMENT = re.compile(
    r"^([^\n]*)<<-?\s*(['\"]?)(\w+)\2([^\n]*)\n(.*?)^\s*\3\s*$", re.DOTALL | re.MULTILINE
)
_STATED = re.compile(r'([\w/]+)=("(?:\\.|[^"\\])*"|\S+)')


class Found(NamedTuple):
    engine: str
    words: list[str]
    """Those after the program. One that holds an unknown variable still has its dollar sign."""
    image: str = ""
    replicas: int = 1


class Source:
    def __init__(self, given: str | os.PathLike[str]) -> None:
        text = os.fspath(given)
        is_file = exists(text)
        if len(text) > MOST_BYTES:
            raise InputError(f"a command has at most {MOST_BYTES:,} characters")
        self.name, self.folder = (text, Path(text).parent) if is_file else ("the command", Path())
        self.text = (read_text(text, MOST_BYTES) if is_file else text).replace("\r\n", "\n")
        self.files: dict[str, str] = {}
        """Those that it writes itself, by name."""
        if (text.endswith((".yaml", ".yml", ".json")) and is_file) or re.search(
            r"^(apiVersion|services):", self.text, re.MULTILINE
        ):
            parts = re.split(r"^---.*$", self.text, flags=re.MULTILINE)
            self.commands = [each for part in parts for each in self._in_yaml(parse_yaml(part, self.name), 1)]
        else:
            self.commands = list(self._in_script(self.text, {}, 0))
        if not self.commands:
            what = self.name if is_file else f"{text!r:.60} is no file, and"
            raise InputError(f"{what} holds no vllm serve, sglang serve or trtllm-serve command")

    @property
    def stated(self) -> dict[str, Any]:
        """The fields in tcast's own comments, which say what the commands cannot."""
        lines = re.findall(r"^\s*# tcast:(.*)", self.text, re.MULTILINE)
        try:
            return {name: json.loads(value) for name, value in _STATED.findall(" ".join(lines))}
        except ValueError:
            raise InputError(
                f'{self.name}: a "# tcast:" comment takes name=value, with text in double quotes'
            ) from None

    def options_in(self, path: str) -> Mapping[str, Any]:
        name = Path(path).name
        near = (each for each in (self.folder / path, self.folder / name) if exists(each))
        if name not in self.files and (file := next(near, None)):
            self.files[name] = read_text(file, MOST_BYTES)
        if name not in self.files:
            raise InputError(
                f"{self.name} takes settings from {path:.200}, which is not here; put it beside it"
            )
        options = parse_yaml(self.files[name], path) or {}
        if not isinstance(options, Mapping):
            raise InputError(f"{path} should hold keys and values")
        return options

    def _in_yaml(self, node: Any, replicas: int) -> Iterator[Found]:
        """A container of Kubernetes, or a service of Compose, wherever it lies."""
        if isinstance(node, list):
            for item in node:
                yield from self._in_yaml(item, replicas)
        if not isinstance(node, dict):
            return
        if node.get("kind") == "ConfigMap" and isinstance(node.get("data"), dict):
            self.files |= {str(name): str(text) for name, text in node["data"].items()}
        count = node.get(
            "replicas", node["deploy"].get("replicas") if isinstance(node.get("deploy"), dict) else None
        )
        replicas = count if isinstance(count, int) and count > 0 else replicas
        if not isinstance(node.get("image"), str) and "command" not in node:
            yield from self._in_yaml(list(node.values()), replicas)
            return
        variables = _environment(node.get("env") or node.get("environment"))
        parts = [node.get(key) or [] for key in ("entrypoint", "command", "args")]
        words = [
            word
            for part in parts
            for word in (map(str, part) if isinstance(part, list) else self._split(str(part)))
        ]
        image = _expanded(str(node.get("image", "")), variables)
        for found in self._in_words([image, *(word for word in words if word != "\n")], variables, 0):
            yield found._replace(image=image, replicas=replicas)

    def _in_script(self, text: str, variables: dict[str, str], depth: int) -> Iterator[Found]:
        def written(match: re.Match[str]) -> str:
            if target := re.search(r"(?<!<)>\s*(\S+)", f"{match[1]} {match[4]}"):
                self.files[Path(target[1].strip("'\"")).name] = match[5]
            return ""

        words: list[str] = []
        for word in [*self._split(_HERE_DOCUMENT.sub(written, text)), "\n"]:
            if word.strip(";&|\n") or not word:
                words.append(word)
                continue
            redirect = next((index for index, each in enumerate(words) if each.startswith(">")), len(words))
            if words[:1] in (["printf"], ["echo"]) and 1 < redirect < len(words) - 1:
                self.files[Path(words[redirect + 1]).name] = words[redirect - 1]
            elif words[:1] != ["echo"]:
                yield from self._in_words(words[:redirect], variables, depth)
            words = []

    def _in_words(self, words: list[str], variables: dict[str, str], depth: int) -> Iterator[Found]:
        image = ""
        for index, word in enumerate(words):
            if assigned := _ASSIGNMENT.fullmatch(word):
                variables[assigned[1]] = _expanded(assigned[2], variables)
                continue
            word = _expanded(word, variables)
            image = (
                word
                if re.search(r"(vllm|sglang|tensorrt-llm)[\w/-]*:\w", word) and " " not in word
                else image
            )
            if " " in word and depth < MOST_NESTED and re.fullmatch(r"-\w*c", words[index - 1]):
                yield from (
                    found._replace(image=image) for found in self._in_script(word, variables, depth + 1)
                )
                return
            engine, rest = _program(words, index), words[index + 1 :]
            if (
                not engine
                and _VLLM_IMAGE.search(word)
                and rest
                and not any(_program(rest, at) or re.fullmatch(r"-l?c", rest[at]) for at in range(len(rest)))
            ):
                engine, rest = "vllm", rest[rest[0] == "serve" :]
            if engine:
                yield Found(
                    engine, [part for each in rest for part in self._arguments(each, variables)], image
                )
                return

    def _arguments(self, word: str, variables: dict[str, str]) -> list[str]:
        """A variable, or an entry of a manifest's list, may hold several."""
        word = _expanded(word, variables)
        return self._split(word) if re.match(r"--?[a-z][\w-]* ", word) else [word] * bool(word)

    def _split(self, text: str) -> list[str]:
        # shlex would drop a comment's line end, and take a # inside a word for one.
        text = re.sub(
            r"""('[^']*'|"(?:\\.|[^"\\])*")|(?<!\S)#[^\n]*|(?<!\S)\d(?=>)""", lambda m: m[1] or "", text
        )
        lexer = shlex.shlex(re.sub(r"\\[ \t]*\n", " ", text), posix=True, punctuation_chars=";&|>\n")
        lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\xa0", True, ""
        try:
            return list(lexer)
        except ValueError as error:
            raise InputError(f"{self.name}: {str(error).lower()}") from None


def _program(words: list[str], index: int) -> str | None:
    """The engine whose program's name ends with this word."""
    if words[index].endswith("trtllm-serve") and words[index + 1 : index + 2] == ["serve"]:
        return None
    endings = words[index], " ".join(words[max(0, index - 1) : index + 1])
    return next(
        (name for name, pattern in _PROGRAMS.items() if any(re.search(pattern, each) for each in endings)),
        None,
    )


def _environment(given: Any) -> dict[str, str]:
    if isinstance(given, dict):
        return {str(name): _expanded(str(value), {}) for name, value in given.items() if value is not None}
    entries = given if isinstance(given, list) else []
    named = {str(e.get("name")): str(e["value"]) for e in entries if isinstance(e, dict) and "value" in e}
    return named | dict(entry.split("=", 1) for entry in entries if isinstance(entry, str) and "=" in entry)


def _expanded(word: str, variables: Mapping[str, str]) -> str:
    """From the text's own variables, and never from this process's."""

    def value(match: re.Match[str]) -> str:
        name = match[1] or match[4] or match[5]
        return variables.get(name, match[3] if match[2] in ("-", "=") else match[0])

    if len(expanded := _VARIABLE.sub(value, word)) > MOST_BYTES // 16:
        raise InputError(f"a word of a command has at most {MOST_BYTES // 16:,} characters")
    return expanded
