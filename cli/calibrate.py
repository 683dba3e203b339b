"""tcast calibrate: fit a profile to tables of measurements."""

import argparse
import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

import yaml

from tensor_cast.calibration import kernels, measurements
from tensor_cast.device.fits import Calibration
from tensor_cast.device.registry import BUILT_IN, find_device, load_device
from tensor_cast.errors import InputError
from tensor_cast.files import read_text
from tensor_cast.files.records import Record

from .output import emit, note, progress, table, write
from .validate import Tables, open_tables

HEADINGS = {"before_pct": "before\nerror %", "after_pct": "after\nerror %"}


class Calibrated(NamedTuple):
    profile: str
    """As YAML."""
    comparison: list[Record]
    """Median errors before the fit, and after it on what it left out."""


class Kind(NamedTuple):
    """A kind of table, known by its columns."""

    columns: Collection[str]
    fit: Callable[[Tables, argparse.Namespace], Calibrated]


def _fit_kernels(tables: Tables, args: argparse.Namespace) -> Calibrated:
    if args.device is None:
        raise InputError("give --device: the profile, or the datasheet file, of the device that was measured")
    device, base = load_device(args.device), find_device(args.device)
    series, skipped = kernels.fittable_series(tables, device)
    for reason in skipped:
        note(f"Skipped {reason}")
    fitted = []
    with progress("Fitting") as update:
        for one in series:
            fitted.append(kernels.calibrate(one))
            update(len(fitted), len(series))

    target = Path(args.output or "profile.yaml").resolve()
    if target == base:
        text, earlier = read_text(base), device.calibration
    else:
        extends = device.name if base.is_relative_to(BUILT_IN) else os.path.relpath(base, target.parent)
        sources = {"calibration": ", ".join(Path(path).name for path, _ in tables)}
        text = yaml.safe_dump({"schema_version": 1, "extends": extends, "sources": sources}, sort_keys=False)
        earlier = Calibration()
    return Calibrated(
        kernels.with_calibration(text, kernels.calibration_of(fitted, earlier)), kernels.compare(fitted)
    )


KINDS = {"kernel timings": Kind(measurements.KNOWN_COLUMNS, _fit_kernels)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  tcast calibrate timings/*.csv --device H100 --output my_h100.yaml
  tcast calibrate timings/*.csv --device my.yaml --output my.yaml"""
    parser.add_argument("tables", nargs="+", metavar="TABLE", help="measurements; the columns tell of what")
    parser.add_argument("--device", metavar="BASE", help="the profile to start from")
    parser.set_defaults(output_suffixes=(".yaml", ".yml"))


def run(args: argparse.Namespace) -> int:
    kind, tables = open_tables(args.tables, {name: kind.columns for name, kind in KINDS.items()})
    profile, comparison = KINDS[kind].fit(tables, args)
    if args.output:
        write(profile, args)
    else:
        note("Nothing is written without --output FILE.yaml")
    text = table(comparison, {key: HEADINGS.get(key, key) for key in comparison[0]})
    text += "\n\nErrors are medians; after the fit, on groups of rows that it left out."
    screen = argparse.Namespace(output=None, format="table" if args.output else args.format)
    emit(comparison, screen, text=lambda: text)
    return 0
