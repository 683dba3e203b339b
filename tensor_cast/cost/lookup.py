"""Which fit prices a kernel: the device's own, its family's, its stated efficiencies or the pooled one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_high
from typing import Any, Literal, NamedTuple, get_args

from tensor_cast.cost.device_limits import flops_per_byte
from tensor_cast.cost.precision import SIMILAR
from tensor_cast.device import fits
from tensor_cast.device.device_families import DeviceFamily, families_of, nearest_family, pooled
from tensor_cast.device.fits import FIT_TYPES, Calibration, terms_of
from tensor_cast.device.profile import DeviceProfile

Kind = Literal["measured", "relative", "datasheet"]

_LAUNCH_KINDS = {fits.StreamFit: "vector", fits.CollectiveFit: "collective"}
# Where an engine's own kernel was not measured, the first of these that was stands in for it.
_STAND_INS = ("nccl", "oneccl", "eager", "vllm", "trtllm", "sglang")
_FIGURES_OF_SPEED = (
    "compute",
    "memory/bandwidth",
    "memory/cache",
    "comm_grid",
    "efficiency",
    "launch_us",
    "calibration",
    "kernels",
)
_POOLED, _STATED = (
    "estimated from measurements of other GPUs, all NVIDIA's",
    "the profile's stated efficiencies",
)
_MEASURED = "kernels measured on"
_TWIN_RATIO = 1.5  # H100 and H200 differ by 1.43
_POOLED_FLOPS_PER_BYTE = 280
_TWINS = {"fp16": ["bf16"], "bf16": ["fp16"]}  # they share their kernels


class Basis(NamedTuple):
    """How far to trust a result."""

    kind: Kind
    detail: str
    median_error_pct: float | None
    """Of single kernels that were left out of the fit."""


class Found(NamedTuple):
    fit: Any
    kind: Kind
    origin: str
    series: str
    """The name of the fit in its calibration."""


class _Source(NamedTuple):
    calibration: Calibration | None
    """None stands for the profile's stated efficiencies."""
    kind: Kind
    origin: str
    flops_per_byte: float
    """The arithmetic for each byte of what was timed."""


class Wanted(NamedTuple):
    family: str
    variant: str
    engine: str
    kernel: str | None = None
    """Given when a table is scored; a series that is not typical answers only to its own name."""
    expert_parallel: bool = False

    @property
    def series(self) -> tuple[str, str, str | None]:
        return self.variant, self.engine, self.kernel


def find_fit(device: DeviceProfile, wanted: Wanted, alternatives: Sequence[str] = ()) -> Found:
    """`alternatives` are variants that serve as well as the wanted one, in order of preference."""
    exact = [wanted.variant, *alternatives, *_TWINS.get(wanted.variant, [])]
    for variants in _candidates(wanted.variant, alternatives):
        for calibration, kind, origin, timed_flops_per_byte in _sources(device):
            if calibration is None:
                key, fit = "", _stated_fit(device, wanted.family)
            else:
                key, fit = _best(calibration, wanted, variants)
            if fit:
                if timed_on := fit.timed_on.split():
                    origin = f"{_MEASURED} {' and '.join(timed_on)}"
                    kind = "measured" if device.known_as in timed_on else kind
                if kind == "measured" and (variant := key.partition(".")[0]) not in exact:
                    kind, origin = "relative", f"its {variant} kernels"
                if timed_flops_per_byte:
                    fit = with_less_arithmetic(fit, flops_per_byte(device) / timed_flops_per_byte)
                own: dict[str, Any] = device.kernels.get(wanted.family, {})
                return Found(replace(_with_stated_launch(device, fit, kind), **own), kind, origin, key)
    raise KeyError(wanted)


def with_less_arithmetic(fit: fits.Fit, ratio: float) -> fits.Fit:
    """For a device that has `ratio` times the arithmetic for each byte of the one that was timed.

    What keeps a chip from its peak is feeding and cooling its units, which is easier the slower they are. And
    libraries pad to large tiles only as far as reading the operands hides it.
    """
    share = ratio * _TWIN_RATIO
    if share >= 1:
        return fit
    names = ("tile_rows", "ragged_rows", "ragged_share", "wave_share", "throttling", "wide_head_cost")
    efficiency = 1 / (1 + share * (1 / fit.compute_efficiency - 1))
    # The padding takes as long as it did, so that less arithmetic never makes a device faster.
    padding = share * efficiency / fit.compute_efficiency
    shrunk = {name: getattr(fit, name) * padding for name in names if hasattr(fit, name)}
    return replace(fit, compute_efficiency=efficiency, **shrunk)


def _candidates(variant: str, alternatives: Sequence[str]) -> Iterator[list[str]]:
    """Variants that are about as good as each other, then ever less similar ones."""
    yield [variant, *alternatives, *_TWINS.get(variant, []), *["fp8_block"] * (variant == "fp8")]
    while variant in SIMILAR:
        variant = SIMILAR[variant]
        yield [variant]


def changed_speeds(device: DeviceProfile) -> list[str]:
    """The paths of a what-if that bear on time."""
    return [path for path in device._overridden if path.startswith(_FIGURES_OF_SPEED)]


def states_its_costs(device: DeviceProfile, kind: Kind) -> bool:
    """Stated costs yield only to the device's own measurements, and not even to those in a what-if."""
    asked = ("efficiency", "launch_us", "latency_us")
    return kind != "measured" or any(word in path for path in device._overridden for word in asked)


def basis_of(device: DeviceProfile, used: dict[str, Found]) -> Basis:
    """The least sure of the matrix products decides the kind; any family with another origin is named."""
    used = used or {"gemm": find_fit(device, Wanted("gemm", "bf16", "vllm"))}
    products = [found for name, found in used.items() if name.endswith(("gemm", "moe"))] or used.values()
    main = max(products, key=lambda found: get_args(Kind).index(found.kind))
    others: dict[str, list[str]] = {}
    for name, found in used.items():
        if found.origin != main.origin:
            others.setdefault(found.origin, []).append(name.replace("_", " "))
    details = [main.origin, *(f"{', '.join(names)}: {origin}" for origin, names in others.items())]

    kind = main.kind
    if what_ifs := changed_speeds(device):
        kind = "relative" if kind == "measured" else kind
        details.append(f"{', '.join(what_ifs)} changed")
    if kind == "measured":
        errors = [found.fit.median_error_pct for found in used.values() if found.kind == kind]
        error_pct = median_high(filter(None, errors)) if any(errors) else None
    else:
        is_twin = kind == "relative" and main.origin.startswith(_MEASURED) and _has_a_twin(device)
        measured_as = "relative" if is_twin else "datasheet"
        error_pct = None if main.origin == _STATED else pooled().median_error_pct.get(measured_as)
    return Basis(kind, "; ".join(details), error_pct)


def _has_a_twin(device: DeviceProfile) -> bool:
    """Borrowing was scored only between devices with about the same arithmetic for each byte of traffic."""
    ours = flops_per_byte(device)
    timed = (theirs for family in families_of(device)[-1:] for theirs in family.flops_per_byte.values())
    return any(theirs / _TWIN_RATIO <= ours <= theirs * _TWIN_RATIO for theirs in timed)


def _sources(device: DeviceProfile) -> Iterator[_Source]:
    """Yield them in order of preference, and lazily, so that few files are read."""

    def calibrated(profile: DeviceProfile, kind: Kind) -> _Source:
        ratio = flops_per_byte(profile._unchanged or profile)
        return _Source(profile.calibration, kind, f"{_MEASURED} {profile.known_as}", ratio)

    def shared(family: DeviceFamily, kind: Kind) -> _Source:
        return _Source(family.calibration, kind, family.name, max(family.flops_per_byte.values()))

    if not (device.efficiency and any(path.startswith("efficiency") for path in device._overridden)):
        yield calibrated(device, "measured")
        yield from (calibrated(base, "relative") for base in device._relatives)
    if device.efficiency:
        yield _Source(None, "datasheet", _STATED, 0)
    yield from (shared(family, "relative") for family in families_of(device))
    if nearest := nearest_family(device):
        yield shared(nearest, "datasheet")
    yield _Source(pooled().calibration, "datasheet", _POOLED, _POOLED_FLOPS_PER_BYTE)


def _best(calibration: Calibration, wanted: Wanted, variants: Sequence[str]) -> tuple[str, fits.Fit | None]:
    engines = (wanted.engine, *_STAND_INS)
    series: dict[str, fits.Fit] = getattr(calibration, wanted.family)
    ranked = []
    for key, fit in series.items():
        variant, engine, kernel = (*key.split("."), "")[:3]
        named = (variant, engine, kernel) == wanted.series
        if variant in variants and (named or fit.typical):
            engine_rank = engines.index(engine) if engine in engines else len(engines)
            # Of an engine's several kernels, the one that it chose on most devices, and then most often.
            usage = -len(fit.timed_on.split()), -_rows_like(fit, wanted)
            ranked.append((not named, variants.index(variant), engine_rank, usage, key))
    key = min(ranked)[-1] if ranked else ""
    return key, series.get(key)


def _rows_like(fit: fits.Fit, wanted: Wanted) -> int:
    ep_rows = fit.ep_rows if isinstance(fit, fits.ExpertsFit) else 0
    return ep_rows if wanted.expert_parallel else (fit.rows or 0) - ep_rows


def _stated_fit(device: DeviceProfile, family: str) -> fits.Fit | None:
    assert device.efficiency
    if FIT_TYPES[family] is not fits.CollectiveFit:
        return FIT_TYPES[family](
            compute_efficiency=device.efficiency.compute, memory_efficiency=device.efficiency.memory
        )
    links_are_stated = all(
        level.efficiency and level.latency_us is not None for level in device.comm_grid.levels
    )
    return fits.CollectiveFit() if links_are_stated else None


def _with_stated_launch(device: DeviceProfile, fit: fits.Fit, kind: Kind) -> fits.Fit:
    launch_us = getattr(device.launch_us, _LAUNCH_KINDS.get(type(fit), "matrix"))
    if launch_us is None or not states_its_costs(device, kind):
        return fit
    # A device that starts a kernel sooner than the one that was timed is taken to be as quick within it.
    share = launch_us / fit.floor_us if launch_us < fit.floor_us else 1
    times: dict[str, Any] = {name: share * us for name, us in terms_of(fit).items() if name.endswith("_us")}
    return replace(fit, **times | {"floor_us": launch_us})
