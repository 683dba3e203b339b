"""Bench this CPU, calibrate, and predict GPT-2's forward pass: python benchmarks/cpu_full_circle.py

One thread, timed by its CPU time. The model is built from the hub's config with random weights. Kernels and
model are timed by turns, since the speed of a shared machine drifts.
"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import mean

import torch
from transformers import AutoConfig, AutoModelForCausalLM

import tensor_cast as tc
from tensor_cast.calibration.bench_timer import time_us
from tensor_cast.cli.main import main as tcast

MODEL = "openai-community/gpt2"
LENGTHS = (1, 16, 64, 128, 256, 512, 1000)
ROUNDS = 2


def run(*words: str | Path) -> None:
    if status := tcast(list(map(str, words))):
        sys.exit(status)


def forward_ms(model: torch.nn.Module, length: int) -> float:
    tokens = torch.randint(1000, (1, length))
    with torch.inference_mode():
        return time_us([partial(model, tokens, logits_to_keep=1)], torch.device("cpu")) / 1e3


def main(folder: Path) -> None:
    torch.set_num_threads(1)
    model = AutoModelForCausalLM.from_config(AutoConfig.from_pretrained(MODEL), dtype=torch.float32).eval()
    rounds = []
    for _ in range(ROUNDS):
        run("bench", folder)
        rounds.append([forward_ms(model, length) for length in LENGTHS])
    profile = folder / "calibrated.yaml"
    run("calibrate", *sorted(folder.glob("*.csv")), "--device", folder / "CPU.yaml", "--output", profile)

    served = tc.deploy(MODEL, device=str(profile), engine="eager", weights="fp32")
    print("\n| Tokens | Measured, ms | Predicted, ms | Error |")
    for length, times_ms in zip(LENGTHS, zip(*rounds, strict=True), strict=True):
        measured, predicted = mean(times_ms), served.prefill_ms(tokens=length)
        print(f"| {length} | {measured:.1f} | {predicted:.1f} | {predicted / measured - 1:+.0%} |")


if __name__ == "__main__":
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
