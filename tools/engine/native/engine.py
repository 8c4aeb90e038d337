"""The compiled engine, for tools to call."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from game.engine import Verdict
from game.engine.data import archive, downloads
from game.engine.data.tablebase import layouts_of
from game.engine.evaluation.swings import swing_by_sum
from game.engine.loader import WITH_LARGE_ENDINGS
from game.engine.search.tuning import TUNING, Tuning, reductions
from game.rules import Game, Move, Position, Variant
from tools.engine.command import read_archive
from tools.engine.matches import Tally
from tools.engine.native import games
from tools.engine.native.board import END, START, TAKEN, rules_of
from tools.engine.native.endings import index_for
from tools.engine.native.evaluation import evaluate
from tools.engine.native.jit import Bytes, IntRows
from tools.engine.native.search import think
from tools.engine.native.state import MAX_GAME, MAX_SLOTS, UNITS, VIEW, new_state
from tools.engine.weights import Weights


class NativeEngine:
    """The game's evaluation and tablebase under a search some twenty times as fast. It has no book and no levels."""

    def __init__(
        self,
        variant: Variant,
        weights: Weights | None = None,
        slots: int = MAX_SLOTS,
        tuning: Tuning = TUNING,
        *,
        large: bool = True,
        stride: int = 1,
    ) -> None:
        """Fewer slots, a power of two, make short searches faster.

        The weights are the shipped ones unless given. The swings go with those, and with the `large` table.
        """
        self.variant = variant
        state = self.state = new_state()
        state["rules"], state["slot_mask"], state["stride"] = rules_of(variant), slots - 1, stride
        state["index"] = index_for(
            variant, *layouts_of(variant.geometry)[: 1 + (large and variant in WITH_LARGE_ENDINGS)]
        )
        state["limit"], state["limits_endings"] = 2 * variant.no_progress_moves, bool(variant.draws.endings)
        state["endings"][: len(_endings(variant))] = _endings(variant)
        width = variant.geometry.squares.bit_length()
        state["piece_keys"][:, :, :width] = np.random.default_rng(0).integers(1 << 55, size=(2, 2, width))
        state["tuning"], state["reductions"] = tuple(tuning), reductions(tuning.reduction)
        self._load(weights or Weights.read(variant))
        if large and not weights:
            self._load_swings(read_archive(archive.path_of(variant, downloads.SWINGS)))

    def analyse(self, game: Game | Position, nodes: int, only: Sequence[Move] | None = None) -> Verdict:
        """The best move, of `only` if given, and its score. There must be a move. Nothing is kept between calls."""
        game = Game(game) if isinstance(game, Position) else game
        since = len(game.moves) - game.quiet_plies
        games.start(self.state, *_board(game.positions[since]))
        for move in game.moves[since:]:
            games.play(self.state, self._number(move))
        moves = {self._number(move): move for move in only or game.position.legal_moves()}
        move = moves[think(self.state, nodes, nodes, ~sum(1 << number for number in moves))]
        return Verdict(move, int(self.state["score"]), (move,), int(self.state["depth"]), int(self.state["nodes"]))

    def static(self, position: Position) -> int:
        """The score as the pieces stand."""
        games.start(self.state, *_board(position))
        return evaluate(self.state, 0, position.piece_count, position.turn)

    def self_play(self, count: int, nodes: int, seed: int, fewest: int = 0) -> IntRows:
        """About so many samples: rows of own, enemy and kings, turned so that the first mover is to move, and label."""
        samples, line = np.zeros((count + 2 * MAX_GAME + 1, 4), np.int64), np.zeros((MAX_GAME + 1, 2), np.int64)
        return samples[: games.self_play(self.state, samples, line, seed, nodes, fewest)]

    def searched_positions(self, nodes: int, seed: int) -> IntRows:
        """Rows of own, enemy, kings and side, from inside the searches of a few games."""
        self.state["sampling"], self.state["sampled"] = True, 0
        self.self_play(100, nodes, seed, 10)
        self.state["sampling"] = False
        return np.array(self.state["samples"][: self.state["sampled"]])

    def match(self, other: "NativeEngine", openings: Iterable[Position], nodes: int, their_nodes: int = 0) -> Tally:
        """Each opening twice, with the colours swapped. The other has as many nodes a move, unless told otherwise."""
        self.state["allowance"], other.state["allowance"] = nodes, their_nodes or nodes
        results = [0, 0, 0]
        for opening in openings:
            results[1 - games.duel(self.state, other.state, *_board(opening))] += 1
            results[1 + games.duel(other.state, self.state, *_board(opening))] += 1
        return Tally(*results)

    def _number(self, move: Move) -> int:
        bit_of = self.variant.bit_of
        wanted = [bit_of[move.start], bit_of[move.end], sum(map(bit_of.__getitem__, move.captured))]
        return next(
            number for number, row in enumerate(self.state["moves"][0]) if [row[START], row[END], row[TAKEN]] == wanted
        )

    def _load_swings(self, data: bytearray) -> None:
        state, by_sum = self.state, swing_by_sum(int(self.state["table_count"]))
        state["swings"][:, : len(data) // 2] = np.frombuffer(data, np.uint8).reshape(2, -1)
        state["swing_by_sum"][: len(by_sum)], state["has_swings"] = [*by_sum], True

    def _load(self, weights: Weights) -> None:
        state, shape = self.state, weights.shape
        places, links = np.array(shape.tables).T, np.pad(weights.links, [(0, 0), (0, UNITS - shape.units)])
        links = np.hstack([links[:, 0::2], links[:, 1::2]])
        state["table_count"], state["half_board"] = len(shape.tables), shape.geometry.army
        state["entries"][: shape.entries], state["bias"] = weights.entries, np.tile(links[-1], 2)
        for view, side, king in np.ndindex(2, 2, 2):
            units, tables = slice(view * UNITS, (view + 1) * UNITS), slice(view * VIEW, view * VIEW + len(shape.tables))
            state["starts"][tables] = shape.starts
            for bit in self.variant.geometry.bits:
                piece, feature = (side, king, bit.bit_length() - 1), shape.feature(view, side, king, bit)
                state["links"][piece][units], state["places"][piece][tables] = links[feature], places[feature]


def _board(position: Position) -> tuple[int, int, int, int]:
    return position.own, position.enemy, position.kings, int(position.turn)


@cache
def _endings(variant: Variant) -> Bytes:
    data = read_archive(archive.path_of(variant, "endings"))
    if variant in WITH_LARGE_ENDINGS:
        data += bytes(-len(data) % archive.BLOCK_SIZE) + read_archive(archive.path_of(variant, downloads.LARGE))
    return np.frombuffer(data, np.uint8)
