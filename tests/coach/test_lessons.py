import pytest

from game.coach import Answer, Tutor, lessons
from game.rules import AMERICAN, SPANISH, Game, Side, movegen

BOTH = pytest.mark.parametrize("variant", [AMERICAN, SPANISH])
COMMON = {"moving", "capturing", "forced-capture", "chains", "crowning", "two-for-one"}


def lesson(variant, name):
    return next(lesson for lesson in lessons(variant) if lesson.id == f"{variant.name}-{name}")


def taken(step):
    return {len(move.captured) for move in step.accepted}


def chains(position):
    return movegen.captures(position.variant, position.own, position.enemy, position.kings, position.turn)


def test_each_variant_teaches_its_own_rules():
    assert {lesson.id.partition("-")[2] for lesson in lessons(AMERICAN)} == COMMON
    assert {lesson.id.partition("-")[2] for lesson in lessons(SPANISH)} == COMMON | {"flying-king", "capture-laws"}


@pytest.mark.parametrize("lesson", lessons(AMERICAN) + lessons(SPANISH), ids=lambda lesson: lesson.id)
def test_a_lesson_can_be_played_to_its_end_by_legal_moves(lesson):
    tutor = Tutor(lesson)
    for step in lesson.steps:
        start = tutor.position
        assert start.turn is Side.FIRST and tutor.instruction
        for move in set(start.legal_moves()) - set(tutor.moves):
            assert (tutor.play(move), tutor.position) == (Answer(right=False), start)
        for move in tutor.moves:
            assert tutor.play(move) == Answer(True, step.reply, step is lesson.steps[-1])
            assert tutor.position == Game(start, filter(None, [move, step.reply])).position
        if step.reply:
            assert start.after(move).legal_moves() == [step.reply]
        played, praise = tutor.position, tutor.praise
        tutor.advance()
        assert praise or tutor.position == played
    assert praise


@BOTH
def test_the_positions_show_what_the_words_say(variant):
    assert [len(step.accepted) for step in lesson(variant, "moving").steps] == [7, 1]
    assert [len(step.position.legal_moves()) for step in lesson(variant, "capturing").steps] == [1, 1]
    assert [taken(step) for step in lesson(variant, "chains").steps] == [{2}, {3}]
    assert [taken(step) for step in lesson(variant, "two-for-one").steps] == [{0}, {2}, {0}, {2}]
    first, *_, exchange = lesson(variant, "forced-capture").steps
    assert taken(first) == taken(exchange) == {1}
    crown, back, stop = lesson(variant, "crowning").steps
    assert all(step.position.crowns(move) for step in (crown, stop) for move in step.accepted)
    assert all(move.captured and move.end < move.start for move in back.accepted)
    assert chains(stop.position.after(stop.accepted[0])._replace(turn=Side.FIRST))


def test_the_capture_laws_bind_only_in_spanish_draughts():
    assert taken(lesson(AMERICAN, "forced-capture").steps[1]) == {1, 2}
    pieces, kings = lesson(SPANISH, "capture-laws").steps
    assert [(len(chains(step.position)), len(step.accepted)) for step in (pieces, kings)] == [(2, 1), (2, 1)]
    assert (taken(pieces), kings.position.pieces()[kings.accepted[0].captured[0]].king) == ({2}, True)


def test_the_king_flies():
    slide, far, turn = lesson(SPANISH, "flying-king").steps
    assert ([str(move) for move in slide.accepted], len(far.accepted), taken(turn)) == (["1-32"], 3, {2})
