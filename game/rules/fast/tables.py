"""All that one side's pieces could ever do, looked up in `movegen` once and then remembered."""

from typing import NamedTuple, TypeAlias

from game.rules.fast.moves import CAPTURE, KING_STEP, MAN_STEP, FastMove, Memo, PieceValues
from game.rules.geometry import empty_run
from game.rules.movegen import Bits, gait, jump
from game.rules.variant import Variant

# A man's start, then each victim and landing so far.
Route: TypeAlias = Bits
# The move if a route ends here, and each jump that may follow: its victim, its landing and the longer route.
# None in place of those means that the man has been crowned in passing.
Fork: TypeAlias = tuple[FastMove, tuple[tuple[int, int, Route], ...] | None]


class Sight(NamedTuple):
    """What a king sees along one diagonal, both ways."""

    steps: tuple[FastMove, ...]
    targets: int  # the nearest pieces that have an empty square behind them
    jumps: tuple[tuple[int, Bits], ...]  # each of those, with its landings


# The squares that matter on one diagonal, and the sight for each set of them that is empty.
Diagonal: TypeAlias = tuple[int, Memo[int, Sight]]


class MoveTables:
    def __init__(self, variant: Variant, side: int, values: PieceValues) -> None:
        self._laws, self._rays, self._crownhead = (
            variant.captures,
            variant.geometry.rays,
            variant.geometry.crownhead[side],
        )
        self._ours, self._theirs = values[side], values[1 - side]
        self._man, self._king = gait(variant, side, False), gait(variant, side, True)
        self._slopes = variant.geometry.forward[0]
        # By start, end, and whether a king makes it. There are too few for this memo ever to be emptied.
        self.steps = Memo[tuple[int, int, bool], FastMove](lambda step: self._move(*step, step[2], (), 0))
        # By start, end, whether a king starts, whether one arrives, the victims in order, and the kings among them.
        self.chains = Memo[tuple[int, int, bool, bool, Bits, int], FastMove](lambda chain: self._move(*chain))
        # For each forward direction, by the men that can step that way.
        self.man_steps = [self._man_steps(direction) for direction in self._man.steps]
        self.forks = Memo[Route, Fork](self._fork)
        self.diagonals = Memo[int, tuple[Diagonal, ...]](
            lambda square: tuple(self._diagonal(square, slope) for slope in self._slopes)
        )

    def _move(self, start: int, end: int, king: bool, crowned: bool, victims: Bits, taken_kings: int) -> FastMove:
        crowned = crowned or bool(end & self._crownhead)
        royal = [bool(victim & taken_kings) for victim in victims]
        delta = self._ours[crowned][end] - self._ours[king][start]
        delta -= sum(self._theirs[is_king][victim] for victim, is_king in zip(victims, royal, strict=True))
        progress = CAPTURE if victims else KING_STEP if king else MAN_STEP
        kings = start * king ^ end * crowned ^ taken_kings
        return FastMove(start ^ end, sum(victims), kings, delta, progress, self._laws.worth(king, royal))

    def _man_steps(self, direction: int) -> Memo[int, tuple[FastMove, ...]]:
        def steps(men: int) -> tuple[FastMove, ...]:
            man = men & -men
            return (self.steps[man, self._rays[man][direction][0], False], *table[men ^ man]) if men else ()

        table = Memo(steps)
        return table

    def _fork(self, route: Route) -> Fork:
        square, victims = route[-1], route[1::2]
        move = self._move(route[0], square, False, False, victims, 0)
        if victims and square & self._crownhead and self._laws.crowned_in_passing:
            return move, None
        rays = (self._rays[square][direction] for direction in self._man.jumps)
        return move, tuple((ray[0], ray[1], route + ray[:2]) for ray in rays if len(ray) > 1 and ray[0] not in victims)

    def _diagonal(self, square: int, slope: int) -> Diagonal:
        reach = self._king.reach
        rays = [self._rays[square][direction][: 2 * reach] for direction in (slope, -slope)]

        def sight(empty: int) -> Sight:
            steps = (self.steps[square, end, True] for ray in rays for end in empty_run(ray[:reach], empty))
            jumps = tuple(found for ray in rays if (found := jump(ray, reach, empty))[1])
            return Sight(tuple(steps), sum(victim for victim, _ in jumps), jumps)

        return sum(map(sum, rays)), Memo(sight)
