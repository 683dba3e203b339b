"""Probes servers on the loopback address, and scores the calibrations on loads that no probe sent.

python benchmarks/probe_accuracy.py FOLDER [--only mock|llama.cpp|advice]

Measurements that are in the folder already are used again. It needs one quiet core for half an hour.
"""

import argparse
import json
import math
import pickle
import shlex
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml
from doc_tables import write_table
from llama_cpp_circle import device_profile
from llama_server import measured, running
from mock_clients import DEVICE, MODEL, mock
from random_gguf import model_file

import tensor_cast as tc
from tensor_cast.calibration.probing.probe import Probe
from tensor_cast.launch.reading import fields_of_command

MEASURES = ("tpot_ms", "ttft_ms")
PROBE_S = 220


class Load(NamedTuple):
    """It has either clients, which each send as soon as they have a reply, or a rate of Poisson arrivals."""

    input_len: int
    output_len: int
    requests: int
    clients: int = 0
    rate: float = 0

    def __str__(self) -> str:
        level = f"{self.rate:g} a second" if self.rate else f"Concurrency {self.clients}"
        return f"{level}, {self.input_len:,} in, {self.output_len} out"

    @property
    def arrivals_s(self) -> list[float]:
        gaps = np.random.default_rng(0).exponential(size=self.requests)
        return list((gaps.cumsum() - gaps[0]) / gaps.mean() / self.rate) if self.rate else [0] * self.requests

    def sent_to(self, url: str) -> dict[str, float]:
        return measured(url, self.arrivals_s, self.clients or self.requests, self.input_len, self.output_len)

    def predicted(self, scenario: tc.Scenario) -> dict[str, float]:
        lengths = {"input_len": self.input_len, "output_len": self.output_len}
        load: dict[str, Any] = {"concurrency": self.clients, "num_requests": self.requests, **lengths}
        if self.rate:
            load = {"trace": [(at_s, self.input_len, self.output_len) for at_s in self.arrivals_s]}
        record = tc.replay(scenario, **load).to_record()
        return {name: record[f"latency/{name}"] for name in MEASURES}


REAL_LOADS = [
    Load(200, 100, 4, clients=1),
    Load(700, 40, 4, clients=2),
    Load(100, 60, 12, clients=6),
    Load(400, 30, 7, rate=0.5),
    Load(250, 50, 8, rate=0.6),
    Load(90, 40, 16, rate=1.4),
]
PASSES = 3
"""A repeat has each load's quickest of so many passes, since a shared host has slow spells."""
MOCK_LOADS = [
    Load(3000, 200, 4, clients=1),
    Load(700, 200, 24, clients=6),
    Load(300, 300, 96, clients=48),
    Load(6000, 100, 12, rate=0.5),
    Load(1500, 150, 40, rate=2),
    Load(200, 100, 300, rate=15),
]
HIDDEN = {"step_us": 3, "sequence_us": 6, "request_ms": 1.6, "slowdowns": {"linear": 1.25, "attention": 1.4}}
"""The factors on the mock's timing, which neither the probe nor the reader of its metrics is told."""
WATCHED_LOADS = [Load(1000, 120, 60 * rate, rate=rate) for rate in (1, 2, 4)]
DUMP_EVERY_S = 5
ADVISED = Load(80, 32, 100)
LIMITS = {"max_ttft_ms": 300, "max_tpot_ms": 30}
RATE_STEP, RATE_PASSES = 1.25, 2
"""The real server gets rates that are powers of this step, each so many times."""


def kept(path: Path, measure: Callable[[], Any]) -> Any:
    if not path.exists():
        path.write_text(json.dumps(measure()))
    return json.loads(path.read_text())


def probed(profile: Path, server: Callable[[], Any], **given: Any) -> str:
    """Do what `tcast probe` does, but keep the replies, so that a new fit needs no new load."""
    replies = profile.with_suffix(".pickle")
    with server() as url:
        probe = Probe(url, None, given, PROBE_S)
        if not replies.exists():
            probe.measure(lambda *_: None)
            replies.write_bytes(pickle.dumps((probe.sender.design.slowness, probe.sender.measured)))
    slowness, probe.sender.measured = pickle.loads(replies.read_bytes())
    probe.sender.design = probe.sender.design._replace(slowness=slowness)
    found = probe.fit(lambda *_: None)
    print(f"{profile.name}: the probe's own check is off by {found.errors_pct}")
    profile.write_text(found.profile)
    return str(profile)


def sent(server: Callable[[], Any], loads: list[Load]) -> list[dict[str, float]]:
    with server() as url:
        measured(url, [0], 1, 64, 8)
        return [load.sent_to(url) for load in loads]


def write_errors(name: str, loads: list[Load], truths: list[dict], others: dict[str, list[dict]]) -> None:
    """Tabulate how far each of the `others` lies from the truth."""
    figures = np.array(
        [[[each[key] for key in MEASURES] for each in own] for own in (truths, *others.values())]
    )
    errors = (100 * (figures[1:] / figures[0] - 1)).swapaxes(0, 1)
    rows = [
        [str(load), "{:.1f}; {:,.0f}".format(*truth), *("{:+z.1f}; {:+z.1f}".format(*each) for each in own)]
        for load, truth, own in zip(loads, figures[0], errors, strict=True)
    ]
    rows.append(["Median size", "", *("{:.1f}; {:.1f}".format(*each) for each in np.median(abs(errors), 0))])
    write_table(name, ["TPOT; TTFT", "Measured, ms", *(f"{each}, %" for each in others)], rows)


def of_the_mock(folder: Path) -> None:
    hidden, dumps, watched = folder / "hidden.yaml", folder / "metrics.txt", folder / "watched.yaml"
    hidden.write_text(
        yaml.safe_dump({"schema_version": 2, "factors": [{"when": ["engine=vllm"], "timing": HIDDEN}]})
    )
    server = partial(mock, "--engine-profile", str(hidden))
    profile = probed(folder / "mock.yaml", server, device=DEVICE)
    if not dumps.exists():
        with server() as url:
            dumps.write_text("".join(_dumps_under_load(url)))
    tc.calibrate(dumps, device=DEVICE, output=watched)
    profiles = {"Uncalibrated": None, "After a probe": profile, "From its metrics": str(watched)}
    predictions = {
        name: [
            load.predicted(tc.Scenario(model=MODEL, device=DEVICE, engine_profile=each))
            for load in MOCK_LOADS
        ]
        for name, each in profiles.items()
    }
    truths = kept(folder / "mock.json", partial(sent, server, MOCK_LOADS))
    write_errors("probe of the mock", MOCK_LOADS, truths, predictions)


def _dumps_under_load(url: str) -> Iterator[str]:
    with ThreadPoolExecutor(1) as client:
        loads = [client.submit(load.sent_to, url) for load in WATCHED_LOADS]
        while not loads[-1].done():
            with urllib.request.urlopen(f"{url}/metrics") as reply:
                yield f"# {time.time():.3f}\n{reply.read().decode()}"
            time.sleep(DUMP_EVERY_S)
        for load in loads:
            load.result()


def _real_server(line: str, folder: Path) -> Callable[[], Any]:
    return partial(running, shlex.split(line.replace("\\\n", "")), folder / "server.log")


def _probed_line(folder: Path, slots: int) -> tuple[str, dict[str, str]]:
    """Return a launch line, and the fields of its device and its calibration."""
    model, device = model_file(folder, "dense-60m", "q8_0"), device_profile(folder)
    line = f"llama-server -m {model} --parallel {slots} --ctx-size {2048 * slots} --metrics"
    given = fields_of_command(line, {"device": device})
    profile = probed(folder / f"slots-{slots}.yaml", _real_server(line, folder), **given)
    return line, {"device": device, "engine_profile": profile}


def of_llama_cpp(folder: Path) -> None:
    line, fields = _probed_line(folder, slots=8)
    passes = [
        kept(folder / f"pass-{number}.json", partial(sent, _real_server(line, folder), REAL_LOADS))
        for number in range(2 * PASSES)
    ]
    first, second = (list(map(_quickest, zip(*passes[start::2], strict=True))) for start in (0, 1))
    scenario = tc.Scenario.from_command(line, **fields)
    others = {
        "Uncalibrated": [load.predicted(scenario.replace(engine_profile=None)) for load in REAL_LOADS],
        "After a probe": [load.predicted(scenario) for load in REAL_LOADS],
        "A real repeat": second,
    }
    write_errors("probe of llama.cpp", REAL_LOADS, first, others)


def _quickest(passes: Iterable[dict[str, float]]) -> dict[str, float]:
    return min(passes, key=lambda found: math.prod(found.values()))


def of_advice(folder: Path) -> None:
    line, fields = _probed_line(folder, slots=1)
    lengths = {"input_len": ADVISED.input_len, "output_len": ADVISED.output_len}
    current, first, *_ = tc.advise(from_command=line, **fields, **lengths, **LIMITS)
    rates = [_real_rate(record, folder) for record in (current, first)]
    gains = [f"{first[f'{end}advice/gain']:+.0%}" for end in ("", "low/", "high/")]
    rows = [
        ["As it runs, requests a second", f"{current['request_rate']:.2f}", f"{rates[0]:.2f}"],
        [f"With {first['advice/change']}", f"{first['request_rate']:.2f}", f"{rates[1]:.2f}"],
        ["Gain", "{} ({} to {})".format(*gains), f"{rates[1] / rates[0] - 1:+.0%}"],
    ]
    write_table("advice to llama.cpp", ["", "Advice", "Measured"], rows)


def _real_rate(record: dict, folder: Path) -> float:
    """Return the rate at which the server that a record's command starts reaches a limit."""
    server = _real_server(record["advice/command"], folder)

    def excess(power: int) -> float:
        """Return the logarithm of the share of its limit that the nearer latency takes."""
        load = ADVISED._replace(rate=RATE_STEP**power)
        paths = (folder / f"{record['advice/change']} {power} {n}.json" for n in range(RATE_PASSES))
        found = _quickest(kept(path, partial(sent, server, [load]))[0] for path in paths)
        return math.log(max(found[name] / LIMITS[f"max_{name}"] for name in MEASURES))

    power = math.floor(math.log(record["request_rate"], RATE_STEP))
    while excess(power) > 0:
        power -= 1
    while excess(power + 1) <= 0:
        power += 1
    return float(RATE_STEP ** np.interp(0, [excess(power), excess(power + 1)], [power, power + 1]))


if __name__ == "__main__":
    parts = {"mock": of_the_mock, "llama.cpp": of_llama_cpp, "advice": of_advice}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for part in [options.only] if options.only else parts:
        parts[part](options.folder.resolve())
