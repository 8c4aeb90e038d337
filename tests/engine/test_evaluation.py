import random

import numpy as np

from game.engine import archive, knowledge
from game.engine.handmade import Handmade
from game.engine.regions import FEATURES, FULL_BOARD, TABLE_STARTS, TABLES, UNIT_SCALE, feature
from game.engine.tally import build_model
from game.rules import Piece, Position, Side
from game.tasks import finish
from tools.engine.weights import Weights


def positions(variant, count):
    """Of any material up to twelve a side, which is far beyond what the evaluation was fitted on."""
    rng = random.Random(3)
    for _ in range(count):
        sides = [Side.FIRST] * rng.randint(1, 12) + [Side.SECOND] * rng.randint(1, 12)
        crowned = rng.choice((0, 0.2, 1))
        squares = rng.sample(range(1, 33), len(sides))
        pieces = {square: Piece(side, rng.random() < crowned) for square, side in zip(squares, sides, strict=True)}
        yield Position.of(variant, pieces, rng.choice(list(Side)))


def score(model, position):
    board = position.own, position.enemy, position.kings
    return model.evaluation.evaluate(model.tally(position), *board, position.turn, len(position.pieces()))


def learned_model(variant):
    return finish(build_model(variant, finish(knowledge.evaluation(variant))))


def test_the_long_arithmetic_gives_what_the_weights_say(variant):
    model, weights = learned_model(variant), Weights.read(archive.path_of(variant, "weights"))
    for position in positions(variant, 1500):
        pieces = position.pieces().items()
        active = [feature(position.turn, side, king, variant.bit_of[square]) for square, (side, king) in pieces]
        units = np.maximum(0, weights.links[[*active, FEATURES]].sum(axis=0))
        expected = (units[0::2].sum() - units[1::2].sum()) / UNIT_SCALE
        for table, start in zip(TABLES, TABLE_STARTS, strict=True):
            excess, ending = divmod(int(weights.entries[start + sum(table[each] for each in active)]) + 32768, 65536)
            expected += ending - 32768 + excess * len(active) / FULL_BOARD
        assert abs(score(model, position) - expected) <= 0.501, position


def test_neither_evaluation_cares_about_colour(variant):
    for model in learned_model(variant), finish(build_model(variant, Handmade(variant))):
        for position in positions(variant, 200):
            turned = {33 - square: Piece(side.other, king) for square, (side, king) in position.pieces().items()}
            assert score(model, position) == score(model, Position.of(variant, turned, position.turn.other))


def test_the_alarms_and_the_remembered_captures_match_the_generator(variant):
    model = finish(build_model(variant, Handmade(variant)))
    remembered = 0
    for position in positions(variant, 6000):
        board, side, tally = (position.own, position.enemy, position.kings), position.turn, model.tally(position)
        known, ringing = model.known[side], tally & model.alarms[side]
        complications, moves = known.plain.get(ringing, (0, ()))
        if moves and not tally & complications:
            remembered += 1
        elif ringing:
            moves = known.find(ringing, tally, *board)
        assert [*moves] == [*model.rules.captures[side](*board)], position
    assert remembered > 50
