"""Engine profiles: the shipped description, the shipped fit and a user's own, laid over one another."""

from collections.abc import Mapping, Sequence, Set
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from tensor_cast.catalog import Catalog
from tensor_cast.engines.behavior import Engine
from tensor_cast.engines.releases import NEWEST, release_of
from tensor_cast.engines.timing import Factors, Timing
from tensor_cast.errors import InputError
from tensor_cast.files import load_shipped, load_yaml
from tensor_cast.files.records import flatten
from tensor_cast.spec.conditions import Condition, ProfilePart
from tensor_cast.spec.engine_folders import engine_folders
from tensor_cast.spec.migrations import current_engine_profile
from tensor_cast.uncertainty.accuracy import Accuracy

SCHEMA_VERSION = 2
FIT = Path(__file__).with_name("engines_fitted.yaml")
OWN_FIT = "fitted.yaml"


class _File(ProfilePart):
    schema_version: Literal[2]
    engines: dict[str, dict[Annotated[str, Field(pattern=r"^\d+(\.\d+){0,2}$")], dict[str, Any]]] = Field(
        default={}
    )
    factors: tuple[Factors, ...] = ()
    accuracy: Accuracy = Accuracy()
    accuracy_by_engine: dict[str, Accuracy] = Field(default={})


class EngineProfile:
    """Every version of every engine."""

    def __init__(self, content: Mapping[str, Any], source: str, top: "EngineProfile | None" = None) -> None:
        self.content, self._top = content, top
        where: tuple[str, ...] = ()
        try:
            file = _File.model_validate(content)
            self.versions: dict[str, list[Engine]] = {}
            for name, entries in file.engines.items():
                keys: dict[str, Any] = {"name": name}
                for version in sorted(entries, key=release_of):
                    where = ("engines", name, version)
                    keys |= entries[version] | {"version": version}
                    if "timing" in entries[version]:
                        keys["timing_version"] = version
                    self.versions.setdefault(name, []).append(Engine.model_validate(keys))
        except ValidationError as error:
            problem = error.errors()[0]
            key = "/".join(map(str, where + problem["loc"]))
            raise InputError(f"{source}: {key}: {problem['msg'].lower()}; see docs/calibration.md") from None
        self.factors = tuple({factors.when: factors for factors in file.factors}.values())
        """Of two for the same traits, the later holds."""
        self._timings: dict[tuple[Any, ...], Timing] = {}
        self.accuracy = file.accuracy
        self._accuracies = {
            name: each.model_copy(update={"own": file.accuracy.own})
            for name, each in file.accuracy_by_engine.items()
        }

    def accuracy_of(self, engine: Engine) -> Accuracy:
        return self._accuracies.get(engine.name, self.accuracy)

    def overlaid(self, content: Any, source: str) -> "EngineProfile":
        if not isinstance(content, Mapping) or content.get("schema_version") not in (1, SCHEMA_VERSION):
            raise InputError(f"{source} is not an engine profile with schema_version 1 or {SCHEMA_VERSION}")
        own = EngineProfile(current_engine_profile(content), source)
        if unknown := [name for name in own.versions if name not in self.versions]:
            raise InputError(f"{source}: engines/{unknown[0]} is not one of {', '.join(self.versions)}")
        factors = [*self.content.get("factors", ()), *own.content.get("factors", ())]
        return EngineProfile(_merge(self.content, own.content) | {"factors": factors}, source, own)

    def bears_on(self, engine: Engine, traits: Set[str]) -> bool:
        """Return whether the profile that was laid on top says anything of such a deployment."""
        top = self._top or self
        return engine.name in top.versions or any(factors.holds(traits) for factors in top.factors)

    @cached_property
    def calibrated_families(self) -> set[str]:
        """The traits of the families of devices whose kernels the profile on top has factors for."""
        factors = self._top.factors if self._top else ()
        return {trait for each in factors for trait in each.when if trait.startswith("family=")}

    def engine(self, name: str | None, version: str | None) -> Engine:
        """Return the entry that a version belongs to. None is the usual engine, or the newest version."""
        entries = self.versions[name or default_engines(frozenset())[0]]
        if version is None or version.lower() in NEWEST:
            return entries[-1]
        if "." in version and engine_folders()[entries[0].name].numbers_builds:
            return entries[-1]
        return [entry for entry in entries if release_of(entry.version) <= release_of(version)][-1]

    def timing(self, engine: Engine, traits: Set[str]) -> Timing:
        """Return the version's timing, times all the factors whose traits hold."""
        chosen = [
            index for index, each in enumerate(self.factors) if engine.timing_version and each.holds(traits)
        ]
        is_piecewise = any(each.holds(traits) for each in engine.decodes_piecewise)
        key = engine.name, engine.version, is_piecewise, *chosen
        if key not in self._timings:
            timing = self._timing_under(engine, [self.factors[index] for index in chosen])
            self._timings[key] = (
                timing if is_piecewise else timing.model_copy(update={"piecewise_decode_us": 0})
            )
        return self._timings[key]

    def _timing_under(self, engine: Engine, factors: Sequence[Factors]) -> Timing:
        """A term that the profile on top states outright takes no factor from the profiles beneath it."""
        timing, top = engine.timing.times(factors), self._top or self
        entry = top.content.get("engines", {}).get(engine.name, {}).get(engine.timing_version, {})
        if not (stated := flatten(entry.get("timing", {}))):
            return timing
        own = engine.timing.times([each for each in factors if each in top.factors]).by_path
        return Timing.unchecked(timing.by_path | {path: own[path] for path in stated})


@lru_cache(maxsize=256)
def default_engines(traits: frozenset[str]) -> tuple[str, ...]:
    """Return the engines that are a default for these traits, with the most specific one first."""
    rules = [
        (Condition.model_construct(**rule), name)
        for name, folder in engine_folders().items()
        for rule in folder.default_for
    ]
    rules.sort(key=lambda rule: -len(rule[0].when))
    return tuple(name for condition, name in rules if condition.holds(traits))


@cache
def unfitted_profile() -> EngineProfile:
    engines = {name: folder.versions for name, folder in engine_folders().items()}
    return EngineProfile({"schema_version": SCHEMA_VERSION, "engines": engines}, "profile.yaml")


def load_engine_profile(path: str | None = None) -> EngineProfile:
    """Return the shipped profile, under the user's if there is one."""
    return _shipped() if path is None else Catalog.current.load("engine_profile", [path], _users, path)


@cache
def _shipped() -> EngineProfile:
    """An engine with kernels of its own has a fit of its own, and takes no factor of the others'."""
    paths = {name: folder.path / OWN_FIT for name, folder in engine_folders().items()}
    own_fits = {name: load_shipped(path) for name, path in paths.items() if path.exists()}
    content, apart = load_shipped(FIT), [f"engine={name}" for name in own_fits]
    factors = [each | {"unless": [*each.get("unless", ()), *apart]} for each in content["factors"]]
    for fit in own_fits.values():
        content, factors = _merge(content, fit), factors + fit["factors"]
    return unfitted_profile().overlaid(content | {"factors": factors}, FIT.name)


def _users(path: str) -> EngineProfile:
    return _shipped().overlaid(load_yaml(path), path)


def _merge(base: Any, over: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(over, Mapping)):
        return over
    return {**base, **{key: _merge(base.get(key), value) for key, value in over.items()}}
