"""The Glicko-2 system, as in Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

_SCALE = 400 / log(10)
_TAU = 0.5  # how fast the volatility may change
_SURE = 110  # a deviation under which a rating is no longer provisional
_PRECISION = 1e-6


class Rating(NamedTuple):
    """A newcomer may be anywhere on a ladder of some 2,000 points, so the first deviation is wider than Glickman's."""

    value: float = 1000
    deviation: float = 500
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation > _SURE

    def after(self, results: Sequence[tuple["Rating", float]]) -> "Rating":
        """One rating period: each opponent, with the score against it."""
        phi, information, surprise = self.deviation / _SCALE, 0.0, 0.0
        for opponent, score in results:
            weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
            expected = 1 / (1 + exp(weight * (opponent.value - self.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        volatility = self._volatility(phi**2 + 1 / information, surprise / information)
        variance = 1 / (1 / (phi**2 + volatility**2) + information)
        return Rating(self.value + _SCALE * variance * surprise, _SCALE * sqrt(variance), volatility)

    def _volatility(self, spread: float, improvement: float) -> float:
        """By the Illinois method."""
        usual = log(self.volatility**2)

        def slope(x: float) -> float:
            return exp(x) * (improvement**2 - spread - exp(x)) / (2 * (spread + exp(x)) ** 2) - (x - usual) / _TAU**2

        near, far = usual, log(improvement**2 - spread) if improvement**2 > spread else usual - _TAU
        while improvement**2 <= spread and slope(far) < 0:
            far -= _TAU
        at_near, at_far = slope(near), slope(far)
        while abs(far - near) > _PRECISION:
            guess = near + (near - far) * at_near / (at_far - at_near)
            at_guess = slope(guess)
            near, at_near = (far, at_far) if at_guess * at_far <= 0 else (near, at_near / 2)
            far, at_far = guess, at_guess
        return exp(near / 2)
