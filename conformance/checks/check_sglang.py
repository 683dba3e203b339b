"""SGLang parses each command, and resolves and validates the settings of the server that it would start."""

# ruff: noqa: E402
from typing import Any

from stubs import stub_torchvision

stub_torchvision()

from sglang.srt.runtime_context import override_platform
from sglang.srt.server_args import prepare_server_args

override_platform(is_cuda=True, is_sm90=True, is_hopper_with_cuda_12_3=True).install()


def check(case: dict[str, Any]) -> None:
    args = prepare_server_args([*case["words"][1:], "--device", "cuda"])
    args.resolve_once()
    args.check_server_args()
