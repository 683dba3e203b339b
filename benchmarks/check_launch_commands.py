"""Parse printed commands with the engines' own argument definitions. Run it for each new release:

    python benchmarks/check_launch_commands.py --vllm envs/vllm/bin/python --sglang envs/sglang/bin/python

Each interpreter needs the engine's released wheel and what its parser imports, but no GPU. A shell splits the
commands, so their quoting is checked too.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile

DENSE = {"model": "qwen3-8b", "device": "H100"}
EXPERTS = {"model": "deepseek-ai/DeepSeek-V3", "device": "H200"}
WIDE = EXPERTS | {"num_devices": 16, "attention_dp": 16, "ep": 16}
SCENARIOS = [
    DENSE,
    DENSE | {"num_devices": 8, "tp": 2, "pp": 2, "weights": "fp8", "kv_dtype": "fp8", "max_num_seqs": 64},
    DENSE | {"weights": "fp16", "memory_fraction": 0.8, "reserved_memory_gb": 2, "request_rate": 5},
    DENSE | {"weights": "int4", "length_range_ratio": 0.5, "prefix_cache_hit_rate": 0.3},
    DENSE | {"kv_dtype": "int8"},
    DENSE | {"enforce_eager": True},
    DENSE | {"speculative_tokens": 3, "draft_model": "qwen3-0.6b"},
    DENSE | {"prefill_devices": 1, "decode_devices": 2},
    DENSE | {"num_devices": 2, "micro_batches": 3},
    DENSE | {"num_devices": 16, "tp": 8, "pp": 2},
    EXPERTS | {"num_devices": 8, "speculative_tokens": 2},
    EXPERTS
    | {"num_devices": 8, "kv_offload_gib": 1500, "kv_disk_gib": 9000, "lora_adapters": 9, "max_loras": 4},
    EXPERTS | {"num_devices": 8, "speculative_method": "ngram", "acceptance_rates": "0.3,0.1"},
    EXPERTS | {"num_devices": 8, "dcp": 8},
    EXPERTS | {"num_devices": 8, "cp": 2},
    DENSE | {"num_devices": 2, "tp": 2, "sequence_parallel": True},
    WIDE,
    WIDE | {"mlp_tp": 16, "head_tp": 16},
    WIDE | {"num_redundant_experts": 16},
    WIDE | {"micro_batches": 2},
    {"model": "Qwen/Qwen3-VL-2B-Instruct", "device": "H100", "images": 2, "height": 512, "width": 512},
    {"model": "Qwen/Qwen3-VL-2B-Instruct", "device": "H100", "num_devices": 2, "tp": 2, "vision_tp": 1},
]
VARIABLES = dict.fromkeys(["HEAD_ADDRESS", "HOST_ADDRESS"], "127.0.0.1") | {"CHECKPOINT": "a/b"}


def printed_words(engine: str) -> list[list[str]]:
    import tensor_cast as tc
    from tensor_cast.planning.launch import launch

    commands = []
    for fields in SCENARIOS:
        try:
            commands += launch(tc.simulate(**fields, engine=engine).to_record()).commands
        except tc.InputError as refusal:
            print(f"refused: {refusal}")
    script = f'{engine}() {{ printf "%s\\0" "$@"; echo; }}\n'
    script += "\n".join(command.text() for command in commands if command.program[0] == engine)
    with tempfile.TemporaryDirectory() as folder:
        shell = subprocess.run(
            ["sh", "-ec", script], cwd=folder, env=os.environ | VARIABLES, check=True, stdout=subprocess.PIPE
        )
    return [line.split("\0")[:-1] for line in shell.stdout.decode().splitlines()]


def parse_as_vllm(commands: list[list[str]]) -> None:
    import vllm.platforms
    from vllm.platforms.cpu import CpuPlatform

    vllm.platforms._current_platform = CpuPlatform()
    from vllm.benchmarks.serve import add_cli_args
    from vllm.config import KVTransferConfig, SpeculativeConfig
    from vllm.entrypoints.cli.serve import ServeSubcommand
    from vllm.model_executor.layers.quantization import QUANTIZATION_METHODS
    from vllm.utils.argparse_utils import FlexibleArgumentParser

    server, benchmark = FlexibleArgumentParser(), FlexibleArgumentParser()
    ServeSubcommand().subparser_init(server.add_subparsers(dest="subparser"))
    add_cli_args(benchmark)
    for words in commands:
        if words[0] == "bench":
            require_exact_flags(words, benchmark)
            benchmark.parse_args(words[2:])
            continue
        args = server.parse_args(words)
        ServeSubcommand().validate(args)
        assert args.quantization in (None, *QUANTIZATION_METHODS)
        assert isinstance(args.kv_transfer_config, KVTransferConfig | None)
        assert set(args.speculative_config or ()) <= set(SpeculativeConfig.__dataclass_fields__)


def parse_as_sglang(commands: list[list[str]]) -> None:
    from sglang.srt.server_args import ServerArgs

    parser = argparse.ArgumentParser()
    ServerArgs.add_cli_args(parser)
    for words in commands:
        require_exact_flags(words, parser)
        parser.parse_args(words[1:])


def require_exact_flags(words: list[str], parser: argparse.ArgumentParser) -> None:
    """argparse would also take the beginning of a flag."""
    unknown = {word for word in words if word.startswith("--")} - set(parser._option_string_actions)
    assert not unknown, unknown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for engine in PARSERS:
        parser.add_argument(f"--{engine}", metavar="PYTHON")
    for engine, python in vars(parser.parse_args()).items():
        if python:
            commands = printed_words(engine)
            subprocess.run([python, __file__, engine], input=json.dumps(commands), text=True, check=True)
            print(f"{engine} takes all {len(commands)} commands")


PARSERS = {"vllm": parse_as_vllm, "sglang": parse_as_sglang}

if __name__ == "__main__":
    if sys.argv[1:2] in (["vllm"], ["sglang"]):  # inside an engine's environment
        PARSERS[sys.argv[1]](json.load(sys.stdin))
    else:
        main()
