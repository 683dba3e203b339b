"""How a field is declared. Flags, columns, the API's schema and the reference are all made from this."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, Literal, TypedDict, TypeVar, Unpack, cast, get_args, get_origin

from pydantic import Field

from tensor_cast.errors import InputError

MAX_COUNT = 10**9
POOLS = ("prefill", "decode")
REQUIRED: Any = ...

Count = Annotated[int, Field(gt=0, le=MAX_COUNT)]
Few = Annotated[int, Field(gt=0, le=256)]
Positive = Annotated[float, Field(gt=0)]
Share = Annotated[float, Field(gt=0, le=1)]
Name = Annotated[str, Field(min_length=1)]

_T = TypeVar("_T")


class Topic(StrEnum):
    """A heading of the help, of the page and of the reference. Records have their fields in this order."""

    COMMAND = "this command"
    HARDWARE = "model and hardware"
    HUB = "hub"
    LAYOUT = "layout"
    SPLITS = "further splits"
    PRECISION = "precision"
    ENGINE = "engine"
    LLAMA_CPP = "llama.cpp"
    LOAD = "load"
    SESSIONS = "workloads and sessions"
    OFFLOAD = "KV offload"
    LORA = "LoRA"
    SPECULATION = "speculative decoding"
    POOLS = "disaggregated pools"
    PICTURES = "pictures and batches"
    DIFFUSION = "diffusion"
    TRAINING = "training"
    TRAINING_LAYOUT = "training layout"
    OPTIMIZER = "formats and optimiser"
    FRAMEWORK = "framework"
    LIMITS = "latency limits"
    TRACE = "trace"
    DETAIL = "detail"
    SERVER = "server"
    WORKERS = "workers"
    OUTPUT = "output"


class Traits(TypedDict, total=False):
    """The keywords of `declare`, which `FieldSpec` describes."""

    label: str
    is_common: bool
    metavar: str
    flag: str
    is_positional: bool
    is_file: bool
    is_output: bool
    is_repeated: bool
    per_pool: bool
    pools: tuple[str, ...]
    needs_generation: bool
    is_plan_choice: bool
    is_length: bool
    sizes_the_run: bool
    holds_at_any_load: bool
    reuses_kv: bool
    follows_decode_pool: bool
    is_framework_trait: bool
    std_of: str
    parse: Callable[[str, Any], Any]


@dataclass(eq=False)
class FieldSpec:
    default: Any
    topic: Topic
    description: str
    label: str = ""
    """What a form calls it, if its name would not do."""
    is_common: bool = False
    """Most people need it, so the short help shows it."""
    metavar: str = ""
    flag: str = ""
    """How the command line spells it, if not as its name."""
    is_positional: bool = False
    is_file: bool = False
    """It may name a file that is read, which no output may then replace."""
    is_output: bool = False
    """It names a file that is written, so the HTTP API does not take it."""
    is_repeated: bool = False
    """Its flag is given once for each value of its list, and not once before them all."""
    per_pool: bool = False
    """Each of two disaggregated pools may have its own, as in `prefill_tp`."""
    pools: tuple[str, ...] = POOLS
    """Those of two disaggregated pools to which it applies."""
    needs_generation: bool = False
    """A model that does not generate refuses it."""
    is_plan_choice: bool = False
    """`plan` takes several values of it, and tries each."""
    is_length: bool = False
    """Giving it asks for something even at its default, which no other field does."""
    sizes_the_run: bool = False
    """It says how long or how large one run is, and so does not carry over to another load."""
    holds_at_any_load: bool = False
    """It suits any lengths and any rate, so an exported profile that chooses those still takes it."""
    reuses_kv: bool = False
    """It lets requests reuse a KV cache, so a model with an encoder refuses it."""
    follows_decode_pool: bool = False
    """Where the launch commands of two pools differ in it, that of the decode pool holds."""
    is_framework_trait: bool = False
    """The rules of a training framework's profile may depend on it."""
    std_of: str = ""
    """The field whose standard deviation it is."""
    parse: Callable[[str, Any], Any] | None = None
    """Takes its name and a value as people write it, and returns the value to validate."""

    if_left_out: str = ""
    """What a command does in place of using the default."""
    name: str = ""
    annotation: Any = None
    """The type of its value or, if it `is_list`, of each."""
    is_list: bool = False
    kind: type = str
    choices: tuple[str, ...] = ()

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.annotation = name, owner.__annotations__[name]
        if get_origin(self.annotation) is Sequence:
            self.is_list, [self.annotation] = True, get_args(self.annotation)
        leaves = list(_leaves(self.annotation))
        self.choices = tuple(leaf for leaf in leaves if isinstance(leaf, str))
        self.kind = str if self.choices else leaves[0]
        self.flag = self.flag or f"--{name.replace('_', '-')}"
        DECLARED[name].append(self)

    @property
    def help(self) -> str:
        """Its description, its choices and its default."""
        sentences = [self.description]
        if self.choices:
            sentences.append(f"One of {', '.join(self.choices)}.")
        default = self.default[0] if self.is_list and self.default not in ((), REQUIRED) else self.default
        if self.if_left_out:
            sentences.append(f"Default: {self.if_left_out}.")
        elif default is True:
            sentences.append("Default: on.")
        elif isinstance(default, str) and default:
            sentences.append(f"Default: {default}.")
        elif type(default) in (int, float):
            sentences.append(f"Default: {default:g}.")
        return " ".join(sentences)


DECLARED: dict[str, list[FieldSpec]] = defaultdict(list)
"""Every declaration that has been imported, by name. Kinds of question may each have their own."""


def declare(default: _T, topic: Topic, description: str, **traits: Unpack[Traits]) -> _T:
    """Declare a field of a section. The description is one or more whole sentences that can be read alone."""
    return cast(_T, FieldSpec(default, topic, description, **traits))


class FieldSection:
    """Some fields that belong together. A kind of question inherits from the sections that apply to it.

    Code that is annotated with a section can use only its fields, although it is given a whole scenario.
    """

    __slots__ = ()

    @classmethod
    @cache
    def specs(cls) -> dict[str, FieldSpec]:
        """Return its fields by topic, and within a topic those of its bases first."""
        declared: dict[str, FieldSpec] = {}
        for base in cls.__bases__:
            if issubclass(base, FieldSection):
                declared |= base.specs()
        declared |= {name: spec for name, spec in vars(cls).items() if isinstance(spec, FieldSpec)}
        topics = list(Topic)
        return dict(sorted(declared.items(), key=lambda item: topics.index(item[1].topic)))

    @classmethod
    @cache
    def names(cls, having: str = "name") -> tuple[str, ...]:
        """Return the names of its fields or, given the name of a trait, of those that have it."""
        return tuple(name for name, spec in cls.specs().items() if getattr(spec, having))

    @classmethod
    @cache
    def defaults(cls) -> dict[str, Any]:
        return {name: spec.default for name, spec in cls.specs().items()}

    @classmethod
    @cache
    def hooks(cls, name: str) -> list[Any]:
        """Return each section's own `normalize` or `problems`."""
        return [getattr(section, name) for section in reversed(cls.__mro__) if name in vars(section)]

    def is_given(self, name: str) -> bool:
        """Most defaults switch something off, so giving one asks for nothing."""
        return bool(getattr(self, name) != self.specs()[name].default)

    def at_most_one_of(self, *names: str) -> Iterator[InputError]:
        """Yield an error if more than one of these fields is given."""
        given = [name for name in names if self.is_given(name)]
        if len(given) > 1:
            yield InputError(f"`{given[1]}` is not allowed with `{given[0]}`; give one of them")

    @staticmethod
    def normalize(fields: dict[str, Any]) -> None:
        """Change given values that imply others. Each section's own is called, so none calls its parents'."""

    def problems(self) -> Iterator[InputError]:
        """Yield what is wrong with valid values in combination. Each section's own is called."""
        yield from ()


def is_zero(value: Any) -> bool:
    """Values are normalised before they are validated, so a flag's zero is still text."""
    return value in (0, "0")


def _leaves(annotation: Any) -> Iterator[Any]:
    origin = get_origin(annotation)
    if origin is Literal:
        yield from get_args(annotation)
    elif origin is Annotated:
        yield from _leaves(get_args(annotation)[0])
    elif origin in (dict, list):
        yield origin
    elif origin is not None:
        for option in get_args(annotation):
            yield from _leaves(option)
    else:
        yield annotation
