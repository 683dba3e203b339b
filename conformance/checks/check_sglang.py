"""SGLang parses each command, and resolves and validates the settings of the server that it would start."""

# ruff: noqa: E402
import argparse
from typing import Any

from parsers import check_change, check_spellings, check_whole_flags
from stubs import stub_torchvision

stub_torchvision()

from sglang.srt.runtime_context import override_platform
from sglang.srt.server_args import ServerArgs, prepare_server_args

override_platform(is_cuda=True, is_sm90=True, is_hopper_with_cuda_12_3=True).install()
PARSER = argparse.ArgumentParser()
ServerArgs.add_cli_args(PARSER)


def prepared(words: list[str]) -> ServerArgs:
    return prepare_server_args([*words[1:], "--device", "cuda"])


def settings(args: ServerArgs) -> argparse.Namespace:
    return argparse.Namespace(**{each.dest: getattr(args, each.dest, None) for each in PARSER._actions})


def check(case: dict[str, Any]) -> None:
    if "flag" in case:
        check_spellings(PARSER, case)
        return
    args = prepared(case["words"])
    if "words_before" in case:
        check_change(settings(prepared(case["words_before"])), settings(args), case["differing"])
    else:
        check_whole_flags(PARSER, case["words"])
    assert len(args.lora_paths or ()) == case.get("adapters", 0)
    args.resolve_once()
    args.check_server_args()
    if "pools" in case:
        resolved = args.resolved_dict()
        pool = [resolved["tp_size"] * resolved["pp_size"], resolved["chunked_prefill_size"]]
        assert pool in case["pools"], f"its devices and token budget are {pool}, not of {case['pools']}"
