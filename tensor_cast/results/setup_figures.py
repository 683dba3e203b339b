"""The settings as they ran, whether they were given or chosen."""

from tensor_cast.passes.mesh import Mesh
from tensor_cast.results.figures import Figure, FigureGroup
from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.spec.parallel import Degrees


class ModelSize(FigureGroup, prefix="parameters"):
    total: Figure[int] = Figure("The model's parameters, with tied weights once and without draft layers.")
    active: Figure[int] = Figure("The parameters that one token uses.")
    trained: Figure[int] = Figure("The parameters that are trained, adapters included.")


class Layout(FigureGroup, prefix="layout"):
    tp: Figure[int] = Figure("The tensor-parallel size.", echoes="tp")
    pp: Figure[int] = Figure("The pipeline-parallel size.", echoes="pp")
    attention_dp: Figure[int] = Figure("The number of data-parallel attention ranks.", echoes="attention_dp")
    ep: Figure[int] = Figure("The expert-parallel size.", echoes="ep")
    replicas: Figure[int] = Figure("The number of whole copies of the model.", echoes="replicas")
    ulysses: Figure[int] = Figure(
        "The number of devices that share a sequence by all-to-all.", echoes="ulysses"
    )
    ring: Figure[int] = Figure(
        "The number of devices that share a sequence by ring attention.", echoes="ring"
    )
    cfg: Figure[int] = Figure("The number of devices over which the guidance passes are split.")
    virtual_stages: Figure[int] = Figure(
        "The stages on each pipeline rank in training.", echoes="virtual_stages"
    )
    cp: Figure[int] = Figure("The context-parallel size in training.", echoes="cp")
    dp: Figure[int] = Figure("The data-parallel size in training.", echoes="dp")
    idle_devices: Figure[int] = Figure(
        "The devices that training leaves idle, since using them would be slower."
    )
    micro_batch: Figure[int] = Figure(
        "The sequences in one pass of one data-parallel rank.", echoes="micro_batch"
    )
    micro_batches: Figure[int] = Figure("The passes of one data-parallel rank in an optimiser step.")
    global_batch: Figure[int] = Figure("The sequences in an optimiser step.", echoes="global_batch")
    sharding: Figure[str] = Figure("The ZeRO stage.", echoes="sharding")
    recompute: Figure[str] = Figure("What the backward pass computes again.", echoes="recompute")

    @classmethod
    def of_serving(cls, mesh: Mesh) -> "Layout":
        return cls(**{name: getattr(mesh, name) for name in Degrees.names()}, replicas=mesh.replicas)


class Formats(FigureGroup, prefix="precision"):
    weights: Figure[str] = Figure("The format of the weights.", echoes="weights")
    kv_dtype: Figure[str] = Figure("The format of the KV cache.", echoes="kv_dtype")


class EngineSettings(FigureGroup, prefix="engine"):
    name: Figure[str] = Figure("The engine.", echoes="engine")
    era: Figure[str] = Figure("The oldest version of the engine that behaves as the one that was simulated.")
    max_num_batched_tokens: Figure[float] = Figure(
        "The token budget of one attention rank's step.",
        label="Token budget",
        unit="tokens",
        echoes="max_num_batched_tokens",
    )
    max_num_seqs: Figure[int] = Figure(
        "The most requests that one attention rank runs at once.", echoes="max_num_seqs"
    )
    memory_fraction: Figure[float] = Figure("The engine's own memory setting.", echoes="memory_fraction")
    max_model_len: Figure[float] = Figure(
        "The longest request that the engine accepts.", echoes="max_model_len"
    )
    n_ubatch: Figure[int] = Figure("The most tokens of one of llama.cpp's passes.", echoes="n_ubatch")
    n_gpu_layers: Figure[int] = Figure(
        "The layers that llama.cpp keeps on the devices, with the head counted as one.", echoes="n_gpu_layers"
    )
    n_cpu_moe: Figure[int] = Figure(
        "The layers whose experts llama.cpp keeps in the host's memory.", echoes="n_cpu_moe"
    )
    max_loras: Figure[int] = Figure("The most LoRA adapters in one step.")
    acceptance_length: Figure[float] = Figure("The mean tokens that a request gains in a step with drafts.")

    @classmethod
    def of(cls, pool: Deployment) -> "EngineSettings":
        placement = pool.ggml.placement if pool.ggml else None
        return cls(
            name=pool.engine.name,
            era=pool.engine.version,
            max_num_batched_tokens=pool.max_num_batched_tokens,
            max_num_seqs=pool.max_num_seqs if pool.max_num_seqs < UNLIMITED else None,
            memory_fraction=None if pool.ggml else pool.memory.fraction,
            n_ubatch=pool.ggml.n_ubatch if pool.ggml else None,
            n_gpu_layers=placement.n_gpu_layers if placement else None,
            n_cpu_moe=placement.n_cpu_moe if placement else None,
            max_model_len=pool.max_model_len,
            max_loras=pool.adapters and pool.adapters.slots,
            acceptance_length=pool.tokens_per_step if pool.steps.speculative_tokens else None,
        )


class PictureRequest(FigureGroup, prefix="request"):
    """What a diffusion pipeline was asked to make."""

    height: Figure[int] = Figure("The height of each image or frame.", echoes="height")
    width: Figure[int] = Figure("The width of each image or frame.", echoes="width")
    frames: Figure[int] = Figure("The frames of each clip.", echoes="frames")
    steps: Figure[int] = Figure("The denoising steps.", echoes="steps")
    batch_size: Figure[int] = Figure("The images or clips in one batch.", label="Batch", echoes="batch_size")
    prompt_len: Figure[int] = Figure("The tokens of each prompt.")
    cfg: Figure[bool] = Figure("Whether classifier-free guidance is used.")
    cached_steps: Figure[int] = Figure("The denoising steps that reuse cached blocks.")
