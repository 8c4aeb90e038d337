import random
from functools import cache

import pytest

from game.engine import Proof, loader
from game.engine.data.probing import probe, probe_move, probe_root, probe_under
from game.engine.loader import WITH_LARGE_ENDINGS
from game.engine.verdict import TABLE_WIN
from game.rules import AMERICAN, BRAZILIAN, RUSSIAN, SPANISH, Game, read_fen
from game.rules.counts import Counts
from game.tasks import finish
from tests.engine.test_search import wander
from tools.engine.conversion import convert, random_ending, tables, won_endings


def samples(variant, count):
    rng, most = random.Random(5), tables(variant).max_pieces
    sizes = [(own, enemy) for own in range(1, most) for enemy in range(1, most + 1 - own)]
    return [random_ending(variant, rng, *rng.choice(sizes)) for _ in range(count)]


def test_every_entry_follows_from_those_after_it(variant):
    endings = tables(variant)
    for position in samples(variant, 2000):
        game, found = Game(position), probe(endings, position)
        if moves := position.legal_moves():
            best = finish(probe_root(endings, game, moves, {})).score
            result, distance = (best > 0) - (best < 0), TABLE_WIN - abs(best) if best else 0
            if distance > game.plies_until_draw and not found.result:
                continue
            assert found.result == result, position
            assert abs(found.distance - distance) <= (position.piece_count == 5), position  # those are rounded


def test_the_large_table_leaves_the_first_as_it_is():
    for variant in WITH_LARGE_ENDINGS:
        small = finish(loader.tablebase(variant))
        fewer = [position for position in samples(variant, 500) if position.piece_count <= small.max_pieces]
        assert (small.max_pieces, tables(variant).max_pieces) == (4, 5)
        assert [probe(small, position) for position in fewer] == [probe(tables(variant), each) for each in fewer]


@pytest.mark.parametrize("variant", [RUSSIAN, BRAZILIAN], ids=str)
def test_a_king_that_is_driven_off_the_long_diagonal_in_time_is_still_caught(engines, variant):
    endings, rng, long = tables(variant), random.Random(3), []
    while len(long) < 4:
        game = Game(random_ending(variant, rng, 3, 1))
        result, distance = probe(endings, game.position)
        if result > 0 and game.counts.on_diagonal and distance > game.counts.on_diagonal:
            long.append(game.position)
    for game in convert(variant, long):
        assert game.outcome.winner == game.start.turn


def test_the_long_diagonals_count_is_followed_as_plain_search_follows_it():
    endings, rng, spoiled = tables(RUSSIAN), random.Random(4), 0

    def result(position, counts):
        if counts.on_diagonal is None or counts == Counts.at(position) or not position.legal_moves():
            return probe(endings, position).result
        afters = ((move, position.after(move)) for move in position.legal_moves() if counts.on_diagonal)
        return max((-result(after, counts.after(position, move, after)) for move, after in afters), default=0)

    for _ in range(1200):
        position = random_ending(RUSSIAN, rng, *rng.choice([(3, 1), (1, 3)]))
        fresh = Counts.at(position)
        if fresh.on_diagonal and probe(endings, position).result:
            left = {limit: rng.randint(1, 3) for limit in fresh.endings if limit.on_long_diagonal}
            counts = fresh._replace(endings=fresh.endings | left)
            assert finish(probe_under(endings, position, counts, {})).result == result(position, counts), position
            spoiled += not result(position, counts)
    assert spoiled


def test_the_tables_agree_with_plain_search(variant):
    @cache
    def wins(position, plies):
        return plies > 0 and any(loses(position.after(move), plies - 1) for move in position.legal_moves())

    def loses(position, plies):
        return all(wins(position.after(move), plies - 1) for move in position.legal_moves())

    decided = {each: found for each in samples(variant, 150) if (found := wins(each, 4) - loses(each, 4))}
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
        (AMERICAN, "B:WK28,K32:BK1,K2,K3", Proof.WIN),
        (AMERICAN, "W:WK28,K32:BK1,K2,K3", Proof.LOSS),
        (SPANISH, "W:WK1,K2,K3:BK29,K30", Proof.DRAW),
    ],
    ids=[
        "two kings",
        "double corners",
        "one king",
        "three with the long diagonal",
        "three without it",
        "three kings",
        "two against three",
        "three flying kings",
    ],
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
        verdict = finish(engine.analyse(Game(position), nodes=200))
        scores = {move: probe_move(endings, position, move).score for move in position.legal_moves()}
        if not Game(position).counts.on_diagonal:  # where holding on may be longer than the table thinks
            assert scores[verdict.move] == max(scores.values())
