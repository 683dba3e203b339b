"""The time of single steps, and what bounds it."""

from collections.abc import Iterable, Sequence

from tensor_cast.results.figures import Figure, FigureGroup
from tensor_cast.serving.bottleneck import BOUNDS, Use
from tensor_cast.timeline.inspection import PricedOp


class StepFigures(FigureGroup, prefix="step"):
    prefill_ms: Figure[float] = Figure("The time of the mean step that has prompts.")
    decode_ms: Figure[float] = Figure("The time of the mean step that has only decodes.")
    denoise_ms: Figure[float] = Figure(
        "The time of the mean denoising step, with both guidance passes.", label="Step"
    )
    time_ms: Figure[float] = Figure("The time of the one step that was asked for.", label="Step")
    phase: Figure[str] = Figure("Whether that step is a prefill, a decode or a mixed one.")
    batch_size: Figure[int | str] = Figure("The requests of each group in that step.")
    query_len: Figure[int | str] = Figure("The tokens that each of them adds.")
    context_len: Figure[int | str] = Figure("The tokens that each of them has cached.")
    fits: Figure[bool] = Figure("Whether the KV pool holds a batch that was given to `/v1/steps`.")


class Communication(FigureGroup, prefix="communication"):
    prefill_exposed_ms: Figure[float] = Figure("The communication that the mean step with prompts waits for.")
    prefill_hidden_ms: Figure[float] = Figure(
        "The communication of the mean step with prompts that runs behind compute."
    )
    decode_exposed_ms: Figure[float] = Figure("The communication that the mean decode step waits for.")
    decode_hidden_ms: Figure[float] = Figure(
        "The communication of the mean decode step that runs behind compute."
    )
    denoise_exposed_ms: Figure[float] = Figure("The communication that the mean denoising step waits for.")
    denoise_hidden_ms: Figure[float] = Figure(
        "The communication of the mean denoising step that runs behind compute."
    )


class BoundBy(FigureGroup, prefix="bound"):
    compute_share: Figure[float] = Figure("The share of the devices' busy time that is bound by arithmetic.")
    memory_share: Figure[float] = Figure(
        "The share of the devices' busy time that is bound by memory bandwidth."
    )
    network_share: Figure[float] = Figure(
        "The share of the devices' busy time that is bound by links between devices."
    )
    latency_share: Figure[float] = Figure(
        "The share of the devices' busy time that goes to kernels too small to fill the device."
    )
    draft_share: Figure[float] = Figure("The share of the devices' busy time that goes to drafting tokens.")
    offload_share: Figure[float] = Figure(
        "The share of the devices' busy time that goes to weights and caches in the host's memory."
    )
    host_share: Figure[float] = Figure(
        "The share of the devices' busy time that the engine adds to the model's kernels."
    )


class Utilization(FigureGroup, prefix="utilization"):
    flops: Figure[float] = Figure("The share of the datasheet's matrix rate that busy devices reach.")
    bandwidth: Figure[float] = Figure(
        "The share of the datasheet's memory bandwidth that busy devices reach."
    )


def use_figures(uses: Sequence[tuple[float, Use]]) -> tuple[BoundBy, Utilization]:
    """Return the means over the time for which devices are busy, given each kind of step with its weight."""
    total = sum(weight for weight, _ in uses)

    def mean(figures: Iterable[float]) -> float | None:
        return (
            sum(weight * each for (weight, _), each in zip(uses, figures, strict=True)) / total
            if total
            else None
        )

    shares = [use.shares for _, use in uses]
    return BoundBy(
        **{f"{bound}_share": mean(each[bound] for each in shares) for bound in BOUNDS}
    ), Utilization(
        flops=mean(use.work.at_peak_us / use.time_us for _, use in uses),
        bandwidth=mean(use.work.bytes_moved / use.bytes_per_us / use.time_us for _, use in uses),
    )


class OpFigures(FigureGroup, prefix="op"):
    """With `--ops`, each record is one operator."""

    phase: Figure[str] = Figure("The pass in which the operator runs.")
    stage: Figure[int] = Figure("The pipeline stage on which the operator runs.")
    name: Figure[str] = Figure("The module that runs the operator.")
    kind: Figure[str] = Figure("The operator's type, such as Linear.")
    category: Figure[str] = Figure("The family of kernels that prices the operator.")
    shape: Figure[str] = Figure("The operator's sizes.")
    count: Figure[float] = Figure("The number of times that a step calls the operator.")
    flops: Figure[float] = Figure("The arithmetic of one call on one device.")
    bytes_moved: Figure[float] = Figure("The bytes that one call reads and writes on one device.")
    time_us: Figure[float] = Figure("The time of one call.")
    bound: Figure[str] = Figure("What bounds the time of a call.")
    share: Figure[float] = Figure("The share of the step's time that all its calls take.")
    flops_per_byte: Figure[float] = Figure("The operator's arithmetic intensity.")
    share_of_peak: Figure[float] = Figure(
        "The time that the datasheet's roofline allows, divided by the operator's own."
    )

    @classmethod
    def of(cls, op: PricedOp, step_us: float) -> "OpFigures":
        return cls(
            **{name: value for name, value in op._asdict().items() if name in cls.figures},
            share=op.count * op.time_us / step_us,
            flops_per_byte=op.flops / op.bytes_moved if op.flops and op.bytes_moved else None,
            share_of_peak=op.at_peak_us / op.time_us if op.at_peak_us and op.time_us else None,
        )


class WorkFigures(FigureGroup, prefix="work"):
    flops: Figure[float] = Figure("The arithmetic of one call of a PyTorch module.")
    bytes_moved: Figure[float] = Figure("The bytes that one call of a PyTorch module reads and writes.")
    graphs: Figure[int] = Figure("The number of graphs into which torch.compile cut the module.")
    backward_ms: Figure[float] = Figure("The part of a module's time that its backward pass takes.")
