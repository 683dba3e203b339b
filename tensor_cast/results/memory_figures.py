"""What the memory of the fullest device holds."""

from tensor_cast.formats import GIB
from tensor_cast.graph.ops import LowRank
from tensor_cast.passes.ggml_types import file_bytes
from tensor_cast.results.figures import Figure, FigureGroup
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.offload import kv_tiers
from tensor_cast.serving.deployment.placed import usual_lengths
from tensor_cast.spec.scenario import Scenario


class MemoryFigures(FigureGroup, prefix="memory"):
    total_gib: Figure[float] = Figure("The memory of one device.")
    weights_gib: Figure[float] = Figure("The weights on the fullest device.", label="Weights")
    activations_gib: Figure[float] = Figure(
        "The activations on the fullest device, at their peak.", label="Activations"
    )
    step_cache_gib: Figure[float] = Figure(
        "What a diffusion pipeline keeps of its cached blocks.", label="Step cache"
    )
    runtime_gib: Figure[float] = Figure(
        "The CUDA context, buffers, CUDA graphs and the engine's or the allocator's margin.", label="Runtime"
    )
    reserved_gib: Figure[float] = Figure("What `reserved_memory_gb` keeps for other uses.", label="Reserved")
    state_pool_gib: Figure[float] = Figure(
        "What SGLang sets aside for recurrent state, apart from the KV pool.", label="State pool"
    )
    kv_pool_gib: Figure[float] = Figure("The KV pool of the fullest device.", label="KV pool")
    shortfall_gib: Figure[float] = Figure("By how much the fullest device is too small.", label="Short by")
    kv_per_request_gib: Figure[float] = Figure(
        "The KV cache and recurrent state of one request of the mean length, on that device."
    )
    kv_capacity_tokens: Figure[int] = Figure(
        "The tokens that a replica's KV pool holds, as the engine logs them."
    )
    kv_offload_tokens: Figure[float] = Figure("The tokens that the host's memory adds to a replica's cache.")
    kv_disk_tokens: Figure[float] = Figure("The tokens that storage adds to a replica's cache.")
    adapters_gib: Figure[float] = Figure("The part of the weights that is slots for LoRA adapters.")
    max_concurrency: Figure[int] = Figure(
        "The requests that the memory of the whole deployment holds at once.",
        label="Memory holds",
        unit="requests",
    )
    peak_gib: Figure[float] = Figure(
        "The most that training allocates, as `torch.cuda.max_memory_allocated` gives it."
    )
    reserved_peak_gib: Figure[float] = Figure(
        "The most that PyTorch reserves in training, with expandable segments.", label="Reserved"
    )
    gradients_gib: Figure[float] = Figure("The gradients at the peak of a training step.")
    optimizer_gib: Figure[float] = Figure("The optimiser's state at the peak of a training step.")
    logits_gib: Figure[float] = Figure("The logits and the loss at the peak of a training step.")
    host_gib: Figure[float] = Figure(
        "What offloaded weights and their caches, or an offloaded optimiser, take of each host's memory."
    )
    file_gib: Figure[float] = Figure("The size of the tensors in the model's GGUF file.")
    longest_context: Figure[int] = Figure(
        "The longest request that the memory has room for, up to the model's own context. For llama.cpp it "
        "is the context of each KV cache, with the same slots and the same layers on the host.",
        unit="tokens",
    )

    @classmethod
    def of_pool(cls, scenario: Scenario, pool: Deployment) -> "MemoryFigures":
        memory, (input_len, output_len) = pool.memory, usual_lengths(scenario, pool)
        request_len = int(pool.prompt_len(input_len)) + (output_len if pool.generates else 0)
        added_tokens = (tier.capacity_tokens * pool.layout.attention_dp for tier in kv_tiers(scenario, pool))
        adapters_bytes = sum(count * op.weights[0].bytes for op, count in memory.stage.graph.ops(LowRank))
        return cls(
            total_gib=memory.total_bytes / GIB,
            weights_gib=memory.weights_bytes / GIB,
            activations_gib=memory.activations_bytes / GIB,
            runtime_gib=memory.runtime_bytes / GIB,
            reserved_gib=memory.reserved_bytes / GIB,
            kv_pool_gib=memory.kv_pool_bytes / GIB,
            state_pool_gib=memory.state_pool_bytes / GIB,
            shortfall_gib=max(0.0, pool.shortfall_bytes) / GIB,
            kv_per_request_gib=memory.request_bytes(request_len) / GIB,
            kv_capacity_tokens=pool.kv_capacity_tokens,
            kv_offload_tokens=next(added_tokens, None),
            kv_disk_tokens=next(added_tokens, None),
            host_gib=memory.host_bytes / GIB or None,
            file_gib=file_bytes(pool.model, pool.replica.weights) / GIB if pool.ggml else None,
            longest_context=pool.longest_context,
            adapters_gib=adapters_bytes / GIB if pool.adapters else None,
        )


class TextEncoder(FigureGroup, prefix="text_encoder"):
    time_s: Figure[float] = Figure("The time of the text encoders for one batch.")
    weights_gib: Figure[float] = Figure("The weights of the text encoders.")
    activations_gib: Figure[float] = Figure("The peak activations of the text encoders.")


class Denoiser(FigureGroup, prefix="denoiser"):
    time_s: Figure[float] = Figure("The time of the denoiser for one batch.")
    weights_gib: Figure[float] = Figure("The weights of the denoiser.")
    activations_gib: Figure[float] = Figure("The peak activations of the denoiser.")


class Vae(FigureGroup, prefix="vae"):
    time_s: Figure[float] = Figure("The time of the VAE for one batch.")
    weights_gib: Figure[float] = Figure("The weights of the VAE.")
    activations_gib: Figure[float] = Figure("The peak activations of the VAE.")


class OutputStage(FigureGroup, prefix="output"):
    time_s: Figure[float] = Figure("The time in which the host converts a batch to pictures.")
