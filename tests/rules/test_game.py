import pickle
import random

import pytest

from game.rules import AMERICAN, SPANISH, Game, IllegalMoveError, Move, Outcome, Side, Termination, read_fen
from game.rules.plausibility import impossibility


def wander(game, plies, seed=0):
    """King moves that repeat no position and offer no capture."""
    rng = random.Random(seed)
    for _ in range(plies):
        fresh = [game.play(move) for move in game.position.legal_moves()]
        fresh = [each for each in fresh if each.position not in game.positions and each.quiet_plies]
        game = rng.choice([each for each in fresh if not each.position.legal_moves()[0].captured])
    return game


def test_capturing_the_last_piece_wins():
    assert Game(read_fen(AMERICAN, "B:W14:B9"), ["9x18"]).outcome == Outcome(Termination.ALL_CAPTURED, Side.FIRST)


def test_a_blocked_side_loses_only_on_its_own_turn():
    assert Game(read_fen(AMERICAN, "B:W32:B28")).outcome == Outcome(Termination.BLOCKED, Side.SECOND)
    assert Game(read_fen(AMERICAN, "W:W32:B28")).outcome is None


def test_the_third_occurrence_draws_and_the_second_does_not():
    there_and_back = ["1-5", "32-28", "5-1", "28-32"]
    start = read_fen(AMERICAN, "B:WK32:BK1")
    assert Game(start, there_and_back * 2).until(7).outcome is None
    assert Game(start, there_and_back * 2).outcome == Outcome(Termination.REPETITION)


@pytest.mark.parametrize(("variant", "plies"), [(AMERICAN, 80), (SPANISH, 40)])
def test_no_progress_draws_after_the_variants_count(variant, plies):
    game = wander(Game(read_fen(variant, "B:WK1,K2:BK30,K31")), plies)
    assert (game.until(plies - 1).outcome, game.until(plies - 1).plies_until_draw) == (None, 1)
    assert game.outcome == Outcome(Termination.NO_PROGRESS)


def test_a_mans_move_or_a_capture_restarts_the_count():
    game = Game(read_fen(AMERICAN, "B:WK32,K18:BK1,4,K10"), ["1-5", "32-28", "4-8", "18-14", "10x17"])
    assert [game.until(ply).quiet_plies for ply in range(6)] == [0, 1, 2, 0, 1, 0]


def test_a_win_on_the_last_move_of_the_count_is_a_win():
    shuffle = ["32-28", "23-18", "28-32", "18-23"]
    start = read_fen(AMERICAN, "B:WK18,K19,K24,K27:BK28")
    game = Game(start, ["28-32", "18-23", *shuffle * 19, "32-28", "27-32"])
    assert game.plies_until_draw == 0
    assert game.outcome == Outcome(Termination.BLOCKED, Side.SECOND)


def test_resigning_and_agreeing_end_the_game_and_leave_the_original_alone():
    game = Game.new(SPANISH).play("10-14")
    assert game.resign(Side.FIRST).outcome == Outcome(Termination.RESIGNATION, Side.SECOND)
    assert game.agree_draw().outcome == Outcome(Termination.AGREEMENT)
    assert game.outcome is None
    assert game.agree_draw().until(1) == game == pickle.loads(pickle.dumps(game))


def test_a_made_up_move_is_refused():
    with pytest.raises(IllegalMoveError, match="cannot move that way"):
        Game.new(AMERICAN).play(Move((9, 18)))


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("B:W21-32:B1-12", None),
        ("B:W:B1", "Light needs at least one piece."),
        ("B:W32:B1-13", "Dark has 13 pieces, and 12 is the most."),
        ("B:W20:B5,30", "The man on square 30 is on the far row: it would be a king."),
        ("B:W2:B5", "The man on square 2 is on the far row: it would be a king."),
        ("B:W32:B28", "Dark has no move, so the game is already over."),
    ],
)
def test_an_impossible_position_is_explained(fen, reason):
    assert impossibility(read_fen(AMERICAN, fen), ("Dark", "Light")) == reason
