"""`devices`: list, show and check device profiles."""

import json
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence

import yaml

from tensor_cast.commands.command import Answer, Caller, Command, Document
from tensor_cast.commands.overwrites import DEVICE_PROFILE
from tensor_cast.cost import Kernels
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import all_devices, load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.report.device_list import device_record, kernel_terms
from tensor_cast.report.document import Report, Section
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.spec.command_request import CommandRequest
from tensor_cast.spec.fields import Topic, declare
from tensor_cast.spec.subject import Overrides

_LISTED = {
    "name": "device",
    "memory/capacity_gib": "\nGiB",
    "memory/bandwidth_gb_s": "\nGB/s",
    "tflops": "16-bit\nTFLOP/s",
    "grid": "grid",
    Evidence.kind: "basis",
}
_COMMENT_WIDTH = 78


class DevicesRequest(Overrides, CommandRequest):
    devices: Sequence[str] = declare(
        (),
        Topic.COMMAND,
        "The names or YAML files of the profiles to show. Without any, all are listed.",
        is_positional=True,
        metavar="DEVICE",
    )
    check: bool = declare(False, Topic.COMMAND, "Only say whether the profiles are valid.")
    kernels: bool = declare(False, Topic.COMMAND, "List every term of the kernel models.")
    schema: bool = declare(False, Topic.COMMAND, "Print the JSON Schema of a profile.")

    def problems(self) -> Iterator[InputError]:
        yield from self.at_most_one_of("check", "kernels", "schema")
        if self.set and not self.devices and not self.schema:
            yield InputError("`set` needs a device to change, as in: tcast devices H100 --set power_w=500")


def run(request: DevicesRequest, caller: Caller) -> Answer:
    if request.schema:
        if request.devices or request.set or caller.format not in ("table", "json"):
            raise InputError("`schema` prints one JSON document for all profiles; give it alone")
        schema = json.dumps(DeviceProfile.model_json_schema(), indent=2)
        return Answer(document=Document(f"{schema}\n", "application/json"))
    profiles = [load_device(name, request.set) for name in request.devices] or list(all_devices().values())
    if request.kernels:
        terms = [term for profile in profiles for term in kernel_terms(profile)]
        columns = ["device", "path", "value"] if len(profiles) > 1 else ["path", "value"]
        return Answer(terms, lambda: Report.of(Section.of_rows(terms, columns)))
    records = [device_record(profile) for profile in profiles]

    def sections() -> list[Section]:
        if request.check:
            return [Section(code="\n".join(f"{profile.name}: valid" for profile in profiles))]
        if request.devices:
            return [Section(code="---\n".join(map(_as_yaml, profiles)).rstrip())]
        groups = defaultdict(list)
        for profile, record in zip(profiles, records, strict=True):
            groups[_group(profile)].append(_listed(profile, record))
        return [Section(title, rows=rows, columns=_LISTED) for title, rows in sorted(groups.items())]

    return Answer(records, lambda: Report.of(*sections()))


def _group(profile: DeviceProfile) -> str:
    """Return its vendor, and what it is sold as, which its memory and its links show."""
    if profile.made_up or not profile.vendor:
        return "Others"
    if profile.host.is_unified:
        return f"{profile.vendor}: unified memory"
    is_card = all(level.topology == "pcie" for level in profile.comm_grid.levels[:1])
    return f"{profile.vendor}: {'PCIe cards' if is_card else 'linked accelerators'}"


def _listed(profile: DeviceProfile, record: Record) -> Record:
    rates = profile.compute.matrix_tflops
    shown = {"tflops": rates.bf16 or rates.fp16, "grid": "x".join(map(str, profile.comm_grid.shape))}
    return record | shown | ({Evidence.kind: "made up"} if profile.made_up else {})


def _as_yaml(profile: DeviceProfile) -> str:
    """Return a profile that can be saved and edited."""
    kind, detail, error_pct = Kernels(profile, "vllm").basis
    error = f"; median kernel error {error_pct:g}%" if error_pct else ""
    lines = textwrap.wrap(f"Basis: {kind} ({detail}){error}", _COMMENT_WIDTH, break_on_hyphens=False)
    figures = profile.model_dump(exclude={"calibration"}, exclude_unset=True, exclude_none=True)
    return "".join(f"# {line}\n" for line in lines) + yaml.safe_dump(figures, sort_keys=False, width=60)


COMMAND = Command(
    DevicesRequest,
    run,
    examples=["tcast devices", "tcast devices H100", "tcast devices my.yaml --check"],
    stored_kind=DEVICE_PROFILE,
)
