"""`tcast devices`: list, show and check device profiles."""

import argparse
import json

import yaml

from tensor_cast.cost import Kernels
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import all_devices, load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.report.device_list import device_record, kernel_terms
from tensor_cast.results.basis_figures import Evidence

from .flags import parse_overrides
from .output import emit, write
from .screen import paragraph, table

EXAMPLES = """examples:
  tcast devices
  tcast devices H100
  tcast devices my.yaml --check"""
_LISTED = {
    "name": "device",
    "memory/capacity_gib": "\nGiB",
    "memory/bandwidth_gb_s": "\nGB/s",
    "tflops": "16-bit\nTFLOP/s",
    "grid": "grid",
    Evidence.kind: "basis",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "devices", nargs="*", metavar="DEVICE", help="names or YAML files (default: list all)"
    )
    parser.add_argument("--set", action="append", default=[], metavar="PATH=VALUE", help="change a figure")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--check", action="store_true", help="only say whether the profiles are valid")
    action.add_argument("--kernels", action="store_true", help="list every term of the kernel models")
    action.add_argument("--schema", action="store_true", help="print the JSON Schema of a profile")


def run(args: argparse.Namespace) -> int:
    if args.schema:
        if args.devices or args.set or args.format not in ("table", "json"):
            raise InputError("--schema prints one JSON document for all profiles; give it alone")
        write(json.dumps(DeviceProfile.model_json_schema(), indent=2) + "\n", args)
        return 0
    if args.set and not args.devices:
        raise InputError("--set needs a device to change, as in: tcast devices H100 --set power_w=500")
    overrides = parse_overrides(args.set)
    profiles = [load_device(name, overrides) for name in args.devices] or list(all_devices().values())
    records = [device_record(profile) for profile in profiles]
    if args.kernels:
        terms = [term for profile in profiles for term in kernel_terms(profile)]
        emit(terms, args, text=lambda: table(terms, ["device"] * (len(profiles) > 1) + ["path", "value"]))
    elif args.check:
        emit(records, args, text=lambda: "\n".join(f"{profile.name}: valid" for profile in profiles))
    elif args.devices:
        emit(records, args, text=lambda: "---\n".join(map(_shown, profiles)))
    else:
        emit(records, args, text=lambda: table(list(map(_listed, profiles, records)), _LISTED))
    return 0


def _listed(profile: DeviceProfile, record: Record) -> Record:
    rates = profile.compute.matrix_tflops
    shown = {"tflops": rates.bf16 or rates.fp16, "grid": "x".join(map(str, profile.comm_grid.shape))}
    return record | shown | ({Evidence.kind: "made up"} if profile.made_up else {})


def _shown(profile: DeviceProfile) -> str:
    """As a profile that can be saved and edited."""
    kind, detail, error_pct = Kernels(profile, "vllm").basis
    error = f"; median kernel error {error_pct:g}%" if error_pct else ""
    figures = profile.model_dump(exclude={"calibration"}, exclude_unset=True, exclude_none=True)
    basis = paragraph(f"Basis: {kind} ({detail}){error}", "# ")
    return f"{basis}\n{yaml.safe_dump(figures, sort_keys=False, width=60)}"
