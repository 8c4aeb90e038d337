import random
from functools import cache

import pytest

from game.engine import Proof
from game.engine.data.probing import Probe, best_of, probe, probe_move
from game.rules import AMERICAN, RUSSIAN, SPANISH, Game, read_fen
from game.tasks import finish
from tests.engine.test_search import wander
from tools.engine.conversion import convert, random_ending, tables, won_endings


def samples(variant, count):
    rng = random.Random(5)
    sizes = [
        size for size in [(1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3)] if sum(size) <= tables(variant).max_pieces
    ]
    return [random_ending(variant, rng, *rng.choice(sizes)) for _ in range(count)]


def test_every_entry_follows_from_those_after_it(variant):
    endings = tables(variant)
    for position in samples(variant, 3000):
        if moves := position.legal_moves():
            best = best_of([probe_move(endings, position, move) for move in moves])
            found = probe(endings, position)
            if best.distance > Game(position).plies_until_draw:
                assert found.result == 0, position
                continue
            assert (found.result, found.distance) == (best.result, best.distance), position
            assert found.sure or not best.sure, position  # an unsure move may be one that nobody needs to play


def test_a_lone_king_keeps_to_the_draws_that_are_sure(engines):
    endings, met = tables(RUSSIAN), 0
    for position in samples(RUSSIAN, 1500):
        after = {move: probe_move(endings, position, move) for move in position.legal_moves()}
        if position.own.bit_count() == 1 and {Probe(0, 0), Probe(0, 0, sure=False)} <= {*after.values()}:
            met += 1
            assert after[finish(engines[RUSSIAN].analyse(Game(position), nodes=100)).move].sure, position
    assert met


def test_the_tables_agree_with_plain_search(variant):
    @cache
    def result(position, depth):
        """1 or -1 if the game is decided within so many plies."""
        moves = position.legal_moves()
        if not moves or not depth:
            return 0 if moves else -1
        return (
            1
            if any(result(position.after(move), depth - 1) < 0 for move in moves)
            else -min(result(position.after(move), depth - 1) for move in moves)
        )

    decided = {position: found for position in samples(variant, 150) if (found := result(position, 4))}
    assert len(decided) > 10
    assert {position: probe(tables(variant), position).result for position in decided} == decided


@pytest.mark.parametrize(
    ("variant", "fen", "proof"),
    [
        (AMERICAN, "B:WK32:BK1,K2", Proof.WIN),
        (AMERICAN, "B:WK28,K32:BK1,K5", Proof.DRAW),
        (AMERICAN, "W:WK32:BK1,K2", Proof.LOSS),
        (SPANISH, "W:WK1,K2,K3:BK30", Proof.WIN),
        (SPANISH, "W:WK2,K3,K4:BK32", Proof.DRAW),
    ],
    ids=["two kings", "double corners", "one king", "three with the long diagonal", "three without it"],
)
def test_classic_endings_have_their_known_results(engines, variant, fen, proof):
    assert finish(engines[variant].analyse(Game(read_fen(variant, fen)), nodes=500)).proof is proof


def test_won_endings_are_won_against_the_best_defence(variant):
    for game in convert(variant, won_endings(variant, 6, seed=1)):
        assert game.outcome.winner == game.start.turn


def test_no_win_is_claimed_that_the_count_takes_away(engines):
    endings = tables(AMERICAN)
    start = Game(read_fen(AMERICAN, "B:WK32:BK1,K2"))
    late = wander(start, 76, lambda position: probe(endings, position).distance > 10)
    assert finish(engines[AMERICAN].analyse(Game(late.position), nodes=2000)).proof is Proof.WIN
    verdict = finish(engines[AMERICAN].analyse(late, nodes=2000))
    assert (verdict.score, verdict.proof) == (0, None)


def test_the_loser_holds_out_longest(engine, variant):
    endings = tables(variant)
    lost = [each for each in samples(variant, 150) if probe(endings, each).result < 0 and each.legal_moves()]
    assert len(lost) > 10
    for position in lost:
        move = finish(engine.analyse(Game(position), nodes=200)).move
        assert probe_move(endings, position, move) == probe(endings, position)
