import json
import random
from pathlib import Path

import pytest

from game.rules import VARIANTS, Piece, Position, Side, read_fen
from game.rules.fast.generator import FastRules
from game.rules.fast.moves import CAPTURE, KING_STEP, MAN_STEP, total
from game.rules.perft import perft

PUBLISHED = json.loads((Path(__file__).parents[1] / "data" / "perft.json").read_text())


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["variant"])
def test_perft_matches_the_published_counts(case):
    position = read_fen(VARIANTS[case["variant"]], case["fen"])
    counts = [1, *(count for count in case["counts"] if count < 250_000)]
    assert [perft(position, depth, merged=case.get("merged", False)) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_fast_generator_gives_the_legal_moves_of_king_heavy_positions(variant):
    rng = random.Random(1)
    values = [[{bit: rng.getrandbits(40) for bit in variant.geometry.bits} for _ in range(2)] for _ in range(2)]
    rules = FastRules(variant, values)
    for _ in range(4000):
        share = rng.choice((0.2, 0.5, 0.8))
        squares = rng.sample(variant.board.squares, rng.randint(2, 5 * len(variant.bit_of) // 8))
        pieces = {square: Piece(Side(rng.random() < share), rng.random() < 0.5) for square in squares}
        position = Position.of(variant, pieces, rng.choice(list(Side)))
        own, enemy, kings, acc = position.own, position.enemy, position.kings, total(values, position)
        expected = []
        for move in position.legal_moves():
            after = position.after(move)
            progress = CAPTURE if move.captured else KING_STEP if pieces[move.start].king else MAN_STEP
            expected.append((after.enemy, after.own, after.kings, total(values, after), progress))
        found = [
            (own ^ move.own, enemy ^ move.taken, kings ^ move.kings, acc + move.delta, move.progress)
            for move in rules.moves(own, enemy, kings, position.turn)
        ]
        assert sorted(found) == sorted(expected), position
        captures = any(move.captured for move in position.legal_moves())
        assert bool(rules.can_capture[position.turn](own, enemy, kings)) == captures
