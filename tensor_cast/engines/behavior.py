"""What one version of an engine does: the keys under `versions` in its `profile.yaml`.

An entry is named for its first version, and keeps whatever it does not restate from the entry before. One
with `timing` has parameters of its own. Those in `profile.yaml` are only where `tcast calibrate` starts, and
its results in `engines_fitted.yaml` replace them; a parameter that starts at 0 stays there. `when` and
`unless` list the traits of `traits.py`.
"""

from collections.abc import Set
from typing import Annotated, Any, Literal

from pydantic import Field

from tensor_cast.device import DeviceProfile
from tensor_cast.engines.timing import Timing
from tensor_cast.formats import GIB
from tensor_cast.spec.conditions import Amount, Condition, ProfilePart
from tensor_cast.spec.fields import MAX_COUNT, Count, Share


class Refusal(Condition):
    what: str
    """These words follow the engine's name and "cannot"."""
    is_certain: bool = True
    """If not, such a deployment is never chosen, but one that is asked for is simulated with a warning."""


class EngineDefaults(Condition):
    """Defaults for devices with at least `from_gib`. Each is taken from the first entry that applies."""

    from_gib: Amount = 0
    except_on: tuple[str, ...] = ()
    """The beginnings of the names of devices that it is not for, or of the profiles that those extend."""
    max_num_batched_tokens: Count | None = None
    max_num_seqs: Count | None = None
    memory_fraction: Share | None = None
    max_cudagraph_capture_size: Count | None = None
    """For steps that only decode, this takes the place of the engine's own size."""
    max_prefill_graph_tokens: Count | None = None
    """For steps with prompts, this takes the place of the engine's `max_cudagraph_capture_size`."""


class FractionFactor(Condition):
    factor: Share
    even_if_given: bool = False


class ExpertTile(Condition):
    tile: tuple[Count, Count]
    """An expert's two widths are padded to multiples of these."""


class MostVectorRows(Condition):
    dense: Count
    experts: Count
    per_read: Count
    per_expert_read: Count = 1
    scores: Count | None = None


class Reserve(ProfilePart):
    """MiB that an engine keeps outside a static fraction that it chooses itself."""

    fixed: Amount
    per_token: Amount
    """This is kept for each token of a step's budget, over all attention ranks, but for a decode pool."""
    per_device: Amount
    per_graph_row: Amount
    per_graph_row_and_rank: Amount
    """This is added under attention DP."""
    least_from_60_gib: Amount


class Engine(ProfilePart):
    """One version of one engine. The defaults describe plain PyTorch."""

    name: str
    version: str
    """The oldest version that behaves like this one."""
    timing_version: str | None = None
    """The version whose timing this one uses, or None where nothing is fitted."""

    older_version_in_use: str | None = None
    """A version that is still widely run, against which a result that assumes the newest is checked."""

    has_aiter: bool = True
    """It can run AITER's kernels, by whose timings AMD's devices are priced."""

    enable_mixed_batch: bool = False
    """Whether decodes share a step with prompts, or wait for them."""
    enable_chunked_prefill: bool = False
    """Whether a prompt may be split over several steps."""
    preempts: bool = False
    """It admits on the prompt's size and evicts when blocks run out.

    Others reserve a request's final size.
    """
    reserved_output_tokens: Annotated[int, Field(ge=0, le=MAX_COUNT)] = 0
    """One that pre-empts may still leave room for so much of each running request's remaining output."""
    reserve_ratio: Share = 1
    """The share of that room that it starts from, where outputs may end early."""
    preempts_shortest_output: bool = False
    """It pre-empts the request that has generated least, and not the newest."""
    lookahead_steps: Annotated[int, Field(ge=0, le=64)] = 0
    """Steps that it schedules before the one in progress ends: 1 with asynchronous scheduling."""
    max_num_seqs_per_stage: bool = False
    """Each micro-batch of a pipeline may have `max_num_seqs` requests."""
    disaggregates: bool = True
    """Whether it can run separate prefill and decode pools."""
    block_size: Count = 1
    """The tokens in a block of the KV cache."""
    limits: tuple[EngineDefaults, ...] = ()
    """Its default token budget, `max_num_seqs`, memory fraction and CUDA graph sizes, by device."""
    refuses: tuple[Refusal, ...] = ()
    """What it would not start, with the traits of each case."""
    cp_repeats_decodes: bool = False
    """Every rank that shares prompts runs all the decodes. In other engines they deal them out."""
    lacks: tuple[Refusal, ...] = ()
    """What it has no setting for. That is simulated with a warning, and never planned."""
    divides_budget_among_ranks: bool = False
    """Whether attention ranks share the token budget, and do not each have all of it."""
    max_loras: Count = MAX_COUNT
    """Its default number of LoRA slots."""
    lora_ranks: tuple[Count, ...] = ()
    """It rounds a LoRA rank up to one of these."""
    offload_keeps_copies: bool = False
    """Each tier also holds what the one above it does, since blocks are written through as they are made."""
    offloads_latent_once: bool = False
    """The tensor-parallel ranks of a host share one copy of a latent cache."""

    memory_fraction: Share = 1
    """Its default memory fraction, where no entry of `limits` has one."""
    fraction_of: Literal["total", "static", "free"] = "total"
    """It bounds everything, or all but activations, or the cache's share of what the rest leaves."""
    reserve_mib: Reserve | None = None
    """This sets the fraction where the user gives none."""
    fraction_factors: tuple[FractionFactor, ...] = ()
    """Factors on the memory fraction, each for the traits that it names."""
    runtime_gib: Amount = 0
    """The memory of the CUDA context and of other fixed buffers."""
    unified_host_gib: Amount = 0
    """What its processes take on the host as it starts, which counts where the device shares that memory."""
    collectives_gib: Amount = 0
    """The memory of the buffers for collectives."""
    collectives_gib_on: dict[str, Amount] = Field(default={})
    """The first of these whose trait holds takes the place of `collectives_gib`."""
    collectives_gib_per_rank: Amount = 0
    """What each of up to eight ranks adds to those buffers."""
    cuda_graphs_gib: Amount = 0
    """The fixed part of the memory of CUDA graphs."""
    cuda_graph_mib_per_layer: Amount = 0
    """What each layer adds to the memory of CUDA graphs."""
    expert_buffer_bytes_per_value: Amount = 0
    """It keeps this much for each hidden value that a step can route to an expert."""
    unbuffered_experts: dict[str, tuple[str, ...]] = Field(default={})
    """For a trait, the formats of experts whose kernels need no such buffers."""
    keeps_fp32_scales: tuple[Condition, ...] = ()
    """Where one of these holds, it loads the scales of MXFP4 experts in fp32, and keeps that copy too."""
    mxfp4_tiles: tuple[ExpertTile, ...] = ()
    """Its MXFP4 kernels pad each expert, as the first of these that holds says."""
    vision_profile_gib: Amount = 0
    """The least activation memory that it profiles for a model with a vision tower."""
    state_slots_per_request: Annotated[int, Field(ge=0, le=64)] = 0
    """The slots that a request takes in a separate pool of recurrent state, or 0 without such a pool."""
    state_pool_ratio: Amount = 0
    """The state pool's size over the KV pool's. Without a ratio, it has `state_slots` or `max_num_seqs`."""
    state_slots: Annotated[int, Field(ge=0, le=MAX_COUNT)] = 0
    """The slots of the pool of recurrent state, where it has no `state_pool_ratio`."""
    needs_max_model_len: bool = True
    """It starts only if one request of that length fits. Others lower the limit."""
    sampler_bytes_per_logit: Amount = 0
    """The sampler's working memory for each logit."""
    headroom_gib: Amount = 0
    """The margin of memory that it keeps free."""
    headroom_gib_by_vendor: dict[str, Amount] = Field(default={})
    """That margin on a vendor's devices, where it differs."""
    headroom_per_activation: Amount = 0
    """The least such margin, as a share of the activations."""
    logs_windows_as_full: bool = False
    """Whether the KV capacity that it logs counts sliding-window layers as full attention."""
    logs_steps_ahead: bool = True
    """Whether that capacity lets a window hold the tokens of the steps that are scheduled ahead too."""
    has_one_block_size: bool = False
    """Whether all kinds of layer take blocks of the same bytes, which pads compressed attention."""
    fp8_cache_with: tuple[str, ...] = ()
    """Formats of `weights` whose checkpoints for this engine also quantise the KV cache."""

    n_ubatch: Count | None = None
    """Its default for the most tokens of one pass, where it splits a step into several."""
    flash_attention: bool = True
    """Whether attention is one fused kernel by default."""
    vector_rows: tuple[MostVectorRows, ...] = ()
    """The first of these that holds says up to how many tokens ggml multiplies by each as a vector."""
    shares_default_slots: bool = False
    """Whether its slots share one KV cache, if their number is not given."""

    max_cudagraph_capture_size: Annotated[int, Field(ge=0, le=2**20)] = 0
    """Steps up to this size replay a CUDA graph, padded to a captured size."""
    graphs_prompts: bool = False
    """Whether steps with prompts replay CUDA graphs too."""
    decodes_piecewise: tuple[Condition, ...] = ()
    """Where one of these holds, decodes have no full graph, and take the timing's `piecewise_decode_us`."""
    pays_torch_dispatch: bool = False
    """Whether the host dispatches every operator, as in eager PyTorch."""
    timing: Timing = Timing()

    def __hash__(self) -> int:
        return hash((self.name, self.version))

    @property
    def traits(self) -> frozenset[str]:
        """Stored profiles call the version of the timing an era."""
        return frozenset([f"engine={self.name}", f"era={self.timing_version}"])

    def limits_on(self, device: DeviceProfile, traits: Set[str]) -> EngineDefaults:
        chosen: dict[str, Any] = {}
        for limits in self.limits:
            is_large_enough = device.memory.capacity_bytes >= limits.from_gib * GIB
            is_excepted = any(name.startswith(limits.except_on) for name in device.lineage)
            if is_large_enough and not is_excepted and limits.holds(traits):
                chosen = {name: value for name, value in limits if value is not None} | chosen
        return EngineDefaults.model_construct(**chosen)

    def mxfp4_tile_on(self, device: DeviceProfile) -> tuple[int, int]:
        traits = {f"vendor={device.vendor.lower()}", f"architecture={device.architecture}"}
        return next((each.tile for each in self.mxfp4_tiles if each.holds(traits)), (1, 1))

    def refusal(self, traits: Set[str], is_certain: bool = True) -> str | None:
        rules = (rule for rule in self.refuses if rule.is_certain == is_certain and rule.holds(traits))
        return next(
            (f"{self.name} {'cannot' if is_certain else 'may refuse to'} {rule.what}" for rule in rules), None
        )

    def doubt(self, traits: Set[str]) -> str | None:
        lacking = ", or to ".join(rule.what for rule in self.lacks if rule.holds(traits))
        return self.refusal(traits, is_certain=False) or (
            f"{self.name} has no setting to {lacking}" if lacking else None
        )
