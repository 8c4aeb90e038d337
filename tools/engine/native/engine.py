"""The compiled engine, for tools to call."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from game.engine import Verdict, archive
from game.engine.regions import FEATURES, TABLE_STARTS, TABLES, UNITS, feature
from game.engine.tuning import Tuning
from game.rules import Game, Move, Position, Variant
from game.rules.geometry import BITS
from tools.engine.command import read_archive
from tools.engine.matches import Tally
from tools.engine.native import games
from tools.engine.native.board import END, START, TAKEN
from tools.engine.native.jit import Bytes, IntRows
from tools.engine.native.search import think
from tools.engine.native.state import MAX_GAME, MAX_SLOTS, VIEW, new_state
from tools.engine.weights import Weights

_USUAL = Tuning()


class NativeEngine:
    """The game's search, evaluation and endgame tables, some twenty times as fast. It has no book and no levels."""

    def __init__(
        self, variant: Variant, weights: Weights | None = None, tuning: Tuning = _USUAL, slots: int = MAX_SLOTS
    ) -> None:
        """The weights are the shipped ones unless given. Fewer slots, a power of two, make short searches faster."""
        self.variant = variant
        state = self._state = new_state()
        state["flying"], state["limit"] = variant.flying_kings, 2 * variant.no_progress_moves
        state["slot_mask"], state["endings"] = slots - 1, _endings(variant)
        state["piece_keys"] = np.random.default_rng(0).integers(1 << 55, size=state["piece_keys"].shape)
        state["reductions"] = tuning.reductions()
        for name, value in tuning._asdict().items():
            state[name] = value
        self._load(weights or Weights.read(archive.path_of(variant, "weights")))

    def analyse(self, game: Game | Position, nodes: int, only: Sequence[Move] | None = None) -> Verdict:
        """The best move, of `only` if given, and its score. There must be a move. Nothing is kept between calls."""
        game = Game(game) if isinstance(game, Position) else game
        since = len(game.moves) - game.quiet_plies
        games.start(self._state, *_board(game.positions[since]))
        for move in game.moves[since:]:
            games.play(self._state, self._number(move))
        moves = {self._number(move): move for move in only or game.position.legal_moves()}
        move = moves[think(self._state, nodes, nodes, ~sum(1 << number for number in moves))]
        return Verdict(move, int(self._state["score"]), (move,), int(self._state["depth"]), int(self._state["nodes"]))

    def moves(self, position: Position) -> list[Move]:
        """The legal moves, in the order that this engine first tries them."""
        games.start(self._state, *_board(position))
        return sorted(position.legal_moves(), key=self._number)

    def self_play(self, count: int, nodes: int, seed: int, fewest: int = 0) -> IntRows:
        """About so many samples: rows of own, enemy and kings, turned so that the first mover is to move, and label."""
        samples, line = np.zeros((count + 2 * MAX_GAME + 1, 4), np.int64), np.zeros((MAX_GAME + 1, 2), np.int64)
        return samples[: games.self_play(self._state, samples, line, seed, nodes, fewest)]

    def match(self, other: "NativeEngine", openings: Iterable[Position], nodes: int, their_nodes: int = 0) -> Tally:
        """Each opening twice, with the colours swapped. The other has as many nodes a move, unless told otherwise."""
        self._state["allowance"], other._state["allowance"] = nodes, their_nodes or nodes
        results = [0, 0, 0]
        for opening in openings:
            results[1 - games.duel(self._state, other._state, *_board(opening))] += 1
            results[1 + games.duel(other._state, self._state, *_board(opening))] += 1
        return Tally(*results)

    def _number(self, move: Move) -> int:
        bit_of = self.variant.bit_of
        wanted = [bit_of[move.start], bit_of[move.end], sum(map(bit_of.__getitem__, move.captured))]
        return next(
            number for number, row in enumerate(self._state["moves"][0]) if [row[START], row[END], row[TAKEN]] == wanted
        )

    def _load(self, weights: Weights) -> None:
        state, places = self._state, np.array(TABLES).T
        links = np.hstack([weights.links[:, 0::2], weights.links[:, 1::2]])
        state["entries"], state["bias"] = weights.entries, np.tile(links[FEATURES], 2)
        for view, side, king in np.ndindex(2, 2, 2):
            units, tables = slice(view * UNITS, (view + 1) * UNITS), slice(view * VIEW, view * VIEW + len(TABLES))
            state["starts"][tables] = TABLE_STARTS
            for bit in BITS:
                piece = side, king, bit.bit_length() - 1
                state["links"][piece][units] = links[feature(view, side, king, bit)]
                state["places"][piece][tables] = places[feature(view, side, king, bit)]


def _board(position: Position) -> tuple[int, int, int, int]:
    return position.own, position.enemy, position.kings, int(position.turn)


@cache
def _endings(variant: Variant) -> Bytes:
    return np.frombuffer(read_archive(archive.path_of(variant, "endings")), np.uint8)
