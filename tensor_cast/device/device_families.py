"""The shipped kernel fits: those that a family of devices shares, and those pooled over all families."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from tensor_cast.device.fits import Calibration
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.device.section import DeviceSection
from tensor_cast.files import load_shipped

FITS = Path(str(files("tensor_cast.device_profiles"))) / "fits"
POOLED_FILE = FITS / "pooled.yaml"


class DeviceFamily(DeviceSection):
    """Devices that run the same kernels, and so share one fit of each."""

    name: str
    members: tuple[str, ...] = ()
    """Devices that are too unlike the rest of their architecture to share its fits."""
    architecture: str | None = None
    """Every device of this architecture belongs to the family."""
    borrowers: tuple[str, ...] = ()
    """Architectures without timings, of which this family is the nearest that has some."""
    flops_per_byte: dict[str, float]
    """The arithmetic for each byte of traffic, of each device that was timed."""

    @property
    def calibration(self) -> Calibration:
        return _calibration_of(self.name)


class Pooled(DeviceSection):
    """What all the measured devices say about one that was not measured."""

    families: tuple[DeviceFamily, ...]
    median_error_pct: dict[str, float]
    """On a device left out, when it borrows from a `relative` or has only its `datasheet`."""
    calibration: Calibration


@cache
def pooled() -> Pooled:
    return Pooled.model_validate(load_shipped(POOLED_FILE))


def families_of(device: DeviceProfile) -> list[DeviceFamily]:
    """Return the families that a device belongs to, the narrowest first."""
    architecture = (device.architecture or "").lower()
    if not architecture:
        return []
    by_name = [family for family in pooled().families if set(family.members) & set(device.lineage)]
    return by_name + [family for family in pooled().families if family.architecture == architecture]


def nearest_family(device: DeviceProfile) -> DeviceFamily | None:
    """Return the family that lends its fits to a device whose architecture has no timings."""
    architecture = (device.architecture or "").lower()
    return next((family for family in pooled().families if architecture in family.borrowers), None)


@cache
def _calibration_of(family: str) -> Calibration:
    return Calibration.model_validate(load_shipped(FITS / f"{family}.yaml")["calibration"])
