"""The move generator again, in the form that a search needs: bare bitboards, no paths, and moves made only once.

A caller may give every piece on every square a number. Each move then carries the change in their sum, the tally,
so that one addition keeps hash keys and evaluation terms up to date.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from game.rules.geometry import BITS, BOARD, CROWNHEAD, DIAGONALS, FORWARD, RAYS, each_bit
from game.rules.position import Position
from game.rules.variant import Variant

K = TypeVar("K")
V = TypeVar("V")

# values[side][is a king][bit]
PieceValues: TypeAlias = Sequence[Sequence[Mapping[int, int]]]
NO_VALUES: PieceValues = [[dict.fromkeys(BITS, 0)] * 2] * 2

MEMO_LIMIT = 10_000  # small enough that no dict grows for long, or gives the garbage collector much to visit


class FastMove:
    """Play it by exclusive-or of `own`, `taken` and `kings` into the three bitboards, and by adding `tally`."""

    __slots__ = ("kings", "merit", "own", "progress", "taken", "tally")

    def __init__(self, own: int, taken: int, kings: int, tally: int, progress: bool) -> None:
        self.own, self.taken, self.kings, self.tally = own, taken, kings, tally
        self.progress = progress  # a capture or a man's move, which restarts the no-progress count
        self.merit = 0  # free for a search to order moves by


Moves: TypeAlias = Sequence[FastMove]
MoveFinder: TypeAlias = Callable[[int, int, int], Moves]  # from own, enemy and kings


class _Memo(dict[K, V], Generic[K, V]):
    """A table of bounded size, filled on demand."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        if len(self) >= MEMO_LIMIT:
            self.popitem()
        value = self[key] = self._make(key)
        return value


# A man's jump: the victim, the landing, the move if it ends there, and the jumps that may follow.
_Jump: TypeAlias = tuple[int, int, FastMove, tuple["_Jump", ...]]


class _Sight(NamedTuple):
    """What a king sees along one diagonal, both ways."""

    steps: tuple[FastMove, ...]
    targets: int  # the nearest pieces that have an empty square behind them
    jumps: tuple[tuple[int, tuple[int, ...]], ...]  # each of those, with its landings


class FastRules:
    """`captures[side](own, enemy, kings)` are the legal captures. `steps[side](...)` are legal if there is none."""

    def __init__(self, variant: Variant, values: PieceValues = NO_VALUES) -> None:
        self.variant = variant
        self._values = values
        self._armies = [_Army(variant, side, values) for side in (0, 1)]
        self.captures: list[MoveFinder] = [army.captures for army in self._armies]
        self.steps: list[MoveFinder] = [army.steps for army in self._armies]
        self.can_capture = [army.can_capture for army in self._armies]

    def moves(self, own: int, enemy: int, kings: int, side: int) -> Moves:
        return self.captures[side](own, enemy, kings) or self.steps[side](own, enemy, kings)

    def tally(self, position: Position) -> int:
        return total(self._values, position)

    def forget_merits(self) -> None:
        for army in self._armies:
            for move in army.known_steps.values():
                move.merit = 0


def total(values: PieceValues, position: Position) -> int:
    return sum(
        values[side][bool(bit & position.kings)][bit]
        for side, pieces in enumerate((position.first, position.second))
        for bit in each_bit(pieces)
    )


class _Army:
    """One side's moves."""

    def __init__(self, variant: Variant, side: int, values: PieceValues) -> None:
        self.side = side
        self.values = values
        self.flying = variant.flying_kings
        self.majority = variant.majority_capture
        self.known_steps = _Memo[tuple[int, int, bool], FastMove](lambda step: self._move(*step))
        self.known_captures = _Memo[tuple[int, int, bool, int, int], FastMove](lambda capture: self._move(*capture))
        self.steps_by_4 = _Memo[int, tuple[FastMove, ...]](lambda men: self._man_steps(men, FORWARD[side][0]))
        self.steps_by_5 = _Memo[int, tuple[FastMove, ...]](lambda men: self._man_steps(men, FORWARD[side][1]))
        self.man_jumps = _Memo[int, tuple[_Jump, ...]](lambda start: self._man_jumps(start, start, 0))
        self.diagonals = _Memo[int, tuple[int, _Memo[int, _Sight], int, _Memo[int, _Sight]]](
            lambda square: (*self._diagonal(square, 4), *self._diagonal(square, 5))
        )

    def steps(self, own: int, enemy: int, kings: int) -> Moves:
        empty = BOARD ^ own ^ enemy
        kings &= own
        if kings:
            own ^= kings
        if self.side:
            moves = self.steps_by_4[empty << 4 & own] + self.steps_by_5[empty << 5 & own]
        else:
            moves = self.steps_by_4[empty >> 4 & own] + self.steps_by_5[empty >> 5 & own]
        while kings:
            king = kings & -kings
            kings ^= king
            line_4, sights_4, line_5, sights_5 = self.diagonals[king]
            moves += sights_4[empty & line_4][0] + sights_5[empty & line_5][0]
        return moves

    def can_capture(self, own: int, enemy: int, kings: int) -> int:
        """The pieces that have a jump, whatever the capture laws say."""
        empty = BOARD ^ own ^ enemy
        if self.side:
            jumpers = ((empty << 4 & enemy) << 4 | (empty << 5 & enemy) << 5) & own
        else:
            jumpers = ((empty >> 4 & enemy) >> 4 | (empty >> 5 & enemy) >> 5) & own
        if kings and (kings := kings & own):
            return jumpers | self._king_jumpers(kings, enemy, empty)
        return jumpers

    def captures(self, own: int, enemy: int, kings: int) -> Moves:
        # `can_capture` is spelled out again, because this runs at every node of a search.
        empty = BOARD ^ own ^ enemy
        if self.side:
            jumpers = ((empty << 4 & enemy) << 4 | (empty << 5 & enemy) << 5) & own
        else:
            jumpers = ((empty >> 4 & enemy) >> 4 | (empty >> 5 & enemy) >> 5) & own
        if kings and (own := kings & own):
            jumpers |= self._king_jumpers(own, enemy, empty)
        if not jumpers:
            return ()
        moves: list[FastMove] = []
        while jumpers:
            start = jumpers & -jumpers
            jumpers ^= start
            if start & kings:
                self._king_chains(start, start, enemy, empty | start, 0, kings, 0, moves)
            else:
                self._man_chains(self.man_jumps[start], start, enemy, empty, kings, moves)
        if self.majority and len(moves) > 1:
            worths = [32 * move.taken.bit_count() + (move.taken & kings).bit_count() for move in moves]
            if (most := max(worths)) != min(worths):
                return [move for move, worth in zip(moves, worths, strict=True) if worth == most]
        return moves

    def _king_jumpers(self, kings: int, enemy: int, empty: int) -> int:
        """Of these kings, at least those with a jump that a man in their place would not have."""
        if not self.flying:
            if self.side:
                return ((empty >> 4 & enemy) >> 4 | (empty >> 5 & enemy) >> 5) & kings
            return ((empty << 4 & enemy) << 4 | (empty << 5 & enemy) << 5) & kings
        jumpers = 0
        while kings:
            king = kings & -kings
            kings ^= king
            line_4, sights_4, line_5, sights_5 = self.diagonals[king]
            if (sights_4[empty & line_4][1] | sights_5[empty & line_5][1]) & enemy:
                jumpers |= king
        return jumpers

    def _man_chains(
        self, jumps: tuple[_Jump, ...], start: int, enemy: int, empty: int, kings: int, moves: list[FastMove]
    ) -> bool:
        """Add every chain that goes on with one of these jumps. Say whether there was any."""
        jumped = False
        for victim, landing, move, onward in jumps:
            if victim & enemy and landing & empty:
                jumped = True
                if onward and self._man_chains(onward, start, enemy, empty, kings, moves):
                    continue
                if kings and move.taken & kings:
                    move = self.known_captures[start, landing, False, move.taken, move.taken & kings]
                moves.append(move)
        return jumped

    def _king_chains(
        self, start: int, square: int, prey: int, empty: int, taken: int, kings: int, done: int, moves: list[FastMove]
    ) -> None:
        """Victims leave `prey` but never join `empty`. Jumps along `done` were made from an earlier stop."""
        line_4, sights_4, line_5, sights_5 = self.diagonals[square]
        finished = True
        for line, sights in (line_4, sights_4), (line_5, sights_5):
            for victim, landings in sights[empty & line][2]:
                if victim & prey:
                    finished = False
                    if not victim & done:
                        followed = 0
                        for landing in landings:
                            self._king_chains(
                                start, landing, prey ^ victim, empty, taken | victim, kings, followed, moves
                            )
                            followed = line
        if finished:
            moves.append(self.known_captures[start, square, True, taken, taken & kings])

    def _move(self, start: int, end: int, king: bool, taken: int = 0, taken_kings: int = 0) -> FastMove:
        ours, theirs = self.values[self.side], self.values[1 - self.side]
        ends_as_king = king or bool(end & CROWNHEAD[self.side])
        tally = ours[ends_as_king][end] - ours[king][start]
        tally -= sum(theirs[bool(victim & taken_kings)][victim] for victim in each_bit(taken))
        kings = start * king ^ end * ends_as_king ^ taken_kings
        return FastMove(start ^ end, taken, kings, tally, bool(taken) or not king)

    def _man_steps(self, men: int, direction: int) -> tuple[FastMove, ...]:
        if not men:
            return ()
        man = men & -men
        others = self.steps_by_4 if abs(direction) == 4 else self.steps_by_5
        return (self.known_steps[man, RAYS[man][direction][0], False], *others[men ^ man])

    def _man_jumps(self, start: int, square: int, taken: int) -> tuple[_Jump, ...]:
        hops = [ray[:2] for direction in FORWARD[self.side] if len(ray := RAYS[square][direction]) > 1]
        return tuple(
            (victim, end, self._move(start, end, False, taken | victim), self._man_jumps(start, end, taken | victim))
            for victim, end in hops
        )

    def _diagonal(self, square: int, slope: int) -> tuple[int, _Memo[int, _Sight]]:
        """The squares that matter to a king on one diagonal, and what it sees, by which of them are empty."""
        reach = 7 if self.flying else 1
        rays = [RAYS[square][direction][: 2 * reach] for direction in DIAGONALS if abs(direction) == slope]

        def sight(empty: int) -> _Sight:
            steps, jumps = list[FastMove](), []
            for ray in rays:
                free = _free_run(ray[:reach], empty)
                steps += [self.known_steps[square, end, True] for end in free]
                if len(free) < reach and (landings := _free_run(ray[len(free) + 1 :], empty)):
                    jumps.append((ray[len(free)], landings))
            return _Sight(tuple(steps), sum(victim for victim, _ in jumps), tuple(jumps))

        return sum(map(sum, rays)), _Memo(sight)


def _free_run(ray: tuple[int, ...], empty: int) -> tuple[int, ...]:
    for count, bit in enumerate(ray):
        if not bit & empty:
            return ray[:count]
    return ray
