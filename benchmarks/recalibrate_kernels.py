"""Regenerate every shipped kernel calibration: python benchmarks/recalibrate_kernels.py"""

from dataclasses import replace

import numpy as np
import reference_kernels
import yaml
from kernel_accuracy import Scored, architecture_left_out, from_relative, summary
from pooling import pool
from sharing import DEVICE_FAMILIES, Family, fit_shared, sharers

from tensor_cast.calibration.kernel_fit import fold_of_groups, prior_of, shortfall, with_calibration
from tensor_cast.calibration.measurements import KernelSeries
from tensor_cast.cost.device_limits import flops_per_byte
from tensor_cast.device.device_families import FITS, POOLED_FILE, DeviceFamily, pooled
from tensor_cast.device.fits import Calibration, Fit
from tensor_cast.device.registry import load_device
from tensor_cast.files import write_atomically

HEADER = (
    "# Written by benchmarks/recalibrate_kernels.py, from the timings that benchmarks/RESULTS.md credits.\n"
)
FEWEST_THIN_ROWS = 8


def write_pooled(calibration: Calibration, median_error_pct: dict[str, float]) -> None:
    families = [
        DeviceFamily(
            name=name,
            members=family.members,
            architecture=None if family.members else name,
            borrowers=family.borrowers,
            flops_per_byte={device: round(flops_per_byte(load_device(device))) for device in family.timed},
        ).model_dump(mode="json", exclude_defaults=True)
        for name, family in DEVICE_FAMILIES.items()
    ]
    document = {"families": families, "median_error_pct": median_error_pct}
    head = yaml.safe_dump(document, default_flow_style=None, sort_keys=False)
    write_atomically(POOLED_FILE, with_calibration(HEADER + head, calibration))
    pooled.cache_clear()


def calibrate_family(family: Family, everyones: list[KernelSeries]) -> Calibration:
    """A kernel too thinly timed to be scored is kept only where the family has no better one of its kind."""
    timed = [one for one in everyones if one.device.name in family.timed + family.kin]
    kernels = {(one.family.name, one.key): one for one in timed}
    shared = [(like, sharers(family, like, timed)) for like in kernels.values()]
    fitted: dict[str, dict[str, Fit]] = {}
    known = set()
    for like, series in sorted(shared, key=lambda pair: (_is_thin(pair[1]), -_rows(pair[1]))):
        is_thin = _is_thin(series)
        if is_thin and (like.wanted[:2] in known or _rows(series) < FEWEST_THIN_ROWS):
            continue
        is_typical = reference_kernels.is_typical(series[0])
        if is_typical:
            known.add(like.wanted[:2])
        fitted.setdefault(like.family.name, {})[like.key] = replace(
            fit_shared(family, series, prior_of(series[0]), rates_only=is_thin),
            median_error_pct=None if is_thin else _held_out_error_pct(family, series),
            typical=is_typical,
            timed_on=" ".join(sorted({one.device.name for one in series})),
        )
    return Calibration.model_validate(fitted)


def _rows(series: list[KernelSeries]) -> int:
    return sum(map(len, series))


def _is_thin(series: list[KernelSeries]) -> bool:
    return all(shortfall(one) or reference_kernels.is_thin(one) for one in series)


def _held_out_error_pct(family: Family, series: list[KernelSeries]) -> float:
    """Each shape group is left out on all the devices at once."""
    fold_of = fold_of_groups([group for one in series for group in one.groups])
    scored: Scored = []
    for fold in sorted(set(fold_of.values())):
        splits = [(one, np.array([fold_of[group] == fold for group in one.groups])) for one in series]
        seen = [one.subset(~unseen) for one, unseen in splits if not unseen.all()]
        fit = fit_shared(family, seen, prior_of(series[0]))
        left_out = [one.subset(unseen) for one, unseen in splits if unseen.any()]
        scored += [(one, one.predict_us(fit)) for one in left_out]
    own = [(one, predicted) for one, predicted in scored if one.device.name in family.timed]
    return summary(own or scored)["median_error_pct"]


def main() -> None:
    series, more = reference_kernels.load(), reference_kernels.load("more_kernels")
    dispatches = [one for one in more if one.family.name == "expert_dispatch"]
    shared = pool(
        reference_kernels.poolable(series + dispatches), list(filter(reference_kernels.is_typical, more))
    )
    write_pooled(shared, {})  # every family's fit starts from these

    for name, family in DEVICE_FAMILIES.items():
        calibration = calibrate_family(family, series + more)
        write_atomically(FITS / f"{name}.yaml", with_calibration(HEADER, calibration))
        print(f"{name}: {sum(len(fits) for _, fits in calibration)} series", flush=True)

    sound = reference_kernels.sound(series)
    scores = {"relative": from_relative(sound), "datasheet": architecture_left_out(sound)}
    errors = {basis: summary(scored)["median_error_pct"] for basis, scored in scores.items()}
    write_pooled(shared, errors)
    print(errors)


if __name__ == "__main__":
    main()
