"""Recognises the credentials in a launch command, so that nothing that is printed or stored holds them."""

import re
import shlex

_SECRET_WORD = re.compile(
    r"(^|-)((api|access)?key|(?<!per-)(?<!first-)token|secret|pass(word|wd|phrase)?|credential|auth(orization)?"
    r"|pat|signature|dsn|otlp-(traces-)?headers"
    r"|(watermark|storage-backend-extra|linker)-config)s?(?<!tokens)(-|$)"
)
# argparse also takes the beginning of --api-key, --admin-api-key, --hf-token and --ssl-keyfile-password.
_SHORTENED_FLAG = re.compile(r"--(api?-?|api-ke?|adm[\w-]*|hf-t\w*|ssl-keyfile-\w*)")
_SECRET_VALUE = re.compile(r"://[^/\s@]{1,999}@|\bhf_[A-Za-z0-9]{16}|\bsk-[\w-]{16}|\bBearer \S")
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
    return bool(_SECRET_VALUE.search(value)) or any(map(is_secret_name, _ASSIGNED_NAME.findall(value)))


def may_hold_secret(text: str) -> bool:
    """Return whether a whole script or manifest so much as names a credential."""
    return bool(_SECRET_VALUE.search(text)) or any(map(is_secret_name, _NAME.findall(text)))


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
