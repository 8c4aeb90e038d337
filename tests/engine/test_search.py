import random
from itertools import count, islice

import pytest

from game.engine import LEVELS, Engine, Proof, loader
from game.engine.driver import SearchDriver
from game.engine.request import Request
from game.engine.search.root import Limit
from game.engine.search.tuning import TUNING
from game.rules import AMERICAN, SPANISH, Game, IllegalMoveError, Move, Piece, Position, Side, read_fen, read_move
from game.tasks import finish
from tools.engine.matches import deck


def game_of(fen, *moves, variant=AMERICAN):
    return Game(read_fen(variant, fen), moves)


def wander(game, plies, keep=lambda position: True):
    """King moves that repeat no position and offer no capture."""
    if not plies:
        return game
    for move in game.position.legal_moves():
        after = game.play(move)
        replies = after.position.legal_moves()
        fresh = after.quiet_plies and after.position not in game.positions and replies and not replies[0].captured
        if fresh and keep(after.position) and (found := wander(after, plies - 1, keep)):
            return found
    return None


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
@pytest.mark.parametrize("fen", ["B:W8,11:B4", "B:W8,11:B"], ids=["blocked", "captured"])
def test_a_computer_with_no_move_says_so_and_does_not_stall(engines, level, fen):
    verdict = finish(engines[AMERICAN].choose(game_of(fen), level, random.Random(0)))
    assert (verdict.move, verdict.proof, verdict.plies) == (None, Proof.LOSS, 0)


def test_a_block_is_seen_as_a_win(engines):
    verdict = finish(engines[AMERICAN].analyse(game_of("W:W8,15,29,30,31:B4"), nodes=2000))
    assert (verdict.proof, verdict.plies) == (Proof.WIN, 1)


def test_it_gives_one_man_to_take_two(engines):
    verdict = finish(engines[AMERICAN].analyse(game_of("B:W22,24,27,32:B8,11,13,16"), nodes=3000))
    assert [len(move.captured) for move in verdict.line[:3]] == [0, 1, 2]
    assert verdict.score > 50


def test_a_forced_move_is_played_at_once_but_analysed_in_full(engines):
    engine, game = engines[AMERICAN], Game(Position.initial(AMERICAN), ["11-15", "22-18"])
    assert finish(engine.choose(game, LEVELS["master"], random.Random(0))).nodes < 20
    verdict = finish(engine.analyse(game, nodes=3000))
    assert verdict.depth > 4
    assert abs(verdict.score) < 30


def test_the_line_can_be_played_and_the_nodes_are_kept_to(engine, variant):
    for game in deck(variant, 8):
        verdict = finish(engine.analyse(game, nodes=2500))
        assert verdict.nodes == 2500
        assert verdict.line[0] == verdict.move
        assert len(Game(game.position, verdict.line).moves) > 2


def test_only_the_given_moves_are_considered(engines):
    engine, game = engines[AMERICAN], Game(Position.initial(AMERICAN), ["11-15", "23-19"])
    blunder = read_move(game.position, "12-16")
    verdict = finish(engine.analyse(game, nodes=3000, only=[blunder]))
    assert verdict.move == blunder
    assert verdict.score < finish(engine.analyse(game, nodes=3000)).score - 50
    with pytest.raises(IllegalMoveError):
        finish(engine.analyse(game, nodes=10, only=[Move((1, 32))]))


def test_each_depth_is_reported(engine, variant):
    verdicts = []
    finish(engine.analyse(Game.new(variant), nodes=20_000, on_depth=verdicts.append))
    assert [verdict.depth for verdict in verdicts[:7]] == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("name", ["expert", "master"])
def test_only_master_skips_depths_and_not_on_the_big_board(variant, name):
    level, verdicts = LEVELS[name].suited_to(variant)._replace(nodes=10**6, depth=7), []
    request = Request(Game.new(variant), level, lambda: False, on_depth=verdicts.append)
    finish(SearchDriver(variant, TUNING).choose(request, random.Random(0), use_book=False))
    skipped = {*range(1, 8)} - {verdict.depth for verdict in verdicts}
    assert skipped == ({5, 6} if name == "master" and variant.board.size == 8 else set())


@pytest.mark.parametrize(
    ("last", "depths"),
    [(1, [1]), (3, [1, 2, 3]), (4, [1, 2, 3, 4]), (9, [1, 2, 3, 4, 7, 9]), (10, [1, 2, 3, 4, 7, 10])],
)
def test_a_stride_skips_neither_the_first_depths_nor_the_last(last, depths):
    assert Limit(1, last, bool, stride=3).depths == depths
    assert Limit(1, last, bool).depths == [*range(1, last + 1)]


def test_time_is_read_from_the_clock(variant):
    ticks = count()
    verdict = finish(Engine(variant, clock=lambda: next(ticks) / 1000).analyse(Game.new(variant), ms=40))
    assert verdict.move
    assert 100 < verdict.nodes < 6000


def test_loading_is_no_part_of_the_time(data_folder):
    engine = Engine(AMERICAN, clock=lambda: len(loader._loaded))  # a second for each file
    assert finish(engine.analyse(Game.new(AMERICAN), ms=10, nodes=1000)).nodes == 1000


def test_time_stops_even_the_first_pass():
    ticks = count()
    game = Game(read_fen(SPANISH, "W:WK1,K2,K3,K4:BK29,K30,K31,K32"))
    verdict = finish(Engine(SPANISH, clock=lambda: next(ticks)).analyse(game, ms=2500))
    assert verdict.move
    assert verdict.nodes < len(game.position.legal_moves())


def test_master_does_not_dwell_on_an_obvious_move(engines):
    master, rng = LEVELS["master"]._replace(nodes=24_000), random.Random(0)
    shot, calm = game_of("B:W22,24,27,32:B8,11,13,16"), deck(AMERICAN, 1)[0]
    verdict = finish(engines[AMERICAN].choose(shot, master, rng))
    assert verdict.move == finish(engines[AMERICAN].analyse(shot, nodes=24_000)).move
    assert verdict.nodes < 12_000
    assert finish(engines[AMERICAN].choose(calm, master, rng, book=False)).nodes == 24_000


def test_master_answers_at_once_a_move_that_it_foresaw_and_expert_foresees_nothing(engine, variant):
    game, rng = Game(Position.of(variant, _MEN, Side.FIRST)), random.Random(0)
    for name, foreseen in ("master", 3), ("expert", 0):
        level = LEVELS[name]._replace(nodes=1500)
        finish(engine.ponder(game, level, rng))
        steps = [len([*engine.choose(game.play(move), level, rng)]) for move in game.position.legal_moves()]
        assert steps.count(0) == foreseen


_MEN = {square: Piece(Side.FIRST if square < 16 else Side.SECOND, king=False) for square in (9, 10, 11, 26, 27, 28)}


def test_a_dropped_search_and_another_engine_change_no_answer(engine, variant):
    game, other = deck(variant, 2)
    expected = finish(Engine(variant).analyse(game, nodes=4000))
    list(islice(engine.analyse(other, nodes=10**6), 150))
    engine.forget()
    rival, task = Engine(variant).analyse(other, nodes=10**6), engine.analyse(game, nodes=4000)
    with pytest.raises(StopIteration) as stop:
        for _ in rival:
            next(task)
    assert stop.value.value == expected


def test_the_search_yields_every_few_hundred_nodes(engine, variant):
    assert sum(1 for _ in engine.analyse(Game.new(variant), nodes=20_000)) > 150


def test_the_loser_takes_a_third_repetition_and_the_winner_avoids_it(engines):
    there_and_back = ["1-5", "32-28", "5-1", "28-32"]
    behind = game_of("B:WK32:BK1,K2,K3,K4,K12", *there_and_back, *there_and_back[:3])
    verdict = finish(engines[AMERICAN].analyse(behind, nodes=2000))
    assert (str(verdict.move), verdict.score) == ("28-32", 0)

    ahead = game_of("W:WK28:BK5,K2,K3,K4,K12", "28-32", "5-1", "32-28", "1-5", "28-32", "5-1", "32-28")
    back = read_move(ahead.position, "1-5")
    assert finish(engines[AMERICAN].analyse(ahead, nodes=2000, only=[back])).score == 0
    assert finish(engines[AMERICAN].analyse(ahead, nodes=2000)).score > 200


def test_a_second_occurrence_is_no_draw_even_after_a_search_that_met_a_third(engines):
    engine, there_and_back = engines[AMERICAN], ["1-5", "32-28", "5-1", "28-32"]
    twice = game_of("B:WK32:BK1,K2,K3,K4,K12", *there_and_back, *there_and_back[:2])
    finish(engine.analyse(twice, nodes=3000))
    assert finish(engine.analyse(twice.until(3), nodes=3000)).score < -200


def test_a_lead_is_worth_nothing_when_the_count_runs_out_first(engine, variant):
    fresh = Game(Position.of(variant, _KINGS, Side.FIRST))
    late = wander(fresh, 2 * variant.no_progress_moves - 1)
    assert finish(engine.analyse(Game(late.position), nodes=20_000)).score < -50
    assert finish(engine.analyse(late, nodes=20_000)).score == 0
    assert finish(engine.analyse(Game(late.position), nodes=20_000)).score < -50


_KINGS = {square: Piece(Side(square > 16), king=True) for square in (1, 2, 3, 5, 31)}


def test_any_position_that_can_be_set_up_gets_a_legal_move(engine, variant):
    rng = random.Random(2)
    for _ in range(150):
        share, crowned = rng.random(), rng.random()
        squares = rng.sample(variant.board.squares, rng.choice((2, 3, 4, 5, 12, 20, 28)))
        pieces = {square: Piece(Side(rng.random() < share), rng.random() < crowned) for square in squares}
        game = Game(Position.of(variant, pieces, rng.choice(list(Side))))
        verdict = finish(engine.analyse(game, nodes=300))
        assert verdict.move in (game.position.legal_moves() or [None])
        Game(game.position, verdict.line)


def test_an_engine_refuses_the_other_variant(engines):
    with pytest.raises(ValueError, match="spanish"):
        finish(engines[AMERICAN].analyse(Game.new(SPANISH)))
