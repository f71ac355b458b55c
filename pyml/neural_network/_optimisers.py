"""Rules that turn a run of noisy gradients into the direction of each step."""

from dataclasses import dataclass

import numpy as np

from pyml._core.types import Floats


@dataclass
class Adam:
    """Follows each weight's running mean gradient over its running root mean square: about ±1 at most."""

    beta_1: float
    beta_2: float
    epsilon: float
    mean: Floats | float = 0.0
    square: Floats | float = 0.0
    updates: int = 0

    def direction(self, gradient: Floats) -> Floats:
        """Take in a gradient, and return what to subtract from the weights for a step of size 1."""
        self.updates += 1
        self.mean = self.beta_1 * self.mean + (1 - self.beta_1) * gradient
        self.square = self.beta_2 * self.square + (1 - self.beta_2) * gradient * gradient
        # Both averages start from zero, and these divisors make up for that.
        mean = self.mean / (1 - self.beta_1**self.updates)
        square = self.square / (1 - self.beta_2**self.updates)
        direction: Floats = mean / (np.sqrt(square) + self.epsilon)
        return direction


@dataclass
class Momentum:
    """Follows the gradient plus a fading sum of all gradients so far (Nesterov's form)."""

    momentum: float
    velocity: Floats | float = 0.0

    def direction(self, gradient: Floats) -> Floats:
        """Take in a gradient, and return what to subtract from the weights for a step of size 1."""
        self.velocity = self.momentum * self.velocity + gradient
        return gradient + self.momentum * self.velocity
