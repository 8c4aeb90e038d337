"""Puzzles and reviews, by taps on a phone."""

import pytest


@pytest.fixture(scope="module")
def shared_player(shared_device, shared_site):
    return shared_device(reduced_motion="reduce").play(shared_site)


def test_a_puzzle_is_solved_by_taps_and_stays_solved(player):
    player.tap("puzzles", "next")
    puzzle, solution = player.read("[scenes.top.puzzle.id, [move.path for move in scenes.top.puzzle.moves]]")
    for path in solution[::2]:
        assert "Solved!" not in player.announced[-1]
        player.move(*path)
    assert "Solved!" in player.announced[-1]
    player.page.reload()
    assert player.arrive().read("list(stage.profile.solved_puzzles())") == [puzzle]


def test_a_mistake_is_found_by_the_review_and_retried_by_taps(player):
    # 9-14 gives a man away for nothing.
    player.run("set_up('B:W17,21,25,29,30:B2,3,4,8,9')")
    player.settle()
    player.move(9, 14)
    player.move(17, 10)
    player.tap("more", "resign", "yes", "review", "next-mistake")
    ply, played, best = player.read(
        "[(each.ply, each.move.path, each.best.path) for each in scenes.top.review.mistakes()][0]"
    )
    assert (ply, played) == (0, [9, 14])

    player.tap("retry")
    player.move(*played)
    assert player.read("scenes.top.judged.grade.faulty")
    player.tap("retry")
    player.move(*best)
    assert not player.read("scenes.top.judged.grade.faulty")
