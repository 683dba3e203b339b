"""YAML as people type it: 1e12 is a number, 010 is ten, and a repeated key is a mistake."""

import re
from pathlib import Path
from typing import Any, ClassVar

import yaml

from tensor_cast.errors import InputError
from tensor_cast.files.text import MAX_DEPTH, MIB, FilePath, read_text

MAX_BYTES = 4 * MIB
MAX_VALUES = 1_000_000

_INT, _FLOAT, _BOOL, _STR, _MERGE = (
    f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "str", "merge")
)
_PASTED = {"\t": "use spaces, not tabs", "\xa0": "retype the no-break spaces", "```": "remove the ```"}
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_Base: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_Base):  # type: ignore[misc]  # the C loader where PyYAML was built with it
    """YAML 1.1 without its octal and base-60 numbers."""


_Loader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in resolvers if tag not in (_INT, _FLOAT)]
    for first, resolvers in _Base.yaml_implicit_resolvers.items()
}
_Loader.add_implicit_resolver(_INT, re.compile(rf"[-+]?{_DIGITS}$"), list("-+0123456789"))
_Loader.add_implicit_resolver(
    _FLOAT,
    re.compile(rf"(?i)[-+]?(?:(?:{_DIGITS}\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|\.inf|\.nan)$"),
    list("-+.0123456789"),
)
_Loader.add_constructor(_INT, lambda loader, node: int(loader.construct_scalar(node)))


class _ShippedLoader(_Loader):
    """A faster loader, which makes values straight from the parser's events and reads each spelling once."""

    _plain_values: ClassVar[dict[str, Any]] = {}

    def document(self) -> Any:
        self.anchored: dict[str | None, Any] = {}
        self.get_event()  # the start of the stream
        is_empty = isinstance(self.get_event(), yaml.StreamEndEvent)
        return None if is_empty else self._value(self.get_event())

    def _value(self, event: Any) -> Any:
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = self._plain(event.value) if event.implicit[0] else event.value
        elif isinstance(event, yaml.MappingStartEvent):
            value = {}
            while not isinstance(key := self.get_event(), yaml.MappingEndEvent):
                name = self._value(key)
                value[name] = self._value(self.get_event())
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := self.get_event(), yaml.SequenceEndEvent):
                value.append(self._value(item))
        else:
            return self.anchored[event.anchor]
        self.anchored[event.anchor] = value
        return value

    def _plain(self, text: str) -> Any:
        if text not in self._plain_values:
            tag = self.resolve(yaml.ScalarNode, text, (True, False))
            self._plain_values[text] = self.yaml_constructors[tag](self, yaml.ScalarNode(tag, text))
        return self._plain_values[text]


def load_yaml(path: FilePath, *, as_cells: bool = False) -> Any:
    return parse_yaml(read_text(path, MAX_BYTES), str(path), as_cells=as_cells)


def load_shipped(path: Path) -> Any:
    """Read one of the package's own files, which need no checks and have no tags or merge keys."""
    return _ShippedLoader(path.read_bytes()).document()


def parse_yaml(content: str, source: str, *, as_cells: bool = False) -> Any:
    """`source` names the content in messages.

    A key or a `name` such as No or 1.10 stays the text that it is. With `as_cells` every such value does, for
    a reader that knows which of them are flags and numbers, as it does in a sheet.
    """
    from tensor_cast.files.yaml_commas import split_values  # whose patterns shipped files do not need

    try:
        _check_size(content)
        if split := next(split_values(yaml.scan(content, _Loader)), None):
            raise _refusal(*split)
        loader = _Loader(content)
        root = loader.get_single_node()
        if root is None:
            return None
        _check_keys(root, 0)
        _keep_spellings(root, as_cells)
        return loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = " ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{source}, line {line}: {problem}{_culprit(content, line)}") from None
    except yaml.YAMLError:
        raise InputError(f"{source} has control characters, which YAML does not allow") from None
    except (ValueError, KeyError, AttributeError) as error:  # how PyYAML refuses 2024-13-01 or `!!bool x`
        raise InputError(f"{source}: a value cannot be read ({error}); put it in quotes") from None


def _culprit(content: str, line: int) -> str:
    """What pasting brings along, and PyYAML does not name. It notices up to a line late."""
    near = content.split("\n")[max(0, line - 2) : line]
    return next((f"; {mend}" for mark, mend in _PASTED.items() if any(mark in text for text in near)), "")


def _refusal(problem: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def _check_size(content: str) -> None:
    """Measure the document, aliases expanded, before anything recurses into it."""
    values = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(content, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 0)
        values += 1
        if len(opened) > MAX_DEPTH:
            raise _refusal(f"nested more than {MAX_DEPTH} deep", event.start_mark)
        if values > MAX_VALUES:
            raise _refusal(f"more than {MAX_VALUES:,} values, aliases included", event.start_mark)


def _check_keys(node: yaml.Node, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _refusal(f"aliases nest more than {MAX_DEPTH} deep", node.start_mark)
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(item, depth + 1)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != _MERGE:
                if key.value in seen:
                    raise _refusal(f"the key {key.value!r} is repeated; keep one", key.start_mark)
                seen.add(key.value)
            _check_keys(value, depth + 1)


def _keep_spellings(node: yaml.Node, as_cells: bool) -> None:
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _keep_spellings(item, as_cells)
    elif isinstance(node, yaml.MappingNode):
        for index, (key, value) in enumerate(node.value):
            _keep_spellings(value, as_cells)
            is_text = as_cells or key.value == "name"
            node.value[index] = _as_written(key), _as_written(value) if is_text else value


def _as_written(node: yaml.Node) -> yaml.Node:
    """Text in place of a flag or a number that would be printed otherwise than it was typed."""
    if not isinstance(node, yaml.ScalarNode) or not re.fullmatch(r"[a-zA-Z]+|[-+.0-9eE]+", node.value):
        return node
    if node.tag == _BOOL:
        is_respelled = node.value.lower() not in ("true", "false")
    elif node.tag in (_INT, _FLOAT):
        is_respelled = str((int if node.tag == _INT else float)(node.value)) != node.value
    else:
        is_respelled = False
    return yaml.ScalarNode(_STR, node.value, node.start_mark, node.end_mark) if is_respelled else node
