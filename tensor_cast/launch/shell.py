"""Follows a shell script on paper, to find the servers that it starts. Nothing is run.

Where a condition cannot be decided, both arms are followed. The result is therefore a list of alternatives,
each of which is the servers that one way through the script starts.
"""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Literal, TypeAlias

from tensor_cast.errors import InputError
from tensor_cast.launch.expansion import ARGUMENTS, Variables, text_of, value_of, words_of
from tensor_cast.launch.invocations import (
    ContainerRun,
    Invocation,
    find_program,
    mentions_program,
)
from tensor_cast.launch.unsettled import USE_THE_LOG, as_written, is_settled, unsettled

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

Alternatives: TypeAlias = list[tuple[Invocation, ...]]
FileReader: TypeAlias = Callable[[str], str | None]

MAX_WAYS, MAX_STATEMENTS, MAX_DEPTH, MAX_ITERATIONS = 32, 100_000, 100, 100
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_FLAG = re.compile(r"--?[A-Za-z]")
_STARTS_NOTHING = ("echo", "printf", "pkill", "pgrep", "grep", "which", "type", "log", "logger", "trap")
_SUCCEEDS = (":", "true", "cd", "pushd", "mkdir", "echo", "printf", "sleep", "ulimit", "pip", "conda", "cat")
_SHELL = re.compile(r"(.*/)?(ba|da|z)?sh")
_COMPARISONS = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}


@dataclass
class _Way:
    """One way through a script, so far."""

    variables: Variables
    files: dict[str, str] = field(default_factory=dict)
    functions: "dict[str, Node]" = field(default_factory=dict)
    started: tuple[Invocation, ...] = ()
    succeeded: bool | None = True
    """How the last command ended, if the text settles that."""
    jump: Literal["", "exit", "return", "break", "continue"] = ""
    exports_all: bool = False

    def copy(self) -> "_Way":
        return replace(
            self, variables=self.variables.copy(), files=dict(self.files), functions=dict(self.functions)
        )


def pasted(text: str) -> str:
    """Undo what documents, chats and other shells do to a command."""
    text = text.replace("\r\n", "\n").translate(str.maketrans("\xa0\u202f“”\u2018\u2019", "  \"\"''"))
    text = re.sub(r"(?<!\S)[\u2013\u2014]+-?(?=[a-z])", "--", text)
    text = re.sub(r"^[ \t]*```.*", "", text, flags=re.MULTILINE)
    text = re.sub(r"`#[^`\n]*`", "", text)  # which is how a comment goes among flags
    text = re.sub(r"(?<= )[`^][ \t]*\n|\\[ \t]+\n", "\\\\\n", text)  # PowerShell's and cmd's continuations
    text = re.sub(r"(?<= )\\ +(?=-)", "", text)  # continued lines that were pasted as one
    return re.sub(r"^\$env:(\w+) *= *", r"export \1=", text, flags=re.MULTILINE)


@cache
def _parser() -> "Parser":
    import tree_sitter_bash
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))


class Shell:
    """`read_file` gives the text of a file that a script refers to, if that is at hand."""

    def __init__(self, name: str, read_file: FileReader) -> None:
        self.name, self._read_file = name, read_file
        self._statements = self._depth = 0

    def servers_of_script(self, text: str, variables: Variables) -> Alternatives:
        return _alternatives(self._script(text, _Way(variables)))

    def servers_of_command(self, words: list[str], variables: Variables) -> Alternatives:
        """`words` are already expanded, as a container's are."""
        return _alternatives(self._program(words, _Way(variables)))

    def _script(self, text: str, way: _Way) -> list[_Way]:
        root = _parser().parse(f"{pasted(text)}\n".encode(errors="replace")).root_node
        if root.has_error:
            raise self._syntax_error(root)
        return self._statement(root, way)

    def _syntax_error(self, node: "Node") -> InputError:
        while not node.is_error and (faulty := [child for child in node.children if child.has_error]):
            node = faulty[0]
        written = as_written(text_of(node))
        is_quote = node.type == '"' or written.count("'") % 2 or written.count('"') % 2
        cause = "no closing quotation" if is_quote else f"{written or node.type!r:.60} is not read as shell"
        return InputError(f"{self.name}, line {node.start_point.row + 1}: {cause}; {USE_THE_LOG}")

    def _block(self, nodes: "Iterable[Node]", ways: list[_Way]) -> list[_Way]:
        for node in nodes:
            if node.is_named and node.type != "comment":
                ways = self._distinct([after for way in ways for after in self._statement(node, way)])
        return ways

    def _distinct(self, ways: list[_Way]) -> list[_Way]:
        """Drop repeats. Past a limit, ways that have started the same servers become one that knows less."""
        distinct: list[_Way] = []
        for way in ways:
            if way not in distinct:
                distinct.append(way)
        if len(distinct) > MAX_WAYS and len(distinct := _merged(distinct)) > MAX_WAYS:
            raise InputError(f"{self.name} can start servers in too many ways; {USE_THE_LOG}")
        return distinct

    def _statement(self, node: "Node", way: _Way) -> list[_Way]:
        if way.jump:
            return [way]
        self._statements += 1
        self._depth += 1
        if self._statements > MAX_STATEMENTS or self._depth > MAX_DEPTH:
            raise InputError(f"{self.name} is too long or too deeply nested to follow; {USE_THE_LOG}")
        try:
            return self._by_type(node, way)
        finally:
            self._depth -= 1

    def _by_type(self, node: "Node", way: _Way) -> list[_Way]:
        match node.type:
            case "command" | "redirected_statement":
                return self._command(node, way)
            case "list":
                return self._and_or(node, way)
            case "if_statement":
                return self._if(node.children, way)
            case "case_statement":
                return self._case(node, way)
            case "for_statement" | "c_style_for_statement":
                return self._for(node, way)
            case "while_statement":
                return self._while(node, way)
            case "subshell":
                return self._in_child(
                    way, way.variables.copy(), lambda child: self._block(node.children, [child])
                )
            case "negated_command":
                ways = self._block(node.children, [way])
                return [replace(each, succeeded=_negated(each.succeeded)) for each in ways]
            case "test_command":
                way.succeeded = _holds(node, way.variables)
            case "function_definition":
                way.functions[text_of(node.named_children[0])] = node.children_by_field_name("body")[0]
            case "variable_assignment":
                _assign(node, way, is_exported=way.exports_all)
            case "declaration_command":
                _declare(node, way)
            case "unset_command":
                for name in map(text_of, node.named_children):
                    way.variables.assign(name)
                    way.variables.exported.discard(name)
            case _:
                return self._block(node.children, [way])
        return [way]

    def _and_or(self, node: "Node", way: _Way) -> list[_Way]:
        left, *_, right = (child for child in node.named_children if child.type != "comment")
        passed, failed = _split(self._statement(left, way))
        if any(child.type == "&&" for child in node.children):
            return self._block([right], passed) + failed
        return passed + self._block([right], failed)

    def _if(self, parts: "list[Node]", way: _Way) -> list[_Way]:
        then = [part.type for part in parts].index("then")
        clauses = [part for part in parts[then:] if part.type in ("elif_clause", "else_clause")]
        passed, failed = _split(self._block(parts[:then], [way]))
        ways = self._block([part for part in parts[then:] if part not in clauses], passed)
        if clauses and clauses[0].type == "elif_clause":
            return ways + [
                end for each in failed for end in self._if(clauses[0].children + clauses[1:], each)
            ]
        return ways + self._block(clauses, failed)

    def _case(self, node: "Node", way: _Way) -> list[_Way]:
        subject, ways = value_of(node.child_by_field_name("value"), way.variables), list[_Way]()
        for item in (child for child in node.children if child.type == "case_item"):
            patterns = item.children_by_field_name("value")
            body = [child for child in item.children if child not in patterns]
            written = [value_of(pattern, way.variables) for pattern in patterns]
            if "*" in written or (is_settled(subject) and any(fnmatchcase(subject, w) for w in written)):
                return ways + self._block(body, [way])
            if not is_settled([subject, *written]):
                ways += self._block(body, [way.copy()])
        return [*ways, way]

    def _for(self, node: "Node", way: _Way) -> list[_Way]:
        name = node.child_by_field_name("variable")
        listed = node.children_by_field_name("value")
        items = [word for each in listed for word in words_of(each, way.variables)]
        if not listed:
            items = list(way.variables.get(ARGUMENTS) or ())
        is_known = name is not None and is_settled(items) and not any(re.search("[*{]", i) for i in items)
        ways, started = [way], way.started
        for item in items if is_known else [unsettled("$item")] * 2:
            skipping = [] if is_known else [each.copy() for each in ways]
            for each in ways if name else ():
                each.variables.assign(text_of(name or node), item)
            ways = self._iteration(node, ways) + skipping
        if any(each.started != started for each in ways):
            raise InputError(f"{self.name} starts servers in a loop; give one, and `num_devices`")
        return _after_jump(ways, "break")

    def _while(self, node: "Node", way: _Way) -> list[_Way]:
        """A loop that starts a server only starts it again after it ends, so one round of it counts."""
        ways, ended, started = [way], [], way.started
        for _ in range(MAX_ITERATIONS):
            before = [each.copy() for each in ways]
            ways = self._block(node.children_by_field_name("condition"), ways)
            is_decided = all(each.succeeded is not None for each in ways)
            looping, done = _split(ways)
            if node.children[0].type == "until":
                looping, done = done, looping
            ways = self._iteration(node, looping)
            ended += done + [each for each in ways if each.jump or each.started != started]
            ways = [each for each in ways if not each.jump and each.started == started]
            if not is_decided:
                ways = _merged(before + ways)
            if not ways or ways == before:
                break
        return _after_jump(_merged(ended + ways), "break")

    def _iteration(self, loop: "Node", ways: list[_Way]) -> list[_Way]:
        return _after_jump(self._block(loop.children_by_field_name("body"), ways), "continue")

    def _command(self, node: "Node", way: _Way) -> list[_Way]:
        redirects = _redirects(node)
        body = node.child_by_field_name("body") if node.type == "redirected_statement" else node
        targets = [each.children_by_field_name("destination") for each in redirects]
        for target in (text_of(each[0]) for each in targets if each):
            self._refuse_if_stranded([target])
        # The parser takes the arguments that follow a redirection for further targets.
        later = [argument for each in targets for argument in each[1:]]
        if body is None or body.type != "command":
            if later:
                self._refuse_if_stranded(list(map(text_of, later)))
            return self._statement(body, way) if body else [way]
        parts = [*body.children_by_field_name("name"), *body.children_by_field_name("argument"), *later]
        words = [word for part in parts for word in words_of(part, way.variables)]
        prefixes = [
            f"{text_of(each.children[0])}={value_of(each.child_by_field_name('value'), way.variables)}"
            for each in body.children
            if each.type == "variable_assignment"
        ]
        self._refuse_if_stranded(words)
        _write_files(words, redirects, way)
        if not words:
            return [way]
        if words[0] in way.functions:
            return self._call(way.functions[words[0]], words[1:], prefixes, way)
        return self._builtin(words, way) or self._program([*prefixes, *words], way)

    def _refuse_if_stranded(self, words: list[str]) -> None:
        if words and _FLAG.match(words[0]):
            raise InputError(
                f"{self.name}: {as_written(words)!r:.80} is cut off from its command, so the server would "
                "not get it; end each line before it with a backslash, with no comment or blank line "
                "between"
            )

    def _call(self, function: "Node", arguments: list[str], prefixes: list[str], way: _Way) -> list[_Way]:
        outer = way.variables.values.get(ARGUMENTS, ())
        way.variables.assign(ARGUMENTS, *arguments)
        for prefix in prefixes:
            way.variables.export(*prefix.split("=", 1))
        ways = _after_jump(self._statement(function, way), "return")
        for each in ways:
            each.variables.assign(ARGUMENTS, *outer)
        return ways

    def _builtin(self, words: list[str], way: _Way) -> list[_Way]:
        """Return no way at all for a command that is not built into the shell."""
        variables, way.succeeded = way.variables, True
        match words:
            case ["exit" | "return" | "break" | "continue" as jump, *status]:
                way.jump, way.succeeded = jump, status in ([], ["0"])
            case ["false"]:
                way.succeeded = False
            case ["shift", *count] if "".join(count or "1").isdecimal():
                if is_settled(arguments := variables.get(ARGUMENTS) or ()):
                    variables.assign(ARGUMENTS, *arguments[int("".join(count or "1")) :])
            case ["set", "--", *arguments_given]:
                variables.assign(ARGUMENTS, *arguments_given)
            case ["set", *options]:
                way.exports_all |= any(re.fullmatch(r"-[a-z]*a[a-z]*|allexport", each) for each in options)
            case ["read" | "mapfile" | "readarray" | "getopts", *names]:
                for name in [*names, "OPTARG"]:
                    variables.assign(name, unsettled(f"${name}"))
                way.succeeded = None
            case ["eval", *code] if is_settled(code) or mentions_program(" ".join(code)):
                return self._script(" ".join(code), way)
            case ["source" | ".", path, *_] if (text := self._file(path, way)) is not None:
                return _after_jump(self._script(text, way), "return")
            case ["source" | "." | "eval", *rest]:
                variables.are_complete &= bool(re.search("activate|conda|bashrc", as_written(rest)))
            case _:
                return []
        return [way]

    def _program(self, words: list[str], way: _Way) -> list[_Way]:
        """Follow a program other than the shell's own: a server, a container, another shell or a wrapper."""
        program = next((word for word in words if not _ASSIGNMENT.fullmatch(word)), "")
        way.succeeded = True if program in _SUCCEEDS else None
        if {"echo", "pkill", "pgrep"} & set(words[:2]) or program in _STARTS_NOTHING:
            return [way]
        if run := ContainerRun.find(words):
            ways = self._container(run, way)
        elif found := find_program(words):
            environment = _inherited(way, words[: found.end], []).environment
            server = Invocation(found.engine, tuple(words[found.end :]), environment, dict(way.files))
            way.started += (server._replace(program=found.words),)
            ways = [way]
        else:
            ways = self._inner_script(words, way)
        for each in ways if program == "exec" and len(words) > 1 else ():
            each.jump = "exit"
        return ways

    def _inner_script(self, words: list[str], way: _Way) -> list[_Way]:
        """Follow the argument of `sh -c`, `tmux` or `ssh`, or a script that is at hand."""
        for index, word in enumerate(words):
            after_shell = any(map(_SHELL.fullmatch, words[max(0, index - 4) : index]))
            arguments = words[index + 1 :]
            if after_shell and re.fullmatch(r"-[a-z]*c[a-z]*", words[index - 1]):
                text: str | None = word
                self._refuse_if_not_passed_on(word, arguments)
                arguments = arguments[1:]  # the first is the shell's own name
            elif word.endswith(".sh") and (
                after_shell or index == 0 or words[index - 1] in ("exec", "nohup")
            ):
                text = self._file(word, way)
            else:
                text = word if " " in word and mentions_program(word) else None
            if text is not None:
                variables = _inherited(way, words[:index], arguments)
                return self._in_child(way, variables, partial(self._script, text))
        return [way]

    def _refuse_if_not_passed_on(self, script: str, arguments: list[str]) -> None:
        """The words after `sh -c SCRIPT` are the script's $0 and "$@", and not the server's flags."""
        own_name = [] if re.search(r"\$\{?0", script) else arguments[:1]
        others = [] if re.search(r"\$\{?[@*1-9]", script) else arguments[1:]
        if mentions_program(script) and any(map(_FLAG.match, own_name + others)):
            raise InputError(
                f"{self.name}: {as_written(own_name + others)!r:.80} goes to the shell, so the server would "
                'not get it; put it inside the script, or end the script with "$@" and put -- after it'
            )

    def _container(self, run: ContainerRun, way: _Way) -> list[_Way]:
        variables = Variables()
        for option, setting in run.options:
            name, equals, value = setting.partition("=")
            if option in ("-e", "--env"):
                passed = way.variables.environment.get(name, unsettled(f"${name}"))
                variables.export(name, value if equals else passed)
            elif option == "--env-file":
                add_env_file(variables, self._file(setting, way))
        if not is_settled(run.image) and not find_program(run.words) and "--" in "".join(run.words):
            raise InputError(
                f"{self.name} runs {as_written(run.image)!r}, which it does not settle; {USE_THE_LOG}"
            )
        count = len(way.started)
        ways = self._in_child(way, variables, lambda child: self._program(run.words, child))
        for each in ways:
            inside = (server._replace(image=run.image) for server in each.started[count:])
            each.started = (*each.started[:count], *inside)
        return ways

    def _in_child(self, way: _Way, variables: Variables, follow: Callable[[_Way], list[_Way]]) -> list[_Way]:
        """Follow another process, whose variables and whose `exit` stay its own."""
        children = follow(replace(way.copy(), variables=variables))
        return [replace(way.copy(), files=end.files, started=end.started, succeeded=None) for end in children]

    def _file(self, path: str, way: _Way) -> str | None:
        return way.files.get(PurePosixPath(path).name) or self._read_file(path)


def add_env_file(variables: Variables, text: str | None) -> None:
    """Add the lines of a .env file. Without its text, any variable may have been set."""
    if text is None:
        variables.are_complete = False
        return
    for name, value in re.findall(r"^[ \t]*(?:export )?(\w+) ?=(.*)", text, re.MULTILINE):
        variables.export(name, value.partition(" #")[0].strip().strip("'\""))


def _alternatives(ways: list[_Way]) -> Alternatives:
    """A way that starts nothing, as after a failed check, is no alternative."""
    alternatives: Alternatives = []
    for way in ways:
        if way.started and way.started not in alternatives:
            alternatives.append(way.started)
    return alternatives


def _split(ways: list[_Way]) -> tuple[list[_Way], list[_Way]]:
    """Return the ways on which the last command succeeded, and those on which it failed."""
    passed = [replace(way.copy(), succeeded=True) for way in ways if way.succeeded is not False]
    failed = [replace(way.copy(), succeeded=False) for way in ways if way.succeeded is not True]
    return passed, failed


def _after_jump(ways: list[_Way], jump: str) -> list[_Way]:
    return [replace(way, jump="") if way.jump == jump else way for way in ways]


def _merged(ways: list[_Way]) -> list[_Way]:
    """Join the ways that have started the same servers. What differs between them is then unsettled."""
    merged: list[_Way] = []
    for way in ways:
        same = next((each for each in merged if (each.started, each.jump) == (way.started, way.jump)), None)
        if same is None:
            merged.append(way.copy())
            continue
        ours, theirs = same.variables, way.variables
        for name in ours.values.keys() | theirs.values.keys():
            if ours.values.get(name) != theirs.values.get(name):
                ours.assign(name, unsettled(f"${{{name}}}"))
        ours.exported |= theirs.exported
        ours.are_complete &= theirs.are_complete
        same.files = {name: text for name, text in same.files.items() if way.files.get(name) == text}
        same.succeeded = same.succeeded if same.succeeded == way.succeeded else None
    return merged


def _inherited(way: _Way, wrappers: list[str], arguments: list[str]) -> Variables:
    """Return the variables of a program, with those that are set in front of it."""
    variables = way.variables.for_child(arguments)
    for assignment in filter(None, map(_ASSIGNMENT.fullmatch, wrappers)):
        variables.export(assignment[1], assignment[2])
    return variables


def _assign(node: "Node", way: _Way, is_exported: bool) -> None:
    variables, value = way.variables, node.child_by_field_name("value")
    name, subscript, _ = text_of(node.children[0]).partition("[")
    before = (variables.get(name) or ()) if node.children[1].type == "+=" else ()
    if subscript:
        variables.assign(name, unsettled(f"${{{name}}}"))
    elif value is not None and value.type == "array":
        items = [item for item in value.named_children if item.type != "comment"]
        variables.assign(name, *before, *(word for item in items for word in words_of(item, variables)))
    else:
        variables.assign(name, "".join(before) + value_of(value, variables))
    if is_exported:
        variables.exported.add(name)
    way.succeeded = True


def _declare(node: "Node", way: _Way) -> None:
    is_exported = node.children[0].type == "export" or "-x" in map(text_of, node.children)
    for child in node.named_children:
        if child.type == "variable_assignment":
            _assign(child, way, is_exported or way.exports_all)
        elif child.type == "variable_name" and is_exported:
            way.variables.exported.add(text_of(child))
        elif assignment := _ASSIGNMENT.fullmatch(value := value_of(child, way.variables)):
            way.variables.export(assignment[1], assignment[2])
        elif not is_settled(value):  # as in `export $(cat .env)`
            way.variables.are_complete = False


def _redirects(node: "Node") -> "list[Node]":
    """Return a command's redirections, with those that the parser puts inside a here-document's."""
    return [each for child in node.children_by_field_name("redirect") for each in (child, *_redirects(child))]


def _write_files(words: list[str], redirects: "list[Node]", way: _Way) -> None:
    """Keep what `cat`, `tee`, `echo` and `printf` write, since a server may read its settings from there."""
    bodies = [child for each in redirects for child in each.children if child.type == "heredoc_body"]
    if bodies:
        is_literal = bool(re.match(r"<<-?\s*['\"\\]", text_of(bodies[0].parent or bodies[0])))
        content = text_of(bodies[0]) if is_literal else value_of(bodies[0], way.variables)
    elif words[:1] in (["echo"], ["printf"]) and len(words) > 1:
        content = words[-1].replace("\\n", "\n") + "\n"
    else:
        return
    if words[:1] == ["tee"]:
        way.files[PurePosixPath(words[-1]).name] = content
    for each in redirects:
        if each.children[0].type in (">", ">>"):
            name = PurePosixPath(value_of(each.child_by_field_name("destination"), way.variables)).name
            earlier = way.files.get(name, "") if each.children[0].type == ">>" else ""
            way.files[name] = earlier + content


def _negated(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _holds(node: "Node", variables: Variables) -> bool | None:
    """Decide a test between brackets, or return None if its text does not."""
    operands = [child for child in node.named_children if child.type != "test_operator"]
    sign = next(map(text_of, node.children_by_field_name("operator")), "")
    if node.type in ("test_command", "parenthesized_expression"):
        return _holds(operands[0], variables) if len(operands) == 1 else None
    if sign == "!":
        return _negated(_holds(operands[0], variables))
    if sign in ("&&", "-a", "||", "-o") and len(operands) == 2:
        deciding, truths = sign in ("||", "-o"), [_holds(each, variables) for each in operands]
        return deciding if deciding in truths else None if None in truths else not deciding
    is_negated = len(operands) == 2 and text_of(operands[0]).startswith("! ")
    if is_negated:  # the parser binds the ! of `[ ! a = b ]` to a alone
        operands[0] = operands[0].named_children[0]
    if any(each.type.endswith("_expression") for each in operands):
        return None
    values = [value_of(each, variables) for each in (operands if sign else [node])]
    truth = _compares(sign, values) if is_settled(values) else None
    return _negated(truth) if is_negated else truth


def _compares(sign: str, values: list[str]) -> bool | None:
    match [sign, *values]:
        case ["" | "-n" | "-z", value]:
            return bool(value) != (sign == "-z")
        case ["=" | "==" | "!=", value, pattern]:
            return fnmatchcase(value, pattern) != (sign == "!=")
        case [_, left, right] if sign[1:] in _COMPARISONS and left.isdecimal() and right.isdecimal():
            return bool(_COMPARISONS[sign[1:]](float(left), float(right)))
    return None
