"""Sequential minimal optimisation (SMO) of the dual of a two-class support vector machine.

    maximise  Σαᵢ − ½·ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)   subject to   Σαᵢyᵢ = 0  and  0 ≤ αᵢ ≤ Cᵢ

The code works with βᵢ = yᵢαᵢ, which sum to zero: one can only rise if another falls. The slope of the
objective along βᵢ is the residual rᵢ = yᵢ − ΣβⱼK(xᵢ, xⱼ). So there is something to gain as long as a row that
can rise has a larger residual than a row that can fall; the largest such difference is the violation of the
optimality (KKT) conditions.
"""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from pyml._core.types import Floats, Indices
from pyml.svm._gram import Gram

Update: TypeAlias = tuple[str | None, dict[str, Any]]

# Choices that agree to six digits tie, and the first row wins: each update leaves two residuals equal but
# for rounding, which differs between platforms.
_CLOSE = 1e-6
_MOST_JOINT_ROWS = 200


class DualSolver:
    """One dual problem, for rows with the `signs` y = ±1 and the `limits` C (above zero, maybe infinite)."""

    def __init__(self, gram: Gram, signs: Floats, limits: Floats) -> None:
        self._gram = gram
        self._lowest, self._highest = np.where(signs < 0, -limits, 0), np.where(signs > 0, limits, 0)
        self._is_hard = bool(np.isinf(limits).all())
        self._kernel_size = float(np.abs(gram.diagonal).max()) or 1.0
        # A curvature below this is rounding noise. Raising it to this keeps every step finite.
        self._flat = 1e-12 * self._kernel_size
        self._half_diagonal = gram.diagonal / 2
        # Added to the residuals, these hide the rows that cannot move that way.
        self._cannot_rise = np.where(signs > 0, 0, -np.inf)
        self._cannot_fall = np.where(signs < 0, 0, np.inf)
        self.betas = np.zeros(len(signs))
        self.residuals = signs.copy()
        self.objective = 0.0
        self.violation = 2.0
        self.iteration = 0

    def updates(self, tolerance: float, max_iter: int) -> Iterator[Update]:
        """Improve until the violation is within `tolerance`, yielding the kind and facts of each update."""
        next_joint = max(200, len(self.betas))
        while (pair := self._most_promising_pair(tolerance)) and self.iteration < max_iter:
            self.iteration += 1
            if self.iteration < next_joint:
                yield "pair", self._update_pair(*pair)
            elif self.is_lost_in_rounding():
                return
            else:
                free = self._free_rows()
                next_joint += 50 + min(len(free), _MOST_JOINT_ROWS) ** 2 // 20
                yield from (
                    self._update_jointly(free) if len(free) > 2 else [("pair", self._update_pair(*pair))]
                )
            self._check_a_margin_exists()

    def intercept(self) -> float:
        """Return b. A free row lies on its margin, so b is its residual; without one, take the midpoint."""
        if len(free := self._free_rows()):
            return float(self.residuals[free].mean())
        return (
            float((self.residuals + self._cannot_rise).max() + (self.residuals + self._cannot_fall).min()) / 2
        )

    def is_lost_in_rounding(self) -> bool:
        """Tell whether the terms of ΣβK are so large that their rounding errors rival the margin."""
        return bool(np.abs(self.betas).sum() * self._kernel_size > 1e14)

    def _most_promising_pair(self, tolerance: float) -> tuple[int, int] | None:
        """Take the row that most wants to rise, and the partner that gains the most (Fan et al. 2005)."""
        rising, falling = self.residuals + self._cannot_rise, self.residuals + self._cannot_fall
        largest = float(rising.max())
        self.violation = largest - float(falling.min())
        if self.violation <= tolerance:
            return None
        i = int((rising >= largest - _CLOSE * self.violation).argmax())
        # An unclipped step gains slope² / 2·curvature, with the curvature Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.
        slopes = rising[i] - falling
        half_curvatures = self._half_diagonal - self._gram.row(i) + (self._half_diagonal[i] + self._flat)
        # The square keeps the sign, so that a partner on the wrong side never wins.
        gains = np.abs(slopes) * slopes / np.abs(half_curvatures)
        return i, int((gains >= gains.max() * (1 - _CLOSE)).argmax())

    def _update_pair(self, i: int, j: int) -> dict[str, Any]:
        """Raise βᵢ and lower βⱼ by slope / curvature, or as far as their bounds allow."""
        difference = self._gram.row(i) - self._gram.row(j)
        slope = self.residuals.item(i) - self.residuals.item(j)
        curvature = difference.item(i) - difference.item(j)
        first, second = self.betas.item(i), self.betas.item(j)
        room = min(self._highest.item(i) - first, second - self._lowest.item(j))
        step = min(slope / max(curvature, self._flat), room)
        after = self._move(i, step), self._move(j, -step)
        self.residuals -= step * difference
        self.objective += step * (slope - step * curvature / 2)
        return {
            "rows": (i, j),
            "alphas_before": (abs(first), abs(second)),
            "alphas_after": (abs(after[0]), abs(after[1])),
            "violation": slope,
            "curvature": curvature,
            "step": step,
            "clipped": step == room,
        }

    def _update_jointly(self, free: Indices) -> Iterator[Update]:
        """Solve for the free rows together, where pairs would zigzag for millions of updates (a large C).

        Each Newton step goes as far as the bounds allow. A row that reaches one drops out of the next.
        """
        if len(free) > _MOST_JOINT_ROWS:
            free = np.sort(np.roll(free, -self.iteration)[:_MOST_JOINT_ROWS])
        rows, before, violation = free.tolist(), self.betas[free], self.violation
        block = np.array([self._gram.row(row)[free] for row in rows])
        slopes, moving = self.residuals[free], np.arange(len(free))
        while len(moving) > 1:
            change = self._newton_change(free[moving], block[np.ix_(moving, moving)], slopes[moving])
            slopes -= change @ block[moving]
            for row, amount in zip(free[moving].tolist(), change.tolist(), strict=True):
                self._move(row, amount)
            still_free = self._cannot_rise[free[moving]] == self._cannot_fall[free[moving]]
            moving = moving[:0] if still_free.all() else moving[still_free]
            yield None, {}
        changes = self.betas[free] - before
        self.objective += float(changes @ (self.residuals[free] - block @ changes / 2))
        for row, amount in zip(rows, changes.tolist(), strict=True):
            self.residuals -= amount * self._gram.row(row)
        alphas = {"alphas_before": np.abs(before).tolist(), "alphas_after": np.abs(self.betas[free]).tolist()}
        yield "joint", {"rows": rows, **alphas, "violation": violation}

    def _newton_change(self, rows: Indices, block: Floats, slopes: Floats) -> Floats:
        """Return the change of these rows' β, summing to zero, towards where their residuals are equal."""
        # The last row balances the others, which are then free of the constraint.
        reduced = block[:-1, :-1] - block[:-1, -1:] - block[-1:, :-1] + block[-1, -1]
        reduced[np.diag_indices_from(reduced)] += self._flat
        others = np.linalg.solve(reduced, slopes[:-1] - slopes[-1])
        direction = np.append(others, -others.sum())
        slope, curvature = float(others @ (slopes[:-1] - slopes[-1])), float(others @ reduced @ others)
        if not (slope > 0 and curvature > 0):
            return np.zeros(len(rows))
        room = np.where(direction > 0, self._highest[rows], self._lowest[rows]) - self.betas[rows]
        changing = direction != 0
        change: Floats = direction * min(slope / curvature, (room[changing] / direction[changing]).min())
        return change

    def _move(self, row: int, amount: float) -> float:
        """Change one β, landing exactly on a bound that it reaches to within rounding, and return it."""
        beta, lowest, highest = self.betas.item(row) + amount, self._lowest.item(row), self._highest.item(row)
        if (highest - beta if amount > 0 else beta - lowest) <= 1e-12 * abs(amount) and amount:
            beta = highest if amount > 0 else lowest
        self.betas[row] = beta
        self._cannot_rise[row] = 0 if beta < highest else -math.inf
        self._cannot_fall[row] = 0 if beta > lowest else math.inf
        return beta

    def _free_rows(self) -> Indices:
        return np.flatnonzero((self.betas > self._lowest) & (self.betas < self._highest))

    def _check_a_margin_exists(self) -> None:
        # The objective never exceeds its optimum, 1 / 2·margin²: a huge one proves that the margin is nil.
        if self._is_hard and self.objective * self._kernel_size > 1e11:
            raise ValueError(
                "No hard margin exists: this kernel cannot separate the classes, or only by a few millionths "
                "of the data's spread. Use a finite C or another kernel, or scale the columns."
            )
