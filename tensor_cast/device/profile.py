"""The schema of a device's YAML file."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field, PrivateAttr, TypeAdapter, ValidationError, field_validator, model_validator

from tensor_cast.device.fits import FIT_TYPES, Calibration, Fit, terms_of
from tensor_cast.device.grid import CommGrid
from tensor_cast.device.section import Amount, Count, DeviceSection, Positive, Share
from tensor_cast.errors import InputError
from tensor_cast.formats import GIB

# The limits are far beyond any device, and catch a figure typed in FLOP/s or bytes.
Rate = Annotated[Annotated[Positive, Field(ge=1e-4, le=1e7)] | None, Field(description="dense TFLOP/s")]
Launch = Annotated[Amount | None, Field(description="microseconds per call")]


class Rates(DeviceSection):
    """A format left out is one that the device cannot compute in."""

    fp32: Rate = None
    tf32: Rate = None
    bf16: Rate = None
    fp16: Rate = None
    fp8: Rate = None
    int8: Rate = None
    nvfp4: Rate = None
    mxfp4: Rate = None


class Compute(DeviceSection):
    matrix_tflops: Rates = Field(description="dense TFLOP/s of matrix products, by number format")
    """The formats are fp32, tf32, bf16, fp16, fp8, int8, nvfp4 and mxfp4."""
    matrix_scale: Positive = Field(1, exclude=True, description="factor on all of matrix_tflops")
    """It is applied as the profile is read, so it also scales the rates of one that this extends."""
    vector_tflops: Rates = Field(Rates(), description="TFLOP/s outside the matrix units, by number format")
    """Left out, it is a sixteenth of the 16-bit matrix rate."""
    units: Count | None = Field(None, description="count of SMs or CUs; for GPUs only")
    """Left out, it is 128."""

    @field_validator("matrix_tflops")
    @classmethod
    def _check_rates(cls, rates: Rates) -> Rates:
        if not (rates.bf16 or rates.fp16 or rates.fp32):
            raise ValueError("should give at least one of bf16, fp16 and fp32")
        return rates

    @model_validator(mode="after")
    def _scale(self) -> Self:
        if self.matrix_scale == 1:
            return self
        scaled = {name: rate * self.matrix_scale for name, rate in self.matrix_tflops if rate}
        try:
            return self.model_copy(update={"matrix_tflops": Rates(**scaled), "matrix_scale": 1})
        except ValidationError:
            raise ValueError(f"has a matrix_scale of {self.matrix_scale:g}, which no rate can take") from None


class Memory(DeviceSection):
    capacity_gib: Positive = Field(le=1e5, description="GiB that programs can use, as torch reports it")
    bandwidth_gb_s: Positive = Field(ge=1e-4, le=1e8, description="GB/s, of 10^9 bytes")
    cache_mib: Amount | None = Field(None, description="MiB of last-level cache or other on-chip memory")
    """It keeps activations, tiles, weights and then KV, and adds no capacity. Left out, none is counted."""
    cache_bandwidth_gb_s: Positive | None = Field(None, le=1e9, description="GB/s of that on-chip memory")
    """Left out, it is as much faster than the memory as kernels were timed, or else four times."""

    @property
    def capacity_bytes(self) -> int:
        return round(self.capacity_gib * GIB)


class Host(DeviceSection):
    """The server that holds `devices_per_host` devices."""

    memory_gib: Positive | None = Field(default=None, le=1e6, description="GiB of the host's own memory")
    """Left out, offloading has no limit, with a warning."""
    link_gb_s: Positive | None = Field(
        default=None, ge=1e-3, description="GB/s from that memory to each device"
    )
    """Left out, it is 32, with a warning."""
    is_unified: bool = Field(default=False, description="whether the device's memory is the host's own")
    """Such a device has no other memory to offload to."""
    bandwidth_gb_s: Positive | None = Field(
        default=None, ge=1e-3, description="GB/s that the host's CPUs reach in that memory"
    )
    """Left out, it is 50, with a warning. Training takes that for each device."""
    cpu_tflops: Positive | None = Field(
        default=None, le=1e4, description="TFLOP/s that the host's CPUs reach on quantised weights"
    )
    """Left out, it is 0.5, as on a desktop's CPU."""
    power_kw: Positive | None = Field(default=None, le=1e3, description="kW of the whole server at most")
    """Left out, it is 1.8 times the power of its devices, as in a DGX."""


class Efficiency(DeviceSection):
    """Flat efficiencies, which take the place of kernel models borrowed from other devices."""

    compute: Share = Field(description="share of the peak rate reached, 0 to 1")
    memory: Share = Field(description="share of the memory bandwidth reached, 0 to 1")


class LaunchCosts(DeviceSection):
    matrix: Launch = None
    vector: Launch = None
    collective: Launch = None
    eager: Amount = Field(default=10, description="microseconds of host time per operator in eager PyTorch")
    """The default is an assumption."""


class _AllProfiles:
    def __get__(self, instance: object, owner: type) -> Mapping[str, "DeviceProfile"]:
        from tensor_cast.device.registry import all_devices

        return all_devices()


class DeviceProfile(DeviceSection):
    """One accelerator, as software sees it."""

    all_device_profiles: ClassVar[_AllProfiles] = _AllProfiles()
    """The built-in profiles and those in TCAST_DEVICE_PATH, by name."""

    schema_version: Annotated[Count, Field(le=1)] = Field(
        1, description="version of this format; a later one needs a later tcast"
    )
    name: str = Field("", description="the file's name, unless given")
    other_names: list[str] = Field([], description="further names that find it")
    extends: str | None = Field(
        None, description="name or file of the profile whose figures this one changes"
    )
    """Keys merge one by one, and null removes one. A path starts from this file."""
    vendor: str = Field("", description="who makes it")
    description: str = Field("", description="what it is, in words")
    architecture: str | None = Field(None, description="its devices share their kernel models")
    """ampere, ada, hopper, blackwell, blackwell_rtx, cdna3, cdna4 and xe2 were timed."""
    made_up: bool = Field(False, description="true for a device that does not exist")
    """Without it, a bandwidth, capacity or rate that looks a thousand times off is refused."""
    provisional: str | None = Field(None, description="why its figures may change, which results then say")
    power_w: Positive | None = Field(None, description="watts at full load")
    """Left out, results have no power or energy."""
    idle_power_w: Amount | None = Field(None, description="watts with a model loaded and nothing to do")
    """Left out, it is 15% of `power_w`, which is an assumption."""
    devices_per_host: Count | None = Field(None, description="devices under one operating system")
    """Left out, it is the grid's largest level of 4 to 16 devices, or else 8."""
    host: Host = Field(Host(), description="memory_gib, link_gb_s and power_kw of the server")
    compute: Compute = Field(description="matrix_tflops by number format")
    memory: Memory = Field(description="capacity_gib and bandwidth_gb_s")
    comm_grid: CommGrid = Field(CommGrid({}), description="levels by name, such as node and cluster")
    """Left out, the device stands alone."""
    efficiency: Efficiency | None = Field(None, description="compute and memory, each 0 to 1")
    """These flat shares of the peaks take the place of borrowed kernel models."""
    launch_us: LaunchCosts = Field(LaunchCosts(), description="microseconds per call, by kind of kernel")
    """Below a kernel model's own floor, its other fixed times shrink in proportion."""
    kernels: dict[str, dict[str, float]] = Field({}, description="terms of the kernel models, by family")
    """`tcast devices NAME --kernels` lists them, and `tensor_cast/device/fits.py` explains them."""
    sources: dict[str, str] = Field({}, description="where the figures come from, by topic")
    calibration: Calibration = Field(default_factory=Calibration, description="written by `tcast calibrate`")

    _relatives: tuple["DeviceProfile", ...] = PrivateAttr(())
    _unchanged: "DeviceProfile | None" = PrivateAttr(None)
    _overridden: tuple[str, ...] = PrivateAttr(())
    _base_names: tuple[str, ...] = PrivateAttr(())
    _original_name: str | None = PrivateAttr(None)

    @field_validator("vendor", "architecture")
    @classmethod
    def _respell(cls, name: str | None) -> str | None:
        """These two choose kernel models, so their spelling must not."""
        return name and ("NVIDIA" if name.strip().upper() == "NVIDIA" else name.strip())

    @field_validator("kernels")
    @classmethod
    def _check_terms(cls, kernels: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
        for family, terms in kernels.items():
            known = terms_of(FIT_TYPES[family]()) if family in FIT_TYPES else {}
            for name in (name for name in terms if name not in known):
                raise ValueError(f"has no {family}/{name}; `tcast devices` with --kernels lists the terms")
            try:
                TypeAdapter(FIT_TYPES.get(family, Fit)).validate_python(terms)
            except ValidationError as error:
                problem = error.errors()[0]
                raise ValueError(f"{family}/{problem['loc'][0]}: {problem['msg'].lower()}") from None
        return kernels

    @model_validator(mode="after")
    def _check_units(self) -> Self:
        """A figure that no device has, and out of all proportion to the others, is in another unit."""
        memory, links = self.memory, [level.bandwidth_gb_s for level in self.comm_grid.levels]
        gb_s, rates = memory.bandwidth_gb_s, self.compute.matrix_tflops
        tflops = rates.bf16 or rates.fp16 or rates.fp32 or 0
        flops_per_byte = 1e3 * tflops / gb_s
        slips = {
            f"memory/bandwidth_gb_s {gb_s:g} looks like TB/s": gb_s < 30 and flops_per_byte > 10_000,
            f"memory/bandwidth_gb_s {gb_s:g} looks like MB/s": gb_s > 200_000 and flops_per_byte < 1,
            f"memory/capacity_gib {memory.capacity_gib:g} looks like MiB": memory.capacity_gib
            > max(8000, 5 * gb_s),
            f"memory/capacity_gib {memory.capacity_gib:g} looks like TiB": memory.capacity_gib < 0.5
            and gb_s < 3e4,
            f"compute/matrix_tflops {tflops:g} looks like GFLOP/s": tflops > 30_000
            and flops_per_byte > 10_000,
            "a bandwidth_gb_s in comm_grid looks like TB/s": bool(links) and gb_s > 1000 and links[0] < 1,
            "a bandwidth_gb_s in comm_grid looks like MB/s": max(links, default=0) > max(20_000, 5 * gb_s),
        }
        for slip, is_likely in slips.items():
            if is_likely and not self.made_up:
                raise ValueError(f"{slip}; convert it, or set made_up to true if it is meant")
        return self

    def __hash__(self) -> int:
        return hash((self.name, self.memory.bandwidth_gb_s, self._overridden))

    @property
    def host_size(self) -> int:
        """Unless it is stated: the grid's largest level of 4 to 16 devices, or else 8."""
        sizes = (level.group_size for level in self.comm_grid.levels if 4 <= level.group_size <= 16)
        return self.devices_per_host or max(sizes, default=8)

    @property
    def fast_domain_size(self) -> int:
        """The number of devices that the innermost links join, which in a rack may span several hosts."""
        return min((level.group_size for level in self.comm_grid.levels), default=1)

    @property
    def known_as(self) -> str:
        """The name under which it was measured. A copy of a built-in profile has that profile's."""
        return self._original_name or self.name

    @property
    def lineage(self) -> tuple[str, ...]:
        """The name under which it was measured, and those of the profiles that it extends."""
        return self.known_as, *self._base_names

    @property
    def runs_aiter(self) -> bool:
        """Whether AMD's library of kernels, AITER, has builds for it."""
        return self.architecture in ("cdna3", "cdna4")

    def without_peer_to_peer(self) -> "DeviceProfile":
        """Return it with its PCIe transfers going through the host's memory."""
        levels = {
            name: level.model_copy(update={"peer_to_peer": False}) if level.topology == "pcie" else level
            for name, level in self.comm_grid.root.items()
        }
        return self.model_copy(update={"comm_grid": CommGrid(levels)})

    def require_devices(self, count: int) -> None:
        if count > self.comm_grid.size:
            raise InputError(
                f"{count} devices were asked for, but the grid of {self.name} ends at {self.comm_grid.size}; "
                "use fewer, or give its comm_grid a larger level",
                "num_devices",
            )
