"""Regenerate every shipped kernel calibration: python benchmarks/recalibrate_kernels.py"""

from dataclasses import replace

import reference_kernels
import yaml
from kernel_accuracy import architecture_left_out, from_relative, summary
from pooling import pool

from tensor_cast.calibration.fitting import fit_series
from tensor_cast.calibration.kernel_fit import (
    Fitted,
    calibrate,
    calibration_of,
    prior_of,
    shortfall,
    with_calibration,
)
from tensor_cast.calibration.measurements import KernelSeries
from tensor_cast.device.fits import Calibration
from tensor_cast.device.registry import FITS, POOLED_FILE, load_device, pooled
from tensor_cast.files import write_atomically

HEADER = (
    "# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.\n"
)
RELATIVES = ("A100", "ARC_B60", "B200", "H100", "L40S", "MI300X", "MI355X", "RTX_PRO_6000")
"""The best measured device of each architecture."""
FEWEST_THIN_ROWS = 8


def write_pooled(calibration: Calibration, median_error_pct: dict[str, float]) -> None:
    relatives = {load_device(name).architecture: name for name in RELATIVES}
    head = yaml.safe_dump({"relatives": relatives, "median_error_pct": median_error_pct}, sort_keys=True)
    write_atomically(POOLED_FILE, with_calibration(HEADER + head, calibration))
    pooled.cache_clear()


def calibrate_device(name: str, everyones: list[KernelSeries]) -> Calibration:
    """A series too thin to be scored is kept only where the device has no better one of that kernel.

    It may miss a whole regime, so other devices of its architecture lend their thin GEMM series.
    """
    series, architecture = (
        [one for one in everyones if one.device.name == name],
        load_device(name).architecture,
    )
    kin = [one for one in everyones if one.device.name != name and reference_kernels.is_typical(one)]
    kin = [one for one in kin if shortfall(one) and load_device(one.device.name).architecture == architecture]
    fitted = [calibrate(one) for one in series if not shortfall(one) and not reference_kernels.is_thin(one)]
    for one in sorted(series, key=len, reverse=True):
        known = {f.series.wanted[:2] for f in fitted if reference_kernels.is_typical(f.series)}
        is_new = all(f.series is not one for f in fitted)
        if is_new and len(one) >= FEWEST_THIN_ROWS and one.wanted[:2] not in known:
            lent = [
                other for other in kin if other.wanted[:2] == one.wanted[:2] and one.family.name == "gemm"
            ]
            fitted.append(Fitted(one, fit_series([one, *lent], prior_of(one), is_thin=True), one.latency_us))
    marked = [f._replace(fit=replace(f.fit, typical=reference_kernels.is_typical(f.series))) for f in fitted]
    return calibration_of(marked, Calibration())


def main() -> None:
    series, more = reference_kernels.load(), reference_kernels.load("more_kernels")
    dispatches = [one for one in more if one.family.name == "expert_dispatch"]
    shared = pool(
        reference_kernels.poolable(series + dispatches), list(filter(reference_kernels.is_typical, more))
    )
    write_pooled(shared, {})  # every device's fit starts from these

    calibrations = {}
    for name in sorted({one.device.name for one in series + more}):
        calibrations[name] = calibrate_device(name, series + more)
        if calibrations[name]:
            write_atomically(FITS / f"{name}.yaml", with_calibration(HEADER, calibrations[name]))
        print(f"{name}: {sum(len(fits) for _, fits in calibrations[name])} series", flush=True)

    sound = reference_kernels.sound(series)
    scores = {"relative": from_relative(sound, calibrations), "datasheet": architecture_left_out(sound)}
    errors = {basis: summary(scored)["median_error_pct"] for basis, scored in scores.items()}
    write_pooled(shared, errors)
    print(errors)


if __name__ == "__main__":
    main()
