"""Measured training steps: scenarios, each with what was observed, and our predictions of them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from tensor_cast.calibration.measurements import TRAINING_MARKS, clauses_of
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row, Table
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.training_figures import Training
from tensor_cast.results.training_result import TrainingResult
from tensor_cast.spec.training_scenario import TRAINING_FIELDS, TrainingDegrees, TrainingScenario

MEASURES = {"step_s": Training.step_s, "peak_memory_gib": MemoryFigures.peak_gib}
"""From a measured column to the record key that predicts it."""
RESERVED = MemoryFigures.reserved_peak_gib
COLUMNS = [*TRAINING_FIELDS, *TRAINING_MARKS, "framework_version", "memory_kind", "id", "source", "note"]

_NEAREST = {
    "nanotron": {"framework": "megatron", "attention_kernel": "flash2"},
    "llm_foundry": {"framework": "fsdp", "attention_kernel": "flash2"},
    "torchtune": {"framework": "fsdp", "attention_kernel": "flash2"},
    "axolotl": {"framework": "transformers"},
    "llmq": {"framework": "fsdp", "attention_kernel": "native", "loss": "chunked"},
    "maxtext": {"framework": "fsdp", "attention_kernel": "native"},
}
# What earlier versions did by default. torchtitan's go by date or by PyTorch's version.
_OLDER: dict[tuple[str, str], dict[str, Any]] = {
    ("transformers", r"4\."): {"optimizer": "adamw_foreach", "attention_kernel": "flash2"},
    ("fsdp", r"2024|torch 2\.[0-7]\b"): {"loss": "plain"},
    ("fsdp", r"202[45]|torch 2\.\d\b|0\.[012]\b"): {"attention_kernel": "flash2"},
}
# What a note may say in place of a column. Each is a whole clause, but for a remark in brackets.
_NOTED: dict[str, dict[str, Any]] = {
    r"pure bf16( optimi[sz]er)?|FSDP1 mixed precision PURE": {"optimizer_dtype": "bf16"},
    r"Muon": {"optimizer": "muon"},
    r"chunked cross entropy": {"loss": "chunked"},
    r"plain cross entropy": {"loss": "plain"},
    r"(activations|layer inputs( and attention projections)?) offloaded( to host)?": {
        "offload_activations": True
    },
    r"no flash attention": {"attention_kernel": "flash2"},
    r"no sequence parallel": {"sequence_parallel": False},
    r"no TP or DP overlap": {"overlap": False},
    r"adapters on (q k v o|qkv and o)": {"lora_targets": "attention"},
    r"base weights stored quantised": {"quantize_frozen": True},
}


class TrainingRun(NamedTuple):
    name: str
    source: str
    scenario: TrainingScenario
    measured: dict[str, float]
    memory_kind: str


class TrainingPrediction(NamedTuple):
    run: TrainingRun
    values: dict[str, float]
    result: TrainingResult | None = None
    problem: str = ""

    def error_pct(self, column: str) -> float:
        return 100 * (self.values[column] / self.run.measured[column] - 1)

    def to_record(self) -> Record:
        record = {"id": self.run.name, "source": self.run.source} | self.run.scenario.to_record()
        for column in MEASURES:
            record |= {column: self.run.measured.get(column), f"predicted_{column}": self.values.get(column)}
            record[f"{column}_error_pct"] = self.error_pct(column) if column in self.values else None
        return record | {"memory_kind": self.run.memory_kind, "note": self.problem}


def read_runs(
    path: str, table: Table, defaults: Mapping[str, Any], device: str | None = None
) -> list[TrainingRun]:
    """`defaults` are fields for what the table leaves blank; `device` replaces the table's."""
    if runs := [_run(row, defaults, device, Path(path)) for row in table.rows]:
        return runs
    raise InputError(f"{path} has no runs")


def predict(
    runs: Sequence[TrainingRun], progress: Callable[[int, int], None] | None = None
) -> list[TrainingPrediction]:
    predictions = []
    for run in runs:
        try:
            result = TrainingResult.of(run.scenario)
            figures = result.figures()
            keys = MEASURES | ({"peak_memory_gib": RESERVED} if run.memory_kind == "reserved" else {})
            values = {column: figures[key] for column, key in keys.items() if column in run.measured}
            problem = "" if result.status == "ok" else "it is predicted not to fit"
            predictions.append(TrainingPrediction(run, values, result, problem))
        except InputError as error:
            predictions.append(TrainingPrediction(run, {}, None, str(error).replace("`", "")))
        if progress:
            progress(len(predictions), len(runs))
    return predictions


def summarise(predictions: Iterable[TrainingPrediction]) -> list[Record]:
    """For each source, and for all. Memory of an unstated kind is held against the allocated peak."""
    groups: dict[tuple[str, str], list[float | None]] = defaultdict(list)
    for each in predictions:
        for column in each.run.measured:
            measure = column if column == "step_s" else f"memory, {each.run.memory_kind}"
            for source in (each.run.source, "all"):
                groups[measure, source].append(each.error_pct(column) if column in each.values else None)
    rows = []
    for (measure, source), all_errors in sorted(
        groups.items(), key=lambda item: (item[0][0] != "step_s", item[0][0], item[0][1] == "all")
    ):
        errors = [error for error in all_errors if error is not None]
        figures = (median(map(abs, errors)), max(map(abs, errors)), median(errors)) if errors else (None,) * 3
        rows.append(
            {"measure": measure, "source": source, "runs": len(all_errors), "answered": len(errors)}
            | dict(zip(("median_error_pct", "worst_error_pct", "bias_pct"), figures, strict=True))
        )
    return rows


def _run(row: Row, defaults: Mapping[str, Any], device: str | None, path: Path) -> TrainingRun:
    run_id, source, note, kind, version = (
        row.text(name) if row.has(name) else ""
        for name in ("id", "source", "note", "memory_kind", "framework_version")
    )
    fields = dict(defaults)
    readers = {int: row.count, float: row.number, bool: row.flag, str: row.text}
    for name, spec in TRAINING_FIELDS.items():
        # A table is data, and so cannot ask for remote code to be run.
        if row.has(name) and spec.kind in readers and name != "trust_remote_code":
            fields[name] = readers[spec.kind](name)
    for pattern, noted in _NOTED.items():
        if any(re.fullmatch(pattern, clause) for clause in clauses_of(note)):
            fields = noted | fields
    fields |= {"device": device} if device else {}
    if missing := [name for name in ("model", "device", "seq_len", "global_batch") if name not in fields]:
        raise InputError(f"{row.place}: the run has no {missing[0]}; add that column, or give `{missing[0]}`")
    name = TrainingScenario.tidy_value("framework", fields.get("framework"))
    for (framework, pattern), older in _OLDER.items():
        if name == framework and re.match(pattern, version):
            fields = older | fields
    if name == "transformers" and version.startswith("4."):  # its experts were `nn.Linear` modules
        fields = {"quantize_frozen": fields.get("method") == "qlora"} | fields
    # A degree that a run does not state is 1, and is not searched.
    fields = dict.fromkeys(TrainingDegrees.names(), 1) | fields
    if nearest := _NEAREST.get(name):
        fields = nearest | fields | {"framework": nearest["framework"]}
    folders = (folder / "models" / fields["model"] for folder in path.absolute().parents[:2])
    fields["model"] = next(
        (str(folder) for folder in folders if (folder / "config.json").is_file()), fields["model"]
    )
    try:
        scenario = TrainingScenario.from_fields(**fields)
    except InputError as error:
        raise InputError(f"{row.place}: {str(error).replace('`', '')}") from None

    measured = {column: row.number(column) for column in TRAINING_MARKS if row.has(column)}
    for column, value in measured.items():
        if value <= 0:
            raise row.error(column, f"{value:g} is not a measurement; leave what is unknown blank")
    if rate := measured.pop("tokens_per_s_per_device", None):
        measured.setdefault("step_s", scenario.batch * scenario.seq_len / scenario.num_devices / rate)
    kind = kind.lower() or ("unstated" if "memory_kind" in row.cells else "allocated")
    return TrainingRun(run_id or row.place, source or path.name, scenario, measured, kind)
