"""What the checks of vLLM and SGLang share, since both are parsed by argparse."""

import argparse
from typing import Any


def meant_by(parser: argparse.ArgumentParser, flag: str) -> str | None:
    """Return the setting that the parser takes a flag for, or None if it refuses the flag."""
    if flag in parser._option_string_actions:
        return parser._option_string_actions[flag].dest
    matches = parser._get_option_tuples(flag) if flag.startswith("--") else []
    return matches[0][0].dest if len(matches) == 1 else None


def check_spellings(parser: argparse.ArgumentParser, case: dict[str, Any]) -> None:
    """Of a flag that this release has dropped, tcast should take no beginning at all."""
    is_known = case["flag"] in parser._option_string_actions
    setting = meant_by(parser, case["flag"]) if is_known else None
    for start, is_taken in case["is_taken"].items():
        if is_known:
            assert (meant_by(parser, start) == setting) == is_taken, f"the parser and tcast differ on {start}"
        else:
            assert not is_taken or meant_by(parser, start), f"the parser refuses {start}"
    for synonym in case["synonyms"]:
        is_dropped = synonym.startswith("--") and meant_by(parser, synonym) is None
        assert is_dropped or not is_known or meant_by(parser, synonym) == setting, (
            f"{synonym} is another flag"
        )


def check_whole_flags(parser: argparse.ArgumentParser, words: list[str]) -> None:
    """A flag of tcast's own should not pass only because it begins a longer one."""
    unknown = {word for word in words if word.startswith("--")} - set(parser._option_string_actions)
    assert not unknown, unknown


def check_change(before: argparse.Namespace, after: argparse.Namespace, meant: list[str]) -> None:
    differing = {name for name, value in vars(before).items() if vars(after)[name] != value} - {"config"}
    assert differing == set(meant), f"{sorted(differing)} changed, and not {meant}"
