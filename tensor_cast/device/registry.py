"""Finding a device by name or path, and reading it with all that it extends."""

import difflib
import os
from collections.abc import Mapping
from functools import cache, lru_cache, reduce
from importlib.resources import files
from pathlib import Path
from types import MappingProxyType
from typing import Any

from pydantic import ValidationError

from tensor_cast.catalog import Catalog
from tensor_cast.device.device_families import FITS
from tensor_cast.device.explain import explain
from tensor_cast.device.profile import DeviceProfile
from tensor_cast.errors import InputError, blaming
from tensor_cast.files import load_shipped, load_yaml

BUILT_IN = Path(str(files("tensor_cast.device_profiles")))
MAX_EXTENDS = 16
MOST_SUGGESTED = 3
_ALIKE = 1.3
_SUFFIXES = (".yaml", ".yml")
_LABELS = ("name", "other_names", "extends", "description", "sources")
_NOT_FIGURES = {*_LABELS, "calibration"}
_NOT_INHERITED = ("name", "other_names", "description", "calibration")

Document = dict[str, Any]


def load_device(name_or_path: str, overrides: Mapping[str, Any] = MappingProxyType({})) -> DeviceProfile:
    """`overrides` maps paths such as `memory/bandwidth_gb_s` to new values."""
    with blaming("device"):
        profile = _load(find_device(name_or_path))
    with blaming("set"):
        return _overridden(profile, overrides) if overrides else profile


def _overridden(profile: DeviceProfile, overrides: Mapping[str, Any]) -> DeviceProfile:
    document = profile.model_dump(exclude_unset=True, exclude={"calibration"})
    if any(key.startswith("calibration") for key in overrides):
        document["calibration"] = profile.calibration.model_dump(exclude_defaults=True)
    for key, value in overrides.items():
        parts = key.strip().strip("/").split("/")
        if parts[0] == "extends":
            raise InputError("--set cannot change `extends`; choose that profile with --device")
        levels = profile.comm_grid.root
        new_level = parts[0] == "comm_grid" and len(parts) > 2 and parts[1] not in levels
        if new_level and f"comm_grid/{parts[1]}/group_size" not in overrides:
            raise InputError(
                f"--set {key}: the levels of {profile.name} are {', '.join(levels) or 'none'}; "
                "a new one needs its group_size too"
            )
        document = _merged(document, reduce(lambda inner, part: {part: inner}, reversed(parts), value))
    changed = _validated({"calibration": profile.calibration, **document}, f"--set on {profile.name}")
    changed._relatives, changed._overridden = profile._relatives, tuple(overrides)
    changed._unchanged, changed._original_name = profile, profile._original_name
    changed._base_names = profile._base_names
    return changed


def is_like_a_built_in(device: DeviceProfile) -> bool:
    """Whether one of its vendor's has about its 16-bit arithmetic and its bandwidth."""

    def speeds(each: DeviceProfile) -> tuple[float, float]:
        rates = each.compute.matrix_tflops
        return rates.bf16 or rates.fp16 or 0, each.memory.bandwidth_gb_s

    def is_like(path: Path) -> bool:
        if path.parent.name != device.vendor.lower():
            return False
        pairs = zip(speeds(device), speeds(_load_built_in(path)), strict=True)
        return all(a / _ALIKE <= b <= a * _ALIKE for a, b in pairs)

    paths = _built_in_files()  # its namesake first, so that a built-in one reads no other file
    return (device.known_as in paths and is_like(paths[device.known_as])) or any(map(is_like, paths.values()))


def all_devices() -> Mapping[str, DeviceProfile]:
    profiles = (load_device(name) for name in _known_files())
    return MappingProxyType({profile.name: profile for profile in profiles})


def find_device(name_or_path: str, folder: Path = Path()) -> Path:
    """The file of a device. A relative path starts from `folder`."""
    wanted = name_or_path.strip()
    if not wanted:
        raise InputError("the device name is blank; give a YAML file or a name from `tcast devices`")
    if wanted.lower().endswith(_SUFFIXES) or os.sep in wanted:
        return Catalog.current.path(folder / os.path.expanduser(wanted)).resolve()  # noqa: PTH111  # Path's own raises on ~nobody
    if wanted in _built_in_files() and not device_folders():
        return _built_in_files()[wanted]
    known = _known_files()
    by_spelling = {_spelling(name): name for name in known}
    if _spelling(wanted) in by_spelling:
        return known[by_spelling[_spelling(wanted)]]
    for path in known.values():
        others = _read(path).get("other_names")
        if isinstance(others, list) and _spelling(wanted) in (_spelling(str(name)) for name in others):
            return path
    containing = [name for name in by_spelling if _spelling(wanted) in name]
    alike = difflib.get_close_matches(_spelling(wanted), by_spelling, MOST_SUGGESTED, cutoff=0.5)
    nearest = [by_spelling[name] for name in dict.fromkeys([*containing, *alike])][:MOST_SUGGESTED]
    hint = f"did you mean {' or '.join(nearest)}? Otherwise " if nearest else ""
    raise InputError(
        f"unknown device {wanted!r:.80}; {hint}give a name from `tcast devices`, or a YAML file", "device"
    )


def device_files(name_or_path: str) -> list[Path]:
    """The profile's own file, and those that it extends."""
    paths = [find_device(name_or_path)]
    while (base := _read(paths[-1]).get("extends")) and len(paths) <= MAX_EXTENDS:
        paths.append(find_device(str(base), paths[-1].parent))
    return paths


def _spelling(name: str) -> str:
    return name.upper().replace("-", "_").replace(" ", "_")


@cache
def _built_in_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN.glob("*/*.yaml")) if path.parent != FITS}


def _is_built_in(path: Path) -> bool:
    return _built_in_files().get(path.stem) == path


def device_folders() -> list[Path]:
    folders = []
    for entry in filter(None, os.environ.get("TCAST_DEVICE_PATH", "").split(os.pathsep)):
        folder = Path(entry).resolve()
        if not folder.is_dir():
            raise InputError(f"TCAST_DEVICE_PATH names {entry}, which is not a folder")
        folders.append(folder)
    return folders


def _known_files() -> dict[str, Path]:
    known = dict(_built_in_files())
    for folder in device_folders():
        for path in sorted(folder.iterdir()):
            if path.suffix.lower() not in _SUFFIXES or path.name.startswith("."):
                continue
            name = str(_read(path).get("name") or path.stem)
            for other_name, other in known.items():
                if _spelling(other_name) == _spelling(name) and other != path:
                    raise InputError(f"{path} and {other} are both named {name}; rename one")
            known[name] = path
    return known


def _read(path: Path) -> Document:
    document = load_shipped(path) if _is_built_in(path) else load_yaml(path)
    if not isinstance(document, dict):
        raise InputError(f"{path} is not a device profile; see one with `tcast devices A100`")
    return document


def _load(path: Path, heirs: tuple[Path, ...] = ()) -> DeviceProfile:
    if path in heirs:
        raise InputError(f"{path} extends itself: {' -> '.join(heir.name for heir in (*heirs, path))}")
    if len(heirs) > MAX_EXTENDS:
        raise InputError(f"more than {MAX_EXTENDS} profiles extend one another")
    # A user's file may change while a notebook is open, so only the built-in ones are remembered.
    return _load_built_in(path) if _is_built_in(path) else _as_its_original(_build(path, heirs))


def _as_its_original(profile: DeviceProfile) -> DeviceProfile:
    """A profile with all the figures of a built-in one is that device, and has its measurements."""
    figures = profile.model_dump(exclude=_NOT_FIGURES)
    for path in _built_in_files().values():
        if path.parent.name != profile.vendor.lower() and not profile.made_up:
            continue
        if _memory_of(path) not in (None, (profile.memory.capacity_gib, profile.memory.bandwidth_gb_s)):
            continue
        original = _load_built_in(path)
        if not profile.calibration and original.model_dump(exclude=_NOT_FIGURES) == figures:
            copy = original.model_copy(update={name: getattr(profile, name) for name in _LABELS})
            copy._original_name = original.name
            return copy
    return profile


@cache
def _memory_of(built_in: Path) -> tuple[float, float] | None:
    """Rule most profiles out without validating them. None if the file inherits a figure."""
    memory = load_shipped(built_in).get("memory", {})
    figures = memory.get("capacity_gib"), memory.get("bandwidth_gb_s")
    return None if None in figures else figures


@lru_cache(maxsize=256)
def _load_built_in(path: Path) -> DeviceProfile:
    return _build(path, ())


def _build(path: Path, heirs: tuple[Path, ...]) -> DeviceProfile:
    document = _read(path)
    document["name"] = document.get("name") or path.stem
    if document.get("extends") is None:
        return _validated(document, str(path))
    try:
        base = _load(find_device(str(document["extends"]), path.parent), (*heirs, path))
    except InputError as error:
        raise InputError(f"{path}: extends: {error}") from None
    inherited = base.model_dump(exclude_unset=True, exclude=set(_NOT_INHERITED))
    profile = _validated(_merged(inherited, document), str(path))
    if profile.architecture == base.architecture:
        profile._base_names = base.lineage
    # Flat efficiencies or another architecture say that the base's kernels do not apply.
    if profile.architecture == base.architecture and not document.get("efficiency"):
        profile._relatives = (base,) * bool(base.calibration) + base._relatives
    return profile


def _merged(base: Document, changes: Document) -> Document:
    """Mappings merge key by key, and null removes a key."""
    merged = dict(base)
    for key, value in changes.items():
        if value is None and key in merged:
            del merged[key]
        elif isinstance(value, dict) and isinstance(merged.get(key), dict):
            merged[key] = _merged(merged[key], value)
        else:
            merged[key] = value
    return merged


def _validated(document: Document, origin: str) -> DeviceProfile:
    try:
        return DeviceProfile.model_validate(document)
    except ValidationError as error:
        raise InputError(f"{origin}: {explain(error)}") from None
