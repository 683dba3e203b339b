"""What a prediction rests on, and how far off such predictions have been."""

import math
from collections.abc import Mapping

from tensor_cast.cost.lookup import Basis
from tensor_cast.results.figures import Figure, FigureGroup
from tensor_cast.uncertainty.accuracy import Range


class Evidence(FigureGroup, prefix="basis"):
    as_run: Figure[str] = Figure(
        "What tcast wrote in the keys that repeat a field, so that `sweep` can tell your edits from them."
    )
    kind: Figure[str] = Figure(
        "Whether kernels were `measured` on this device, come from a `relative`, or from the `datasheet` "
        "alone."
    )
    detail: Figure[str] = Figure("Where the kernel times come from, in words.")
    made_up_device: Figure[bool] = Figure("Whether the device is made up.")
    kernel_error_pct: Figure[float] = Figure("The median error of such kernels.")
    ttft_error_pct: Figure[float] = Figure("The median error of TTFT for this kind of question.")
    tpot_error_pct: Figure[float] = Figure("The median error of TPOT for this kind of question.")
    throughput_error_pct: Figure[float] = Figure("The median error of throughput for this kind of question.")
    e2e_error_pct: Figure[float] = Figure("The median error of a diffusion pipeline's time.")
    step_error_pct: Figure[float] = Figure("The median error of a training step's time.")
    memory_error_pct: Figure[float] = Figure("The median error of allocated memory in training.")
    reserved_error_pct: Figure[float] = Figure("The median error of reserved memory in training.")
    not_validated: Figure[str] = Figure(
        "Why no published run resembles the question. Its errors and ranges are then blank."
    )
    calibrated_runs: Figure[int] = Figure(
        "The number of your own runs that the errors come from, under an `engine_profile`."
    )

    @classmethod
    def of_kernels(cls, basis: Basis) -> "Evidence":
        return cls(kind=basis.kind, detail=basis.detail, kernel_error_pct=basis.median_error_pct)

    @classmethod
    def of_errors(cls, ranges: Mapping[str, Range | None]) -> "Evidence":
        """`ranges` are by the name of a measure, such as ttft."""
        errors = {
            f"{name}_error_pct": each and round(100 * math.expm1(each.median), 1)
            for name, each in ranges.items()
        }
        return cls(**errors)  # type: ignore[arg-type]
