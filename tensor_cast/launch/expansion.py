"""Expands the words of a shell command as Bash does, as far as the script's own variables go."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from tensor_cast.errors import InputError
from tensor_cast.launch.unsettled import HOME, is_settled, unsettled

if TYPE_CHECKING:
    from tree_sitter import Node

MAX_VALUE_CHARACTERS = 2**16
ARGUMENTS = "@"
CALLERS_ARGUMENTS = unsettled("$@")
"""Stands for whatever is given to a script that is read by itself."""
_BEFORE_HOME = re.compile(r"|[A-Za-z_]\w*\+?=(.*:)?", re.DOTALL)
_MOST_HOMES = 100
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass
class Variables:
    """The variables of a script or a container. Those of this process are never read."""

    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each is an array, as in Bash, where a plain variable is an array of one."""
    exported: set[str] = field(default_factory=set)
    are_complete: bool = True
    """False once an unseen file may have set more, so that a default such as ${TP:-1} cannot be trusted."""

    def copy(self) -> Self:
        return replace(self, values=dict(self.values), exported=set(self.exported))

    def assign(self, name: str, *words: str) -> None:
        if sum(map(len, words)) + len(words) > MAX_VALUE_CHARACTERS:
            raise InputError(f"a variable of a command has at most {MAX_VALUE_CHARACTERS:,} characters")
        self.values[name] = words

    def export(self, name: str, value: str) -> None:
        self.assign(name, value)
        self.exported.add(name)

    def get(self, name: str) -> tuple[str, ...] | None:
        """Return None for a variable that is not set."""
        if name not in ("#", "*") and not name.isdecimal():
            return self.values.get(name)
        arguments = self.values.get(ARGUMENTS, ())
        if name == "*":
            return arguments
        if name == "#":
            return (str(len(arguments)),) if is_settled(arguments) else (unsettled("$#"),)
        given = [word for word in arguments if word != CALLERS_ARGUMENTS]
        return (given[int(name) - 1],) if 0 < int(name) <= len(given) else None

    @property
    def environment(self) -> dict[str, str]:
        """What a program that is started inherits."""
        return {name: " ".join(words) for name, words in self.values.items() if name in self.exported}

    def for_child(self, arguments: list[str]) -> "Variables":
        child = Variables({ARGUMENTS: tuple(arguments)}, are_complete=self.are_complete)
        for name, value in self.environment.items():
            child.export(name, value)
        return child


class _Piece(NamedTuple):
    """A part of a word. `ends_word` divides the items of an array."""

    text: str
    is_quoted: bool = True
    ends_word: bool = False


def text_of(node: "Node") -> str:
    return (node.text or b"").decode()


def words_of(node: "Node", variables: Variables) -> list[str]:
    """Return the arguments that a word becomes. What is not in quotes is split at spaces."""
    words: list[str] = []
    is_open = False
    for piece in _pieces(node, variables):
        parts = [piece.text] if piece.is_quoted else re.split(r"[ \t\n]+", piece.text)
        for index, part in enumerate(parts):
            is_open = is_open and index == 0
            if is_open:
                words[-1] += part
            elif part or piece.is_quoted:
                words.append(part)
                is_open = True
        is_open = is_open and not piece.ends_word
    return words


def value_of(node: "Node | None", variables: Variables) -> str:
    """Return a word as it is assigned to a variable, which does not split it."""
    pieces = _pieces(node, variables) if node else ()
    return "".join(f"{piece.text} " if piece.ends_word else piece.text for piece in pieces)


def _pieces(node: "Node", variables: Variables) -> Iterator[_Piece]:
    written = text_of(node)
    match node.type:
        case "raw_string" | "ansi_c_string":
            yield _Piece(written.removeprefix("$")[1:-1])
        case "string" | "heredoc_body":
            yield from _quoted_pieces(node, variables)
        case "concatenation" | "command_name":
            for child in node.children:
                yield from _pieces(child, variables)
        case "simple_expansion" | "expansion":
            yield from _variable_pieces(node, variables)
        case "arithmetic_expansion":
            number = _number(node, variables)
            yield _Piece(unsettled(written) if number is None else str(number))
        case "command_substitution" | "process_substitution":
            yield _Piece(unsettled(written))
        case _:
            text = _with_home_marked(node).replace("\\\n", "")
            yield _Piece(re.sub(r"\\(.)", r"\1", text))


def _with_home_marked(node: "Node") -> str:
    """Bash expands a ~ that begins a word or, in what looks like an assignment, follows its = or a colon."""
    whole = node
    while whole.parent and whole.parent.type in ("concatenation", "variable_assignment"):
        whole = whole.parent
    before = (whole.text or b"")[: node.start_byte - whole.start_byte].decode()
    written = text_of(node)

    def marked(found: re.Match[str]) -> str:
        return HOME if _BEFORE_HOME.fullmatch(before + written[: found.start()]) else "~"

    return re.sub(r"(?<![^=:])~(?=[\w.-]*(?:[/:]|$))", marked, written, count=_MOST_HOMES)


def _quoted_pieces(node: "Node", variables: Variables) -> Iterator[_Piece]:
    """Read the text between expansions from the source, since the tree leaves some of it out."""
    source = node.text or b""
    quote = 1 if node.type == "string" else 0
    position = source.index(b'"') + 1 if quote else 0
    expansions = [child for child in node.named_children if not child.type.endswith("_content")]
    for child in expansions:
        start = child.end_byte - node.start_byte - len((child.text or b"").lstrip())
        if start > position:
            yield _Piece(_unescaped(source[position:start]))
        for piece in _pieces(child, variables):
            yield piece._replace(is_quoted=True)
        position = child.end_byte - node.start_byte
    if not expansions or position < len(source) - quote:
        yield _Piece(_unescaped(source[position : len(source) - quote]))


def _unescaped(quoted: bytes) -> str:
    return re.sub(r'\\(?:\n|([$`"\\]))', lambda found: found[1] or "", quoted.decode())


def _variable_pieces(node: "Node", variables: Variables) -> Iterator[_Piece]:
    written = text_of(node).strip()
    parts = node.children[1:-1] if node.type == "expansion" else node.children[1:]
    subject = re.fullmatch(r"(\w+|[@*#])(?:\[([@*]|[0-9]{1,6})\])?", text_of(parts[0])) if parts else None
    sign = text_of(parts[1]) if len(parts) > 1 else ""
    if not subject or not re.fullmatch(r"(:?[-=?+])?", sign):
        yield _Piece(unsettled(written))
        return
    name, index = subject[1], subject[2] or "0"
    value = variables.get(name)
    if value is not None and name not in "@*" and index.isdecimal():
        value = value[int(index) :][:1] or None
    is_set = value is not None and (any(value) or not sign.startswith(":"))
    if value is None and (sign in ("", "?", ":?") or not variables.are_complete):
        yield _Piece(unsettled(written))
    elif sign.endswith("+"):
        if not is_settled(value):
            yield _Piece(unsettled(written))
        elif is_set:
            yield from _alternative_pieces(parts[2:], variables)
        else:
            yield _Piece("", is_quoted=False)
    elif is_set or not sign:
        for place, item in enumerate(value or (), 1):
            yield _Piece(item, is_quoted=False, ends_word=place < len(value or ()))
    else:
        default = [_Piece("", is_quoted=False), *_alternative_pieces(parts[2:], variables)]
        if sign.endswith("="):
            variables.assign(name, "".join(piece.text for piece in default))
        yield from default


def _alternative_pieces(nodes: "list[Node]", variables: Variables) -> Iterator[_Piece]:
    """Expand what follows the sign in ${A:-...}, where even plain text is split."""
    for before, node in zip([None, *nodes], nodes, strict=False):
        if before and before.end_byte < node.start_byte:
            yield _Piece(" ", is_quoted=False)
        if node.type == "concatenation":
            yield from _alternative_pieces(node.children, variables)
        elif node.type == "word":
            yield from (piece._replace(is_quoted=False) for piece in _pieces(node, variables))
        else:
            yield from _pieces(node, variables)


def _number(node: "Node", variables: Variables) -> int | None:
    """Evaluate the sums and products by which scripts count devices."""
    operands = [_number(child, variables) for child in node.named_children]
    if node.type in ("arithmetic_expansion", "parenthesized_expression"):
        return operands[0] if len(operands) == 1 else None
    if node.type == "binary_expression":
        apply = _ARITHMETIC.get(text_of(node.children[1]))
        left, right = operands[0], operands[-1]
        if apply is None or left is None or right is None or (apply is operator.floordiv and not right):
            return None
        return int(apply(left, right))
    if node.type in ("variable_name", "word"):
        text = " ".join(variables.get(text_of(node)) or ())
    else:
        text = value_of(node, variables)
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else None
