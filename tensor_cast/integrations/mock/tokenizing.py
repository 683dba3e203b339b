"""How the mock counts a prompt's tokens."""

import re
import zlib
from collections.abc import Callable
from pathlib import Path

from tensor_cast.errors import InputError
from tensor_cast.models import built_in_models
from tensor_cast.models.source import is_local

_FILE = "tokenizer.json"
_PART_CHARACTERS = 2**16
_PIECE = re.compile(r" ?[A-Za-z]{1,8}|[0-9]{1,3}|\s+(?!\S)| ?\S|\s")


def estimate(text: str) -> list[int]:
    """A token for each short word, or part of a long one."""
    return [zlib.crc32(piece.encode()) for piece in _PIECE.findall(text)]


def is_far_longer(text: str, most_tokens: int, encode: Callable[[str], list[int]]) -> bool:
    """Whether the text has over twice `most_tokens`, a margin for the tokens that cutting it adds.

    It is counted in parts and only as far as needed, since encoding takes many times a text's memory.
    """
    if len(text) <= max(_PART_CHARACTERS, 4 * most_tokens):  # it costs no more than a prompt that fits
        return False
    tokens = 0
    for start in range(0, len(text), _PART_CHARACTERS):
        tokens += len(encode(text[start : start + _PART_CHARACTERS]))
        if tokens > 2 * most_tokens:
            return True
    return False


def load_tokenizer(name: str) -> Callable[[str], list[int]]:
    """From a tokenizer.json, a folder that has one, or a hub id."""
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    try:
        if is_local(name):
            file = path / _FILE if (path := Path(name).expanduser()).is_dir() else path
        else:
            file = Path(hf_hub_download(built_in_models.full_name(name) or name, _FILE))
        tokenizer = Tokenizer.from_file(str(file))
    except Exception as error:  # both libraries raise many types, and one of them plain exceptions
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"cannot load the {_FILE} of {name} ({reason:.120})") from None
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: tokenizer.encode_batch_fast([text])[0].ids  # which lets other threads run
