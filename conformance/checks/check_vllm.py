"""vLLM parses each command, and builds and validates the config of the engine that it would start.

It also reads the mock's replies with its own schemas.
"""

# ruff: noqa: E402
from typing import Any

import vllm.platforms
from parsers import check_change, check_spellings, check_whole_flags
from stubs import stub_torchvision
from vllm.platforms.cpu import CpuPlatform


class WithoutDevices(CpuPlatform):
    """No model runs, so the CPU's own limits on a config do not apply."""

    @classmethod
    def check_and_update_config(cls, vllm_config: Any) -> None:
        pass

    @classmethod
    def supports_eplb(cls) -> bool:
        return True


stub_torchvision()
vllm.platforms._current_platform = WithoutDevices()

from vllm.benchmarks.serve import add_cli_args
from vllm.engine.arg_utils import AsyncEngineArgs
from vllm.entrypoints.cli.serve import ServeSubcommand
from vllm.entrypoints.openai.completion.protocol import CompletionResponse
from vllm.entrypoints.scale_out.token_in_token_out.protocol import GenerateRequest
from vllm.entrypoints.serve.engine.protocol import ModelList
from vllm.model_executor.models import registry
from vllm.usage.usage_lib import UsageContext
from vllm.utils.argparse_utils import FlexibleArgumentParser
from vllm.v1.metrics.buckets import histogram_buckets

registry._run_in_subprocess = lambda inspect: inspect()  # a new process would lack the stub

MAIN, BENCHMARK = FlexibleArgumentParser(), FlexibleArgumentParser()
SERVER = ServeSubcommand().subparser_init(MAIN.add_subparsers(dest="subparser"))
add_cli_args(BENCHMARK)


def check(case: dict[str, Any]) -> None:
    if "flag" in case:
        check_spellings(SERVER, case)
    elif "replies" in case:
        check_mock(case)
    elif case["words"][0] == "bench":
        check_whole_flags(BENCHMARK, case["words"])
        BENCHMARK.parse_args(case["words"][2:])
    else:
        check_server(case)


def check_server(case: dict[str, Any]) -> None:
    args = MAIN.parse_args(case["words"])
    if "words_before" in case:
        check_change(MAIN.parse_args(case["words_before"]), args, case["differing"])
    else:
        check_whole_flags(SERVER, case["words"])
    ServeSubcommand().validate(args)
    args.model = args.model_tag
    config = AsyncEngineArgs.from_cli_args(args).create_engine_config(
        UsageContext.OPENAI_API_SERVER, args.headless
    )
    if "pools" in case:
        pool = [config.parallel_config.world_size_across_dp, config.scheduler_config.max_num_batched_tokens]
        assert pool in case["pools"], f"its devices and token budget are {pool}, not of {case['pools']}"
    assert len(args.lora_modules or ()) == case.get("adapters", 0)


def check_mock(case: dict[str, Any]) -> None:
    replies = case["replies"]
    base, adapter = ModelList.model_validate(replies["/v1/models"]).data
    assert adapter.parent == base.id
    CompletionResponse.model_validate(replies["/v1/completions"])
    for rendered in (*replies["/v1/completions/render"], replies["/v1/chat/completions/render"]):
        GenerateRequest.model_validate(rendered)
    assert replies["/version"] == {"version": vllm.__version__}
    for family, bounds in case["bounds"].items():
        assert bounds == [*histogram_buckets(family, base.max_model_len), float("inf")], family
