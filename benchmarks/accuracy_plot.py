"""The plot of benchmarks/RESULTS.md: predictions against measurements."""

import math
from collections.abc import Sequence

import numpy as np

from tensor_cast.calibration.serving_score import Prediction

PANELS = {"ttft_ms": "TTFT (ms)", "tpot_ms": "TPOT (ms)", "output_tokens_per_s": "Output tokens/s"}
COLOURS = {"vllm": "#0072b2", "sglang": "#d55e00", "trtllm": "#009e73"}
SIDE, MARGIN = 260, 50


def panel(predictions: Sequence[Prediction], column: str) -> str:
    points = [
        (each.run.measured[column], each.values[column], each.run.scenario.engine)
        for each in predictions
        if column in each.values
    ]
    logs = np.log10([point[:2] for point in points])
    low, high = math.floor(logs.min()), math.ceil(logs.max())
    parts = [f'<path d="M0 0V{SIDE}H{SIDE}M0 {SIDE}L{SIDE} 0" fill="none" stroke="#888"/>']
    for power in range(low, high + 1):
        at, label = (
            SIDE * (power - low) / (high - low),
            f"{10**power:g}" if power < 3 else f"{10 ** (power - 3)}k",
        )
        parts.append(f'<text x="{at:.0f}" y="{SIDE + 15}" text-anchor="middle">{label}</text>')
        parts.append(f'<text x="-4" y="{SIDE - at + 4:.0f}" text-anchor="end">{label}</text>')
    for engine, colour in COLOURS.items():
        own = SIDE * (logs[[point[2] == engine for point in points]] - low) / (high - low)
        dots = "".join(f"M{x:.1f} {SIDE - y:.1f}h0" for x, y in own)
        parts.append(
            f'<path d="{dots}" stroke="{colour}" stroke-width="2.5" stroke-linecap="round" opacity=".6"/>'
        )
    return "".join(parts) + f'<text y="-10" font-weight="bold">{PANELS[column]}</text>'


def plot(predictions: Sequence[Prediction]) -> str:
    width, height = 3 * (SIDE + MARGIN) + 25, SIDE + 80
    panels = (
        f'<g transform="translate({MARGIN + index * (SIDE + MARGIN)} 30)">{panel(predictions, column)}</g>'
        for index, column in enumerate(PANELS)
    )
    legend = " ".join(f'<tspan fill="{colour}">● {engine}</tspan>' for engine, colour in COLOURS.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" '
        f'font-size="12"><rect width="100%" height="100%" fill="white"/>{"".join(panels)}'
        f'<text x="{MARGIN}" y="{height - 10}">Measured across, predicted up, with each source '
        f"left out of the fit. {legend}</text></svg>\n"
    )
