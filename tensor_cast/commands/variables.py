"""A script's or a container's variables, as far as its text settles them. This process's are never read."""

import re
from collections.abc import Mapping
from typing import Any

from tensor_cast.errors import InputError

MOST_CHARACTERS = 2**16
_USE = re.compile(r"\$(?:\{(\w+)(?:\[[@*]\])?(?::?([-=?+])([^}]*))?\}|\((\w+)\)|(\w+))")
_OF_AN_ENGINE = re.compile(r"(VLLM|SGLANG|SGL|TRTLLM|TLLM)_")
_HARMLESS = re.compile(
    r"LOG|HOST|PORT|KEY|DIR|ROOT|MODELSCOPE|USAGE|TRACK|ALLOW|TIMEOUT|MULTIPROC|IMAGE|VERSION"
)


class Variables(dict[str, str]):
    """One that cannot be settled keeps its dollar sign, which a flag that matters then refuses."""

    are_all_here = True
    """Otherwise a default such as ${TP:-1} cannot be trusted."""

    def unsettle(self, name: str) -> None:
        self[name] = f"${name}"

    def expanded(self, word: str) -> str:
        def value(match: re.Match[str]) -> str:
            name, sign = match[1] or match[4] or match[5], match[2]
            if name not in self and (sign in (None, "?") or not self.are_all_here):
                return match[0]
            if sign == "+":
                return match[0] if "$" in self.get(name, "") else match[3] * bool(self.get(name))
            found = self.get(name) or match[3] * (sign != "?") if sign else self[name]
            if sign == "=":
                self[name] = found
            return found

        if len(expanded := _USE.sub(value, word)) > MOST_CHARACTERS:
            raise InputError(f"a word of a command has at most {MOST_CHARACTERS:,} characters")
        return expanded

    def add_file(self, text: str) -> None:
        for name, value in re.findall(r"^(?:export )?(\w+)=(.*?)(?: +#.*)?$", text, re.MULTILINE):
            self[name] = value.strip().strip("'\"")

    def add_container(self, node: Mapping[str, Any], config_maps: Mapping[str, Mapping[str, str]]) -> None:
        for source in _listed(node.get("envFrom")):
            data = config_maps.get(str(_inner(source, "configMapRef", "name")))
            self.update(data or {})
            self.are_all_here &= data is not None or _inner(source, "secretRef") is not None
        self.are_all_here &= "env_file" not in node
        given = node.get("env") or node.get("environment")
        entries = (
            [f"{k}={v}" for k, v in given.items() if v is not None] if isinstance(given, dict) else given
        )
        for entry in _listed(entries):
            if isinstance(entry, str) and "=" in entry:
                name, _, value = entry.partition("=")
                self[name] = self.expanded(value)
            elif isinstance(entry, dict):
                name, place = str(entry.get("name")), _inner(entry, "valueFrom", "configMapKeyRef")
                mapped = config_maps.get(str(_inner(place, "name")), {}).get(str(_inner(place, "key")))
                self[name] = str(entry.get("value", mapped or f"${name}"))

    @property
    def of_the_engine(self) -> tuple[str, ...]:
        return tuple(name for name in self if _OF_AN_ENGINE.match(name) and not _HARMLESS.search(name))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _inner(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
