"""Give what tcast prints to the released tools that it is printed for.

    make conformance [ONLY="vllm sglang"]

Each consumer is installed into an environment of its own, which is kept until its requirements change.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from conformance.cases import Case, engines, mock, planners, training
from tensor_cast.engines.server_table import server_tables
from tensor_cast.integrations.planner_profiles import RELEASES

CHECKS = Path(__file__).resolve().parent / "checks"
ENVIRONMENTS = CHECKS.parents[1] / "build" / "conformance"
TORCH = "torch==2.13.0"


class Consumer(NamedTuple):
    name: str
    cases: Callable[[], Iterable[Case]]
    checker: str
    """A script in `checks/`, whose `check(case)` raises if the consumer refuses or misreads the case."""
    wheels: tuple[str, ...]
    """Pinned releases, the consumer's own first. They go in without their dependencies, which need CUDA."""
    requirements: tuple[str, ...] = ()
    """What the checked code imports. These go in with their dependencies."""
    python: str | None = None
    """A version such as 3.12, if the consumer does not run on tcast's own. It has to be on the PATH."""
    wheels_for_python: str | None = None
    """A newer version whose wheels to take, if the checked code in them runs on tcast's own Python too."""


def _each(names: str) -> tuple[str, ...]:
    return tuple(names.split())


def _engine_wheel(engine: str) -> str:
    return f"{engine}=={server_tables()[engine].release}"


CONSUMERS = (
    Consumer(
        "vllm",
        lambda: [*engines.cases("vllm"), *mock.cases()],
        "check_vllm.py",
        wheels=(_engine_wheel("vllm"), "xgrammar==0.2.9", "apache-tvm-ffi==0.1.11"),
        requirements=_each(
            f"""{TORCH} transformers==5.27.1 compressed-tensors==0.20.1 fastapi<0.137 aiohttp anthropic blake3
            cachetools cbor2 cloudpickle einops ijson jsonschema lark llguidance meteorjson mistral_common
            model-hosting-container-standards msgspec openai oss-harmony partial-json-parser pillow protobuf
            prometheus-fastapi-instrumentator psutil py-cpuinfo pybase64 python-multipart pyzmq requests
            sentencepiece tiktoken uvicorn uvloop watchfiles"""
        ),
    ),
    Consumer(
        "sglang",
        partial(engines.cases, "sglang"),
        "check_sglang.py",
        wheels=(_engine_wheel("sglang"), "xgrammar==0.2.9", "apache-tvm-ffi==0.1.11", "triton==3.9.0"),
        requirements=_each(
            f"""{TORCH} transformers==5.19.0 compressed-tensors==0.18.0 openai==2.8.0 aiohttp einops fastapi
            gguf IPython meteorjson msgspec partial-json-parser pillow psutil pybase64 pyzmq requests
            sentencepiece"""
        ),
    ),
    Consumer(
        "megatron",
        partial(training.layouts, "megatron"),
        "check_megatron.py",
        wheels=_each("megatron-core==0.21.0"),
        requirements=_each(f"{TORCH} triton==3.9.0 numpy packaging pyyaml"),
        wheels_for_python="3.12",
    ),
    Consumer(
        "torchtitan",
        partial(training.layouts, "fsdp"),
        "check_torchtitan.py",
        wheels=_each(
            "torchtitan==0.5.0 spmd_types==0.3.2 torch_remat==0.2.2 torch_checkpointing==0.1.1 "
            "attn-gym==0.0.17"
        ),
        requirements=_each(
            f"{TORCH} datasets einops grain httpx pillow renderers==0.1.12 safetensors tensorboard tokenizers"
        ),
    ),
    Consumer(
        "transformers",
        training.fine_tuning,
        "check_trainer.py",
        wheels=_each("transformers==5.27.1"),
        requirements=_each(f"{TORCH} transformers==5.27.1 peft==0.22.0 trl==1.21.0 bitsandbytes==0.51.0"),
    ),
    Consumer(
        "dynamo",
        planners.dynamo,
        "check_dynamo.py",
        wheels=(
            f"ai-dynamo=={RELEASES['Dynamo']}",
            f"ai-dynamo-runtime=={RELEASES['Dynamo']}",
            "aisimulate==0.13.0.dev202610270000000085",
        ),
        requirements=_each(
            "jinja2 kubernetes msgspec numpy packaging pandas prometheus-client pydantic pyzmq scikit-learn"
        ),
    ),
    Consumer(
        "aibrix",
        planners.aibrix,
        "check_aibrix.py",
        wheels=(f"aibrix=={RELEASES['AIBrix']}",),
        requirements=_each("numpy pulp==2.8.0 typing-extensions"),
    ),
    Consumer(
        "llm-d",
        planners.llm_d,
        "check_llm_d.py",
        wheels=(f"llm-d-planner=={RELEASES['llm-d-planner']}",),
        requirements=_each("httpx jinja2 pydantic pyyaml"),
    ),
)


class NotCheckedError(Exception):
    """A consumer could not be installed or started, so none of its cases was judged."""


def environment_of(consumer: Consumer) -> Path:
    """Return the interpreter of the consumer's environment, which is made if it is missing or stale."""
    folder = ENVIRONMENTS / consumer.name
    python, stamp = folder / "bin" / "python", folder / "installed.json"
    wanted = json.dumps([consumer.python, consumer.wheels, consumer.requirements])
    if stamp.exists() and stamp.read_text() == wanted:
        return python
    base = shutil.which(f"python{consumer.python}") if consumer.python else sys.executable
    if base is None:
        raise NotCheckedError(f"python{consumer.python} is not on the PATH")
    print(f"Installing {consumer.wheels[0]} into {folder}", file=sys.stderr)
    _run([base, "-m", "venv", "--clear", folder])
    if consumer.requirements:
        _run([python, "-m", "pip", "install", *consumer.requirements])
    foreign: list[str | Path] = []
    if consumer.wheels_for_python:
        foreign = [
            "--ignore-requires-python",
            "--python-version",
            consumer.wheels_for_python,
            "--target",
            *folder.glob("lib/*/site-packages"),
        ]
    _run([python, "-m", "pip", "install", "--no-deps", *foreign, *consumer.wheels])
    stamp.write_text(wanted)
    return python


def faults_of(consumer: Consumer) -> list[tuple[str, str | None]]:
    """Return each case's name with its fault, which is None if it passed."""
    python = environment_of(consumer)
    cases = list(consumer.cases())
    if not cases:
        raise NotCheckedError("it has no cases")
    # The cases stay beside the environment, so that a failure can be looked into.
    cases_file = ENVIRONMENTS / consumer.name / "cases.json"
    cases_file.write_text(json.dumps(cases, indent=1))
    with tempfile.TemporaryDirectory() as folder:
        faults_file = Path(folder, "faults.json")
        _run([python, CHECKS / "judge.py", CHECKS / consumer.checker, cases_file, faults_file])
        faults = json.loads(faults_file.read_text())
    return [(case["name"], fault) for case, fault in zip(cases, faults, strict=True)]


def _run(command: list[str | Path]) -> None:
    """Run a command, and show its output only if it fails."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    if done.returncode:
        raise NotCheckedError(f"{' '.join(map(str, command))} failed:\n{done.stdout[-4000:]}")


def passes(consumer: Consumer) -> bool:
    """Check one consumer, and print its line."""
    release = consumer.wheels[0].replace("==", " ")
    try:
        faults = faults_of(consumer)
    except NotCheckedError as error:
        print(f"{release}: NOT CHECKED, since {error}", flush=True)
        return False
    failed = [(name, fault) for name, fault in faults if fault is not None]
    for name, fault in failed:
        print(f"--- {name}\n{fault}", file=sys.stderr)
    verdict = f"{len(failed)} of {len(faults)} cases FAIL" if failed else f"all {len(faults)} cases pass"
    print(f"{release}: {verdict}", flush=True)
    return not failed


def main() -> int:
    names = [consumer.name for consumer in CONSUMERS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="*", help=f"The consumers to check, of {', '.join(names)}.")
    only = parser.parse_args().only or names
    if unknown := set(only) - set(names):
        parser.error(f"{', '.join(sorted(unknown))} is not among {', '.join(names)}")
    results = [passes(consumer) for consumer in CONSUMERS if consumer.name in only]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
