"""Fits factors on the terms of a time. Serving, training and diffusion all use this solver.

Each term has a factor for each group of traits, and a case takes those of the groups that it belongs to.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_STIFFNESS = 100
"""How firmly a logarithm is held to a bound."""
Loss = Callable[[Array], tuple[Array, Array]]


class Measurements(NamedTuple):
    cases: Array
    """The case of each measurement."""
    noise: Array
    """How far the logarithms of two measurements of one case usually lie apart."""
    weights: Array
    may_be_far: bool = False
    """The start may miss good measurements manyfold, which Cauchy's loss alone would take for wrong ones."""


class FactorModel(NamedTuple):
    members: Array
    """Whether each case belongs to each group."""
    sigma: Array
    """By group and term, the change in a logarithm that costs as much as one miss by its noise.

    0 fixes it.
    """
    least: Array | None = None
    """By case and term, the least that the logarithms of its factors may add up to."""
    signs: Array | None = None
    """By group, 1 if its factors may only slow a case down, and -1 if they may only speed it up."""

    def fit(
        self,
        measured: Measurements,
        errors: Callable[[Array], tuple[Array, Array]],
        start: Array,
        other_start: Array | None = None,
    ) -> Array:
        """Return the logarithms of the factors by group and term, with those that are fixed as in `start`.

        `errors` takes the logarithms by case and term. It returns the logarithm of each prediction over its
        measurement, and that error's slope in each term. Some measurements are simply wrong, so they have
        Cauchy's loss, and the pull towards no factor is a square. That loss has several minima, so of those
        that the starts lead to, the lowest is taken.
        """
        from scipy import sparse
        from scipy.optimize import least_squares

        groups, terms = np.nonzero(self.sigma)
        sigma = self.sigma[groups, terms]
        by_unknown = sparse.csr_array(self.members[:, groups] * sigma)
        of_measured = by_unknown[measured.cases].tocoo()
        bounds, limits = self._bounds(by_unknown, groups, terms, start)
        last: dict[tuple[bytes, Loss], tuple[Array, Any]] = {}

        def logs_of(moved: Array) -> Array:
            logs = start.copy()
            logs[groups, terms] = moved * sigma
            return logs

        def evaluated(moved: Array, loss: Loss) -> tuple[Array, Any]:
            if (key := (moved.tobytes(), loss)) not in last:
                misses, slopes = errors(self.members @ logs_of(moved))
                losses, steepness = loss(misses / measured.noise)
                scale = np.sqrt(measured.weights)
                slopes = slopes * (scale * steepness / measured.noise)[:, None]
                jacobian = of_measured.copy()
                jacobian.data *= slopes[jacobian.row, terms[jacobian.col]]
                short = np.minimum(bounds @ moved - limits, 0)
                parts = [
                    jacobian,
                    sparse.eye_array(len(moved)),
                    sparse.diags_array(1.0 * (short < 0)) @ bounds,
                ]
                last.clear()
                last[key] = np.concatenate([scale * losses, moved, short]), sparse.vstack(parts, "csr")
            return last[key]

        def solved(first: Array, loss: Loss) -> Any:
            return least_squares(
                lambda moved: evaluated(moved, loss)[0],
                first,
                lambda moved: evaluated(moved, loss)[1],
                ftol=1e-4,
                x_scale="jac",  # the bounds are far stiffer than the rest
            )

        starts = [each[groups, terms] / sigma for each in (start, other_start) if each is not None]
        if measured.may_be_far:
            starts.append(solved(starts[0], _squares).x)
        return logs_of(min((solved(each, _cauchy) for each in starts), key=lambda found: found.cost).x)

    def _bounds(self, by_unknown: Any, groups: Array, terms: Array, start: Array) -> tuple[Any, Array]:
        """Return rows that weigh the unknowns, and the least that each row's sum may be."""
        from scipy import sparse

        signs = np.zeros(len(groups)) if self.signs is None else self.signs[groups]
        rows = [sparse.diags_array(signs * self.sigma[groups, terms]).tocsr()[np.flatnonzero(signs)]]
        limits = [np.zeros(np.count_nonzero(signs))]
        if self.least is not None:
            least = self.least - self.members @ (start * (self.sigma == 0))
            _, distinct = np.unique(self.members, axis=0, return_index=True)
            for term in np.unique(terms):
                cases = distinct[np.isfinite(least[distinct, term])]
                rows.append(by_unknown[cases] * (terms == term))
                limits.append(least[cases, term])
        return _STIFFNESS * sparse.vstack(rows, "csr"), _STIFFNESS * np.concatenate(limits)


def _cauchy(misses: Array) -> tuple[Array, Array]:
    """Return the signed roots of the losses, whose squares the solver adds up, and their slopes."""
    misses = np.where(misses == 0, 1e-9, misses)
    roots = np.sign(misses) * np.sqrt(np.log1p(misses**2))
    return roots, misses / (1 + misses**2) / roots


def _squares(misses: Array) -> tuple[Array, Array]:
    return misses, np.ones_like(misses)
