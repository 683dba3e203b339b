"""Time `tcast plan` and `tcast sweep`, warm, as multiples of importing torch in the same run."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TCAST = [sys.executable, "-m", "tensor_cast.cli.main"]
PLAN = "--device H200 --input-len 3500 --output-len 1500 --max-ttft-ms 2000 --max-tpot-ms 50"


def measure(command: list[str], repeats: int) -> tuple[float, float]:
    """The least CPU seconds of several runs, which other work disturbs least, and peak MiB."""
    runs = []
    for _ in range(repeats):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(runs)


def sweep_command(folder: Path, rows: int) -> list[str]:
    """No two rows are alike."""
    sheet = folder / f"{rows}.csv"
    lines = ["device,num_devices,concurrency,input_len,output_len"]
    for row in range(rows):
        device, count = ("A100", "H100", "H200")[row % 3], (2, 4, 8)[row // 3 % 3]
        lines.append(f"{device},{count},{1 + row % 127},{256 + 32 * (row % 101)},{128 + 64 * (row % 13)}")
    sheet.write_text("\n".join(lines))
    return [*TCAST, "sweep", str(sheet), "--model", "Qwen/Qwen3-32B", "--output", str(folder / "out.csv")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="*", default=[10_000, 100_000], help="sizes of the sweeps")
    rows = parser.parse_args().rows
    torch_s, _ = measure([sys.executable, "-c", "import torch"], 3)
    print(f"import torch: {torch_s:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        cases = {
            f"plan {model} on {count}": ([*TCAST, "plan", model, "--num-devices", count, *PLAN.split()], 3)
            for model, count in [("Qwen/Qwen3-32B", "8"), ("deepseek-ai/DeepSeek-V3", "64")]
        }
        cases |= {f"sweep {count:,} rows": (sweep_command(Path(folder), count), 1) for count in rows}
        for name, (command, repeats) in cases.items():
            seconds, mib = measure(command, repeats)
            print(
                f"{name}: {seconds:.2f} s, {seconds / torch_s:.2f} times the import, {mib:,.0f} MiB",
                flush=True,
            )


if __name__ == "__main__":
    main()
