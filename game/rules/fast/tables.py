"""All that one side's pieces could ever do, looked up in `movegen` once and then remembered."""

from typing import NamedTuple, TypeAlias

from game.rules.fast.moves import CAPTURE, KING_STEP, MAN_STEP, FastMove, Memo, PieceValues
from game.rules.geometry import each_bit, empty_run
from game.rules.movegen import Bits, gait, jump
from game.rules.variant import Variant

# A man's start, then each victim and landing so far.
Route: TypeAlias = Bits
# A jump that may follow a route: its victim and landing, the move if it ends there, the squares on which a next victim
# could stand, and the longer route.
Jump: TypeAlias = tuple[int, int, FastMove, int, Route]
ANYWHERE = -1  # the next victim of a man that has been crowned in passing


class Sight(NamedTuple):
    """What a king sees along one diagonal, both ways."""

    steps: tuple[FastMove, ...]
    targets: int  # the nearest pieces that have an empty square behind them
    jumps: tuple[tuple[int, tuple["Landing", ...]], ...]  # each of those, with its landings


# A square that a king lands on, and those on which its next victim could stand.
Landing: TypeAlias = tuple[int, int]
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
        self.man_jumps = Memo[Route, tuple[Jump, ...]](lambda route: tuple(map(self._jump, self._longer(route))))
        self.diagonals = Memo[int, tuple[Diagonal, ...]](
            lambda square: tuple(self._diagonal(square, slope) for slope in self._slopes)
        )
        # By a set of kings, the diagonals of each.
        self.outlooks = Memo[int, tuple[Diagonal, ...]](
            lambda kings: sum(map(self.diagonals.__getitem__, each_bit(kings)), ())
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

    def _longer(self, route: Route) -> list[Route]:
        rays = (self._rays[route[-1]][direction] for direction in self._man.jumps)
        return [route + ray[:2] for ray in rays if len(ray) > 1 and ray[0] not in route[1::2]]

    def _jump(self, route: Route) -> Jump:
        crowned = self._laws.crowned_in_passing and route[-1] & self._crownhead
        beyond = ANYWHERE if crowned else sum(longer[-2] for longer in self._longer(route))
        return route[-2], route[-1], self._move(route[0], route[-1], False, False, route[1::2], 0), beyond, route

    def _landing(self, square: int) -> Landing:
        return square, sum(sum(ray[:-1][: self._king.reach]) for ray in self._rays[square].values())

    def _diagonal(self, square: int, slope: int) -> Diagonal:
        reach = self._king.reach
        rays = [self._rays[square][direction][: 2 * reach] for direction in (slope, -slope)]

        def sight(empty: int) -> Sight:
            steps = (self.steps[square, end, True] for ray in rays for end in empty_run(ray[:reach], empty))
            found = (jump(ray, reach, empty) for ray in rays)
            jumps = tuple((victim, tuple(map(self._landing, landings))) for victim, landings in found if landings)
            return Sight(tuple(steps), sum(victim for victim, _ in jumps), jumps)

        return sum(map(sum, rays)), Memo(sight)
