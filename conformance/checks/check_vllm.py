"""vLLM parses each command, and builds and validates the config of the engine that it would start."""

# ruff: noqa: E402
from typing import Any

import vllm.platforms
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
from vllm.model_executor.models import registry
from vllm.usage.usage_lib import UsageContext
from vllm.utils.argparse_utils import FlexibleArgumentParser

registry._run_in_subprocess = lambda inspect: inspect()  # a new process would lack the stub

MAIN, BENCHMARK = FlexibleArgumentParser(), FlexibleArgumentParser()
SERVER = ServeSubcommand().subparser_init(MAIN.add_subparsers(dest="subparser"))
add_cli_args(BENCHMARK)


def check(case: dict[str, Any]) -> None:
    words = case["words"]
    if words[0] == "bench":
        BENCHMARK.parse_args(words[2:])
        return
    args = MAIN.parse_args(words)
    ServeSubcommand().validate(args)
    args.model = args.model_tag
    AsyncEngineArgs.from_cli_args(args).create_engine_config(UsageContext.OPENAI_API_SERVER, args.headless)
