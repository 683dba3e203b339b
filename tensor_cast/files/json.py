"""JSON, in which a repeated key is a mistake and nesting has an end."""

import json
import re
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.text import MAX_DEPTH

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class _RepeatedKeyError(Exception):
    pass


def parse_json(text: str, source: object, first_line: int = 1) -> Any:
    """`source` names the text in messages."""
    text = text.rstrip()
    place = source if "\n" in text else f"{source}, line {first_line}"
    try:
        content = _DECODER.decode(text)
        if text.count("{") + text.count("[") > MAX_DEPTH:
            _check_depth(content)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        near = text[max(0, error.pos - 10) : error.pos + 20]
        problem = f"{error.msg.removesuffix(' at')} near {near!r}" if text else "it is empty"
        raise InputError(f"{source}, line {line}: not valid JSON ({problem})") from None
    except _RepeatedKeyError as key:
        raise InputError(f"{place}: the key {key.args[0]!r:.80} is given twice; keep one") from None
    except RecursionError:
        raise InputError(f"{place}: nested more than {MAX_DEPTH} deep") from None
    except ValueError:
        raise InputError(f"{place}: a number has too many digits") from None
    return content


def parse_request(body: bytes) -> dict[str, Any]:
    """The object in a request's body. Unlike a log, it may not hold half of a surrogate pair."""
    try:
        text = body.decode(json.detect_encoding(body))
    except UnicodeDecodeError:
        raise InputError("the body is not JSON, since it is not in UTF-8") from None
    content = parse_json(text, "the body")
    if not isinstance(content, dict):
        raise InputError("the body should be a JSON object")
    if _ESCAPED_SURROGATE.search(text) and (
        lone := _SURROGATE.search(json.dumps(content, ensure_ascii=False))
    ):
        raise InputError(f"the body has {lone[0]!a}, which is half of a surrogate pair and no character")
    return content


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Published configs do repeat a key with the same value, which is harmless."""
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        for key, value in pairs:
            if mapping[key] is not value and mapping[key] != value:
                raise _RepeatedKeyError(key)
    return mapping


def _check_depth(content: Any, depth: int = 1) -> None:
    if depth > MAX_DEPTH:
        raise RecursionError
    for child in content.values() if isinstance(content, dict) else content:
        if isinstance(child, dict | list):
            _check_depth(child, depth + 1)


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
