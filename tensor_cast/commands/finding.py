"""Finds an engine's commands in a line, a script, a Compose file or a manifest. Nothing is run."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tensor_cast.commands.variables import Variables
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
_ARRAY = re.compile(r"^[ \t]*(\w+)(\+?)=\(([^()]*)\)", re.MULTILINE)
_OPENS, _CLOSES = ("if", "case", "for", "while", "until"), ("fi", "esac", "done", "}")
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
    environment: tuple[str, ...] = ()
    """The engine's own variables that are set, and may matter."""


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
        self.config_maps: dict[str, dict[str, str]] = {}
        if (text.endswith((".yaml", ".yml", ".json")) and is_file) or re.search(
            r"^(apiVersion|services):", self.text, re.MULTILINE
        ):
            parts = re.split(r"^---.*$", self.text, flags=re.MULTILINE)
            documents = [parse_yaml(part, self.name) for part in parts]
            maps = (each for each in documents if isinstance(each, dict) and each.get("kind") == "ConfigMap")
            for each in (each for each in maps if isinstance(each.get("data"), dict)):
                name = each["metadata"].get("name") if isinstance(each.get("metadata"), dict) else None
                self.config_maps[str(name)] = data = {
                    str(key): str(text) for key, text in each["data"].items()
                }
                self.files |= data
            self.commands = list(self._in_yaml(documents, 1))
        else:
            self.commands = list(self._in_script(self.text, Variables(), 0))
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
        deploy = node["deploy"] if isinstance(node.get("deploy"), dict) else {}
        count = str(node.get("replicas", node.get("minReplicas", deploy.get("replicas", 0))))
        if not re.fullmatch(r"[0-9]{1,6}", count):
            raise InputError(f"{self.name}: replicas is {count!r:.40}; write the number out")
        replicas = int(count) or replicas
        if not isinstance(node.get("image"), str) and "command" not in node:
            yield from self._in_yaml(list(node.values()), replicas)
            return
        variables = Variables()
        if self.name != "the command" and "apiVersion" not in self.text and exists(self.folder / ".env"):
            variables.add_file(read_text(self.folder / ".env", MOST_BYTES))  # as Compose reads it
        variables.add_container(node, self.config_maps)
        parts = [node.get(key) or [] for key in ("entrypoint", "command", "args")]
        words = [
            word
            for part in parts
            for word in (map(str, part) if isinstance(part, list) else self._split(str(part)))
        ]
        image = variables.expanded(str(node.get("image", "")))
        for found in self._in_words([image, *(word for word in words if word != "\n")], variables, 0):
            yield found._replace(image=image, replicas=replicas)

    def _in_script(self, text: str, variables: Variables, depth: int) -> Iterator[Found]:
        def written(match: re.Match[str]) -> str:
            if target := re.search(r"(?<!<)>\s*(\S+)", f"{match[1]} {match[4]}"):
                self.files[Path(target[1].strip("'\"")).name] = match[5]
            return ""

        def array(match: re.Match[str]) -> str:
            words = shlex.join(word for word in self._split(match[3]) if word.strip())
            return f"{match[1]}=" + f'"${match[1]}"\\ ' * bool(match[2]) + shlex.quote(f"{words} ")

        blocks: list[tuple[str, dict[str, str]]] = []  # each with the variables at its start
        for sign, words in self._statements(_ARRAY.sub(array, _HERE_DOCUMENT.sub(written, text))):
            first = words[0]
            if blocks and (first in (*_CLOSES, "else", "elif") or sign == ";;"):
                _unsettle_since(blocks.pop()[1] if first in _CLOSES else blocks[-1][1], variables)
            if opened := next(
                (word for word in words[:2] if word in _OPENS),
                any(word == "{" or word.endswith("(){") for word in words) and "{",
            ):
                blocks.append((opened, dict(variables)))
                for name in "123456789" if opened == "{" else words[1:2] * (opened == "for"):
                    variables.unsettle(name)
            if first in ("source", "."):
                variables.are_all_here &= "activate" in words[-1]
            redirect = next((index for index, each in enumerate(words) if each.startswith(">")), len(words))
            if first in ("printf", "echo") and 1 < redirect < len(words) - 1:
                self.files[Path(words[redirect + 1]).name] = words[redirect - 1]
            elif not {"echo", "pkill", "pgrep", "grep"} & set(words[:2]):
                before = dict(variables)
                for found in self._in_words(words[:redirect], variables, depth):
                    if any(kind == "for" for kind, _ in blocks):
                        raise InputError(f"{self.name} starts servers in a loop; give one, and `num_devices`")
                    yield found
                if sign in ("&&", "||") and depth == 0:
                    _unsettle_since(before, variables)

    def _statements(self, text: str) -> Iterator[tuple[str, list[str]]]:
        """Each with the sign that comes before it."""
        sign, words = "", list[str]()
        for word in [*self._split(text), "\n"]:
            if word.strip(";&|\n") or not word:
                words.append(word)
                continue
            if words:
                yield sign, words
            sign, words = word.strip() or sign * (not words), []

    def _in_words(self, words: list[str], variables: Variables, depth: int) -> Iterator[Found]:
        image = ""
        for index, word in enumerate(words):
            if assigned := _ASSIGNMENT.fullmatch(word):
                variables[assigned[1]] = variables.expanded(assigned[2])
                continue
            is_variable, word = word.startswith("$"), variables.expanded(word)
            if (
                is_variable
                and " " in word
                and depth < MOST_NESTED
                and not re.fullmatch(r"-\w*c", words[index - 1])
            ):
                yield from self._in_words(
                    [*words[:index], *self._split(word), *words[index + 1 :]], variables, depth + 1
                )
                return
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
                    engine,
                    [part for each in rest for part in self._arguments(each, variables)],
                    image,
                    1,
                    variables.of_the_engine,
                )
                return

    def _arguments(self, word: str, variables: Variables) -> list[str]:
        """A variable, or an entry of a manifest's list, may hold several."""
        word = re.sub(
            r"^\s*(?:[\u2013\u2014]|(?=-))", lambda m: "--" * bool(m[0].strip()), variables.expanded(word)
        )
        return self._split(word) if re.match(r"--?[a-z][\w-]*(=\S*)? ", word) else [word] * bool(word)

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


def _unsettle_since(before: Mapping[str, str], variables: Variables) -> None:
    """What a branch assigned may or may not hold after it."""
    for name in [name for name, value in variables.items() if before.get(name) != value]:
        variables.unsettle(name)


def _program(words: list[str], index: int) -> str | None:
    """The engine whose program's name ends with this word."""
    if words[index].endswith("trtllm-serve") and words[index + 1 : index + 2] == ["serve"]:
        return None
    endings = words[index], " ".join(words[max(0, index - 1) : index + 1])
    return next(
        (name for name, pattern in _PROGRAMS.items() if any(re.search(pattern, each) for each in endings)),
        None,
    )
