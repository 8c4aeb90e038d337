import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.rules import AMERICAN, SPANISH, VARIANTS, Piece, Position, Side, read_fen, read_move, short_text, write_fen
from game.rules.obstacles import Obstacle, obstacle
from tests.rules import reference

DATA = Path(__file__).parent.parent / "data"
CASES = json.loads((DATA / "rule_cases.json").read_text())


@st.composite
def king_heavy_positions(draw):
    rng = draw(st.randoms(use_true_random=True))
    turn = Side(rng.randrange(2))
    squares = rng.sample(range(1, 33), rng.randint(2, 16))
    pieces = {square: Piece(turn if rng.random() < 0.3 else turn.other, rng.random() < 0.7) for square in squares}
    return Position.of(rng.choice([AMERICAN, SPANISH]), pieces, turn)


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_rule_case(case):
    position = read_fen(VARIANTS[case["variant"]], case["fen"])
    assert [str(move) for move in position.legal_moves()] == case["moves"]
    assert {text: write_fen(position.after(read_move(position, text))) for text in case["after"]} == case["after"]
    if "same_moves_other_stops" in case:
        assert [str(read_move(position, text)) for text in case["same_moves_other_stops"]] == case["moves"]


@settings(max_examples=1500)
@given(king_heavy_positions())
def test_moves_and_their_results_agree_with_the_reference(position):
    name, fen = position.variant.name, write_fen(position)
    moves = position.legal_moves()
    assert [str(move) for move in moves] == reference.legal_moves(name, fen)
    for move in moves[:4]:
        assert write_fen(position.after(move)) == reference.apply_move(name, fen, str(move))


@settings(max_examples=500)
@given(king_heavy_positions())
def test_every_spelling_of_a_move_reads_back_as_that_move(position):
    name, fen = position.variant.name, write_fen(position)
    assert read_fen(position.variant, fen) == position
    for move in position.legal_moves():
        assert read_move(position, short_text(position, move)) == read_move(position, str(move)) == move
    for text in reference.legal_moves(name, fen, every_landing=True)[:6]:
        assert write_fen(position.after(read_move(position, text))) == reference.apply_move(name, fen, text)


@pytest.mark.parametrize("published", json.loads((DATA / "perft.json").read_text()), ids=lambda row: row["variant"])
def test_full_paths_match_the_published_perft(published):
    def count(position, depth):
        moves = position.legal_moves()
        return len(moves) if depth == 1 else sum(count(position.after(move), depth - 1) for move in moves)

    assert count(Position.initial(VARIANTS[published["variant"]]), 6) == published["counts"][5]


def test_the_long_diagonal_starts_on_the_left_in_american_and_on_the_right_in_spanish():
    assert (AMERICAN.cell(4), AMERICAN.cell(29)) == ((0, 0), (7, 7))
    assert (SPANISH.cell(1), SPANISH.cell(32)) == ((7, 0), (0, 7))


@pytest.mark.parametrize(
    ("variant", "fen", "square", "expected"),
    [
        (AMERICAN, "B:W21-32:B1-12", 1, Obstacle.BLOCKED),
        (AMERICAN, "B:W21-32:B1-12", 9, None),
        (AMERICAN, "B:W18,32:B1,14", 1, Obstacle.MUST_CAPTURE),
        (SPANISH, "W:W9,12:B13,15,23", 9, Obstacle.MOST_PIECES),
        (SPANISH, "W:W9,12:BK13,15", 12, Obstacle.MOST_KINGS),
    ],
)
def test_a_piece_that_may_not_move_has_a_reason(variant, fen, square, expected):
    assert obstacle(read_fen(variant, fen), square) is expected
