"""Time and peak memory of a model's first run, imports included, against those of Qwen3-8B.

python benchmarks/first_trace.py
"""

import os
import subprocess
import sys
import tempfile

MODELS = ("Qwen/Qwen3-8B", "deepseek-ai/DeepSeek-V3", "Qwen/Qwen3.5-397B-A17B")


def first_run(model: str) -> tuple[float, float]:
    """CPU seconds and MiB."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "tensor_cast.cli.main", "simulate", model]
        command += ["--device", "H200", "--num-devices", "8"]
        process = subprocess.Popen(
            command, env=os.environ | {"TCAST_CACHE_DIR": empty}, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{model} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    runs = {model: min(first_run(model) for _ in range(2)) for model in MODELS}
    for model, (seconds, mib) in runs.items():
        print(f"{model:28} {seconds / runs[MODELS[0]][0]:.2f} times  {seconds:5.1f} s  {mib:4.0f} MiB")


if __name__ == "__main__":
    main()
