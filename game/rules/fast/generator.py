"""Finding a position's moves in the tables: bare bitboards, no paths, and each move made only once."""

from collections.abc import Callable
from itertools import compress
from operator import attrgetter
from typing import TypeAlias

from game.rules.fast.moves import FastMove, Moves, PieceValues
from game.rules.fast.tables import ANYWHERE, MoveTables, Route
from game.rules.movegen import Bits
from game.rules.variant import Variant

MoveFinder: TypeAlias = Callable[[int, int, int], Moves]  # from own, enemy and kings

_WORTH = attrgetter("worth")


class FastRules:
    """`captures[side](own, enemy, kings)` are the legal captures. `steps[side](...)` are legal if there is none."""

    def __init__(self, variant: Variant, values: PieceValues | None = None) -> None:
        values = values or [[dict.fromkeys(variant.geometry.bits, 0)] * 2] * 2
        self._tables = [MoveTables(variant, side, values) for side in (0, 1)]
        finders = [_Finder(variant, side, tables) for side, tables in enumerate(self._tables)]
        self.captures: list[MoveFinder] = [finder.captures for finder in finders]
        self.steps: list[MoveFinder] = [finder.steps for finder in finders]
        self.can_capture = [finder.can_capture for finder in finders]
        self.outlooks = [tables.outlooks for tables in self._tables]

    def moves(self, own: int, enemy: int, kings: int, side: int) -> Moves:
        return self.captures[side](own, enemy, kings) or self.steps[side](own, enemy, kings)

    def forget_history(self) -> None:
        for tables in self._tables:
            for move in tables.steps.values():
                move.history = 0


class _Finder:
    """One side's moves. The two diagonal steps are shifts by `short` and `long`."""

    def __init__(self, variant: Variant, side: int, tables: MoveTables) -> None:
        self.side, self.squares = side, variant.geometry.squares
        self.short, self.long = variant.geometry.forward[0]
        laws = variant.captures
        self.flying, self.backward, self.priorities = laws.flying_kings, laws.men_capture_backward, laws.priorities
        self.kings_immune = not laws.men_capture_kings
        self.short_steps, self.long_steps = tables.man_steps
        self.man_jumps, self.chains, self.diagonals = tables.man_jumps, tables.chains, tables.diagonals
        self.outlooks = tables.outlooks

    def steps(self, own: int, enemy: int, kings: int) -> Moves:
        empty = self.squares ^ own ^ enemy
        if kings and (kings := kings & own):
            own ^= kings
        if self.side:
            moves = self.short_steps[empty << self.short & own] + self.long_steps[empty << self.long & own]
        else:
            moves = self.short_steps[empty >> self.short & own] + self.long_steps[empty >> self.long & own]
        if kings:
            for line, sights in self.outlooks[kings]:
                moves += sights[empty & line][0]
        return moves

    def can_capture(self, own: int, enemy: int, kings: int) -> int:
        """The pieces that have a jump, whatever the priorities say."""
        empty, short, long = self.squares ^ own ^ enemy, self.short, self.long
        up = (empty >> short & enemy) >> short | (empty >> long & enemy) >> long
        down = (empty << short & enemy) << short | (empty << long & enemy) << long
        jumpers = (up | down if self.backward else down if self.side else up) & own
        if self.kings_immune and enemy & kings:
            jumpers = self.can_capture(own | enemy & kings, enemy & ~kings, 0) & own
        kings &= own
        if not self.flying:
            return jumpers | (up | down) & kings
        while kings:
            king = kings & -kings
            kings ^= king
            for line, sights in self.diagonals[king]:
                if sights[empty & line][1] & enemy:
                    jumpers |= king
        return jumpers

    def captures(self, own: int, enemy: int, kings: int) -> Moves:
        empty, short, long = self.squares ^ own ^ enemy, self.short, self.long
        if self.backward or (kings and kings & own):
            jumpers = self.can_capture(own, enemy, kings)
        elif self.side:  # the usual case is spared the call
            jumpers = ((empty << short & enemy) << short | (empty << long & enemy) << long) & own
        else:
            jumpers = ((empty >> short & enemy) >> short | (empty >> long & enemy) >> long) & own
        if not jumpers:
            return ()
        moves: list[FastMove] = []
        prey = enemy & ~kings if self.kings_immune else enemy
        while jumpers:
            start = jumpers & -jumpers
            jumpers ^= start
            if kings and start & kings:
                self._king_chains(start, start, (), enemy, empty | start, kings, 0, moves)
            else:
                self._man_chains((start,), prey, empty | start if self.backward else empty, kings, moves)
        if self.priorities and len(moves) > 1:
            worths = list(map(_WORTH, moves))
            if worths.count(best := max(worths)) < len(moves):
                return list(compress(moves, map(best.__eq__, worths)))
        return moves

    def _man_chains(self, route: Route, prey: int, empty: int, kings: int, moves: list[FastMove]) -> bool:
        """Add every chain that goes on from a route, and say whether there is one."""
        jumped = False
        for victim, landing, move, beyond, longer in self.man_jumps[route]:
            if victim & prey and landing & empty:
                jumped = True
                if beyond & prey and (
                    self._king_chains(route[0], landing, longer[1::2], prey ^ move.taken, empty, kings, 0, moves)
                    if beyond == ANYWHERE
                    else self._man_chains(longer, prey, empty, kings, moves)
                ):
                    continue
                if kings and move.taken & kings:
                    move = self.chains[route[0], landing, False, False, longer[1::2], move.taken & kings]
                moves.append(move)
        return jumped

    def _king_chains(
        self, start: int, square: int, victims: Bits, prey: int, empty: int, kings: int, done: int,
        moves: list[FastMove],
    ) -> bool:  # fmt: skip
        """Add every chain that jumps on from a square, and say whether it has a jump.

        Jumps along the diagonal `done` were made from an earlier stop.
        """
        jumped = False
        for line, sights in self.diagonals[square]:
            for victim, landings in sights[empty & line][2]:
                if victim & prey:
                    jumped = True
                    if victim & done:
                        continue
                    taken, went_on, followed = (*victims, victim), False, 0
                    left = prey ^ victim
                    for landing, beyond in landings:
                        if beyond & left:
                            went_on |= self._king_chains(start, landing, taken, left, empty, kings, followed, moves)
                        followed = line
                    if not went_on:
                        king, taken_kings = start & kings != 0, sum(taken) & kings
                        for landing, _beyond in landings:
                            moves.append(self.chains[start, landing, king, True, taken, taken_kings])
        return jumped
