"""Training's player may search as it likes, but it must play the game's rules and see the game's scores."""

import random

import numpy as np
import pytest

from game.engine import loader
from game.engine.evaluation.accumulator import SCORE_SHIFT
from game.engine.evaluation.swings import STEPS, SUM_BITS
from game.rules import POOL, Piece, Position, Side, read_fen
from game.tasks import finish
from tests.engine.test_evaluation import learned_model, positions
from tools.engine.weights import Weights

pytestmark = pytest.mark.xdist_group("numba")  # imported late and in one process, since compiling takes a while


def test_its_moves_are_the_games(variant):
    from tools.engine.native import board

    rng, rules, rows = random.Random(4), board.rules_of(variant), np.zeros((board.MAX_MOVES, board.COLUMNS), np.int64)
    for _ in range(2000):
        turn, crowned = rng.choice(list(Side)), rng.choice((0.1, 0.7))
        squares = rng.sample(variant.board.squares, rng.randint(2, len(variant.bit_of) // 2))
        pieces = {each: Piece(turn if rng.random() < 0.3 else turn.other, rng.random() < crowned) for each in squares}
        position = Position.of(variant, pieces, turn)
        own, enemy, kings = position.own, position.enemy, position.kings
        moves = rows[: board.legal_moves(rules, rows, own, enemy, kings, int(turn))].tolist()
        found = [(own ^ start ^ end, enemy ^ taken, kings ^ change) for start, end, taken, change, _ in moves]
        expected = [(after.enemy, after.own, after.kings) for after in map(position.after, position.legal_moves())]
        assert sorted(found) == sorted(expected), position


def test_its_evaluation_is_the_games(variant):
    from tools.engine.native import evaluation
    from tools.engine.native.engine import NativeEngine

    compiled, model, by_sum = NativeEngine(variant), learned_model(variant), finish(loader.swing_by_sum(variant))
    for position in positions(variant, 500):
        assert compiled.static(position) == model.static(position), position
        board = position.own, position.enemy, position.kings, position.turn, position.piece_count
        estimate = model.evaluation.evaluate(model.accumulator(position), *board)
        fall, rise = divmod(estimate % 2**SCORE_SHIFT, 2**SUM_BITS)
        found = [
            evaluation.swing(compiled.state, 0, int(position.turn), way) for way in (evaluation.RISE, evaluation.FALL)
        ]
        assert found == [by_sum[rise], by_sum[fall]], position


def test_refining_moves_the_weights_towards_new_labels_and_no_further():
    from tools.engine.fit import fit
    from tools.engine.native.engine import NativeEngine

    shipped, player = Weights.read(POOL), NativeEngine(POOL, slots=1 << 10)
    samples = player.self_play(20_000, 30, seed=1)
    samples[:, 3] = np.minimum(10_000, samples[:, 3] + 2_000)  # as if the move were worth more than it is
    refined = NativeEngine(POOL, fit(POOL, samples, 3, 1, shipped)[0])
    boards = [Position(POOL, *row[:3], Side.FIRST) for row in samples[:300].tolist()]
    changes = [refined.static(board) - player.static(board) for board in boards]
    assert 2 < np.median(changes) < 30


def test_fitted_swings_are_wider_where_the_search_moved_the_score_further():
    from tools.engine.native.engine import NativeEngine
    from tools.engine.swings import fit

    shape, player = Weights.read(POOL).shape, NativeEngine(POOL, slots=1 << 10)
    calm, wild = (read_fen(POOL, fen) for fen in ("B:W29,30:B3,4", "B:W21,22,23:B10,11,12"))
    rows = [[each.own, each.enemy, 0, 0, rise] for each, rise in ((calm, 0), (wild, 80))]
    rises = np.frombuffer(fit(player, shape, np.array(rows * 200)), np.uint8).astype(int)
    sums = []
    for each in calm, wild:
        player.static(each)
        sums.append(rises[player.state["indices"][0, : len(shape.tables)]].sum())
    assert sums[1] > sums[0] + STEPS
