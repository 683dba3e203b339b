"""Bench this CPU, calibrate, and predict GPT-2's forward pass: python benchmarks/cpu_full_circle.py [FOLDER]

One thread, timed by its CPU time. The model is built from the hub's config with random weights. A folder that
already holds timings is calibrated as it is.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import torch
from transformers import AutoConfig, AutoModelForCausalLM

import tensor_cast as tc
from tensor_cast.calibration.bench_timer import time_us
from tensor_cast.cli.main import main as tcast

MODEL = "openai-community/gpt2"
LENGTHS = (1, 16, 64, 128, 256, 512, 1000)


def main(folder: Path) -> None:
    torch.set_num_threads(1)
    profile = str(folder / "calibrated.yaml")
    if not (folder / "CPU.yaml").exists() and tcast(["bench", str(folder)]):
        sys.exit(1)
    tables = sorted(map(str, folder.glob("*.csv")))
    if tcast(["calibrate", *tables, "--device", str(folder / "CPU.yaml"), "--output", profile]):
        sys.exit(1)

    served = tc.deploy(MODEL, device=profile, engine="eager", weights="fp32")
    model = AutoModelForCausalLM.from_config(AutoConfig.from_pretrained(MODEL), dtype=torch.float32).eval()
    print("\n| Tokens | Measured, ms | Predicted, ms | Error |")
    for length in LENGTHS:
        tokens = torch.randint(model.config.vocab_size, (1, length))
        with torch.inference_mode():
            measured_ms = time_us([partial(model, tokens, logits_to_keep=1)], torch.device("cpu")) / 1e3
        predicted_ms = served.prefill_ms(tokens=length)
        print(
            f"| {length} | {measured_ms:.1f} | {predicted_ms:.1f} | {predicted_ms / measured_ms - 1:+.0%} |"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
