"""Holds `simulate_module` against real runs on this CPU: python benchmarks/cpu_modules.py [FOLDER]

One thread, timed by its CPU time, in fp32 with random weights. The profile is calibrated on `tcast bench`
alone, whose tables are kept in FOLDER and used again if they are there.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from cpu_full_circle import run
from doc_tables import write_table
from torch import nn
from transformers import BertConfig, BertModel, ResNetConfig, ResNetModel, ViTConfig, ViTModel

import tensor_cast as tc

RUNS = 3


class Recommender(nn.Module):
    """A small DLRM: eight tables of 200,000 rows, their dot products, and two MLPs."""

    def __init__(self) -> None:
        super().__init__()
        self.tables = nn.ModuleList(nn.EmbeddingBag(200_000, 64, mode="sum", sparse=True) for _ in range(8))
        self.bottom = nn.Sequential(nn.Linear(13, 256), nn.ReLU(), nn.Linear(256, 64), nn.ReLU())
        self.top = nn.Sequential(nn.Linear(64 + 81, 512), nn.ReLU(), nn.Linear(512, 256), nn.ReLU())
        self.score = nn.Linear(256, 1)

    def forward(self, dense: torch.Tensor, indices: torch.Tensor) -> torch.Tensor:
        bags = [table(own) for table, own in zip(self.tables, indices, strict=True)]
        features = torch.stack([self.bottom(dense), *bags], 1)
        products = features @ features.transpose(1, 2)
        return self.score(self.top(torch.cat([features[:, 0], products.flatten(1)], 1)))


class Calls(nn.Module):
    def __init__(self, function) -> None:
        super().__init__()
        self.function = function

    def forward(self, *inputs: torch.Tensor):
        return self.function(*inputs)


def cases() -> Iterator[tuple[str, nn.Module, tuple[torch.Tensor, ...]]]:
    images = torch.randn(2, 3, 224, 224)
    yield "ResNet-50, 2 images", ResNetModel(ResNetConfig()), (images,)
    yield "ViT-B/16, 2 images", ViTModel(ViTConfig()), (images,)
    yield "BERT-base, 2 × 128 tokens", BertModel(BertConfig()), (torch.randint(1000, (2, 128)),)
    yield (
        "Recommender, 2,048 samples",
        Recommender(),
        (torch.randn(2048, 13), torch.randint(200_000, (8, 2048, 20))),
    )
    yield "LSTM of 512, 32 × 100 steps", nn.LSTM(512, 512), (torch.randn(100, 32, 512),)
    values = torch.randn(2**22)
    yield "Sort of 2²² values", Calls(torch.sort), (values,)
    yield "Top 100 of 2²² values", Calls(lambda x: x.topk(100)), (values,)
    yield "FFT of 2²² values", Calls(torch.fft.rfft), (values,)
    yield (
        "Gather of 2²² of 2²⁶ values",
        Calls(torch.take),
        (torch.randn(2**26), torch.randint(2**26, (2**22,))),
    )


def measured_ms(module: nn.Module, inputs: tuple[torch.Tensor, ...], backward: bool) -> float:
    times_s = []
    for _ in range(RUNS):
        module.zero_grad()
        start_s = time.thread_time()
        with torch.set_grad_enabled(backward):
            output = module(*inputs)
        if backward:
            output = output if isinstance(output, torch.Tensor) else output[0]
            output.backward(torch.ones_like(output))
        times_s.append(time.thread_time() - start_s)
    return 1e3 * min(times_s)


def main(folder: Path) -> None:
    torch.set_num_threads(1)
    if not (profile := folder / "calibrated.yaml").exists():
        run("bench", folder)
        run("calibrate", *sorted(folder.glob("*.csv")), "--device", folder / "CPU.yaml", "--output", profile)
    rows = []
    for name, module, inputs in cases():
        rows.append([name])
        for backward in (False, True):
            if backward and not list(module.parameters()):
                rows[-1] += ["", "", ""]
                continue
            module.train(backward)
            result = tc.simulate_module(module, inputs, device=str(profile), backward=backward)
            assert not result.unknown_operators, result.message
            measured = measured_ms(module, inputs, backward)
            rows[-1] += [
                f"{measured:,.0f}",
                f"{result.time_ms:,.0f}",
                f"{result.time_ms / measured - 1:+.0%}",
            ]
    headings = ["Forward, ms", "Predicted", "Error", "With backward, ms", "Predicted", "Error"]
    write_table("modules", ["Module", *headings], rows)


if __name__ == "__main__":
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
