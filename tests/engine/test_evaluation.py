import random
from itertools import islice

import numpy as np

from game.engine import loader
from game.engine.data import archive
from game.engine.evaluation.accumulator import build_model
from game.engine.evaluation.features import FINE
from game.engine.evaluation.handmade import Handmade
from game.engine.evaluation.learned import fits
from game.engine.evaluation.swings import SUM_BITS, SUM_MASK
from game.rules import INTERNATIONAL, Piece, Position, Side
from game.tasks import finish
from tools.engine.command import read_archive
from tools.engine.weights import Weights


def positions(variant, count):
    """Of any material that the evaluation covers, which is far beyond what the evaluation was fitted on."""
    rng = random.Random(3)
    for _ in range(count):
        sides = [side for side in Side for _ in range(rng.randint(1, variant.geometry.army))]
        crowned = rng.choice((0, 0.2, 1))
        squares = rng.sample(variant.board.squares, len(sides))
        pieces = {square: Piece(side, rng.random() < crowned) for square, side in zip(squares, sides, strict=True)}
        if fits(position := Position.of(variant, pieces, rng.choice(list(Side)))):
            yield position


def learned_model(variant):
    return finish(build_model(variant, finish(loader.evaluation(variant))))


def test_the_long_arithmetic_gives_what_the_weights_say(variant):
    model, weights = learned_model(variant), Weights.read(variant)
    shape = weights.shape
    for position in positions(variant, 1500):
        pieces = position.pieces().items()
        active = [shape.feature(position.turn, side, king, variant.bit_of[square]) for square, (side, king) in pieces]
        units = np.maximum(0, weights.links[[*active, shape.features]].sum(axis=0))
        expected = (units[0::2].sum() - units[1::2].sum()) / 2**FINE
        for table, start in zip(shape.tables, shape.starts, strict=True):
            change, weight = divmod(int(weights.entries[start + sum(table[each] for each in active)]) + 32768, 65536)
            expected += weight - 32768 + change * (len(active) - variant.geometry.army) / 2**FINE
        assert abs(model.static(position) - expected) <= 0.501, position


def test_weights_are_read_as_they_were_written(tmp_path):
    weights = Weights.read(INTERNATIONAL)
    weights.write(tmp_path / "weights.bin")
    assert read_archive(tmp_path / "weights.bin") == read_archive(archive.path_of(INTERNATIONAL, "weights"))


def test_neither_evaluation_cares_about_colour(variant):
    for model in learned_model(variant), finish(build_model(variant, Handmade(variant))):
        for position in positions(variant, 200):
            assert model.static(position) == model.static(position.turned())


def test_the_jump_counters_and_the_remembered_captures_match_the_generator(variant):
    model = finish(build_model(variant, Handmade(variant)))
    remembered = 0
    for position in positions(variant, 6000):
        board, side, acc = (position.own, position.enemy, position.kings), position.turn, model.accumulator(position)
        cache, ready = model.capture_caches[side], acc & model.capture_masks[side]
        complications, moves = cache.plain.get(ready, (0, ()))
        if moves and not acc & complications:
            remembered += 1
        elif ready:
            moves = cache.find(ready, acc, *board)
        assert [*moves] == [*model.rules.captures[side](*board)], position
    assert remembered > 50


def test_a_remembered_double_jump_is_not_given_where_one_square_changes_it(variant):
    model, changed = finish(build_model(variant, Handmade(variant))), 0
    doubles = (each for each in positions(variant, 6000) if any(len(move.captured) == 2 for move in each.legal_moves()))
    for position in islice(doubles, 40):
        side, pieces, met = position.turn, position.pieces(), set()
        others = [Piece(side.other, False), Piece(side.other, True), Piece(side, True)]
        neighbours = [pieces | {square: piece} for square in variant.board.squares for piece in others]
        neighbours += [{each: pieces[each] for each in pieces if each != square} for square in pieces]
        for each in position, position, *(Position.of(variant, each, side) for each in neighbours):
            board, acc = (each.own, each.enemy, each.kings), model.accumulator(each)
            if ready := acc & model.capture_masks[side]:
                met.add(moves := tuple(model.capture_caches[side].find(ready, acc, *board)))
                assert moves == tuple(model.rules.captures[side](*board)), each
        changed += len(met) > 1
    assert changed > 30


def test_the_sums_of_the_tables_fit_their_places(variant):
    assert finish(loader.swing_by_sum(variant))
    patterns = finish(loader.evaluation(variant)).patterns
    tables = [[*map(int, set(patterns[number]))] for number in range(len(patterns.sizes))]
    for shift in 0, SUM_BITS:
        assert sum(max(entry >> shift & SUM_MASK for entry in table) for table in tables) <= SUM_MASK
    assert sum(max(map(abs, table)) for table in tables) < 2**53  # so floats add them exactly
