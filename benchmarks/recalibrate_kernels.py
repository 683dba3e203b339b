"""Regenerate every shipped kernel calibration: python benchmarks/recalibrate_kernels.py"""

from dataclasses import replace

import reference_kernels
import yaml
from kernel_accuracy import architecture_left_out, from_relative, summary
from pooling import pool

from tensor_cast.calibration.kernels import calibrate, calibration_of, shortfall, with_calibration
from tensor_cast.calibration.measurements import Series
from tensor_cast.device.fits import Calibration
from tensor_cast.device.registry import POOLED_FILE, find_device, load_device, pooled
from tensor_cast.files import write_atomically

HEADER = (
    "# Written by benchmarks/recalibrate_kernels.py, from the timings that the measured devices credit.\n"
)


def write_pooled(calibration: Calibration, devices: list[str], median_error_pct: dict[str, float]) -> None:
    relatives = {load_device(name).architecture: name for name in sorted(devices, reverse=True)}
    head = yaml.safe_dump({"relatives": relatives, "median_error_pct": median_error_pct}, sort_keys=True)
    write_atomically(POOLED_FILE, with_calibration(HEADER + head, calibration))
    pooled.cache_clear()


def calibrate_device(series: list[Series]) -> Calibration:
    fitted = [calibrate(one) for one in series if not shortfall(one)]
    marked = [f._replace(fit=replace(f.fit, typical=reference_kernels.is_typical(f.series))) for f in fitted]
    return calibration_of(marked, Calibration())


def main() -> None:
    series = reference_kernels.load()
    devices = sorted({one.device.name for one in series})
    shared = pool(reference_kernels.poolable(series))
    write_pooled(shared, devices, {})  # every device's fit starts from these

    calibrations = {}
    for name in devices:
        calibrations[name] = calibrate_device([one for one in series if one.device.name == name])
        path = find_device(name)
        write_atomically(path, with_calibration(path.read_text(), calibrations[name]))
        print(f"{name}: {sum(len(fits) for _, fits in calibrations[name])} series", flush=True)

    sound = reference_kernels.sound(series)
    scores = {"relative": from_relative(sound, calibrations), "datasheet": architecture_left_out(sound)}
    errors = {basis: summary(scored)["median_error_pct"] for basis, scored in scores.items()}
    write_pooled(shared, devices, errors)
    print(errors)


if __name__ == "__main__":
    main()
