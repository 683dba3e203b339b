"""Recognises the credentials in a launch command, so that nothing that is printed or stored holds them."""

import re
import shlex

# A word counts by its ending, since names such as PGPASSWORD and HFTOKEN run their words together.
_SECRET_WORD = re.compile(
    r"(key|(?<!per-)(?<!first-)token|secret|(?<!by)pass|pass(word|wd|phrase)|[a-z-]pwd?|cred(ential)?|auth"
    r"|authorization|signature|cookie|webhook|dsn|(^|-)pat|otlp-(traces-)?headers"
    r"|(watermark|storage-backend-extra|linker)-config)s?(?<!tokens)[0-9]*(-|$)"
)
# argparse also takes the beginning of --api-key, --admin-api-key, --hf-token and --ssl-keyfile-password.
_SHORTENED_FLAG = re.compile(r"--(api?-?|api-ke?|adm[\w-]*|hf-t\w*|ssl-keyfile-\w*)")
_SECRET_VALUE = re.compile(
    r"://[^/\s@]{1,999}@|://\S{0,200}hooks?[./]|[?&](sig|code)=|\bhf_[A-Za-z0-9]{16}|\bsk-[\w-]{16}"
    r"|\bBearer \S|PRIVATE KEY-----"
)
_LONG_RUN = re.compile(r"[A-Za-z0-9]{20,}")
_SYLLABLE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+")
_NAME = re.compile(r"[\w-]+")
_ASSIGNED_NAME = re.compile(r"(?<![\w-])([\w-]++)[\"']?\s*+[=:]")
LAUNCH_COMMAND = "LAUNCH_COMMAND"
"""The variable that stands in tcast's own command line for a launch command with a secret."""


def is_secret_name(name: str) -> bool:
    """Return whether a flag, a variable or a JSON key is named as one that holds a credential."""
    words = re.sub(r"[_.]|(?<=[a-z])(?=[A-Z])", "-", name).lower()
    return bool(_SECRET_WORD.search(words) or _SHORTENED_FLAG.fullmatch(words))


def holds_secret(value: str) -> bool:
    """Return whether a value has a credential in it, as a URL with a password does."""
    return _looks_secret(value) or any(map(is_secret_name, _ASSIGNED_NAME.findall(value)))


def may_hold_secret(text: str) -> bool:
    """Return whether a whole script or manifest so much as names a credential."""
    return _looks_secret(text) or any(map(is_secret_name, _NAME.findall(text)))


def _looks_secret(text: str) -> bool:
    return bool(_SECRET_VALUE.search(text)) or any(map(_is_random, _LONG_RUN.findall(text)))


def _is_random(run: str) -> bool:
    """A generated key changes between cases and digits every few characters. A commit's hash has one case."""
    has_every_kind = all(re.search(kind, run) for kind in ("[a-z]", "[A-Z]", "[0-9]"))
    return has_every_kind and len(run) < 3 * len(_SYLLABLE.findall(run))


def own_command_line(words: list[str]) -> str:
    """Return tcast's own command line as a report shows it. A launch command in it may hold a secret."""
    shown = []
    for before, word in zip(["", *words], words, strict=False):
        flag = "--from-command=" if word.startswith("--from-command=") else ""
        is_line = (flag or before == "--from-command") and len(word.split()) > 1
        if is_line and may_hold_secret(word):
            shown.append(f'{flag}"${{{LAUNCH_COMMAND}:?}}"')
        else:
            shown.append(shlex.quote(word))
    return " ".join(shown)
