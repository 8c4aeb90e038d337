"""Review, analysis, puzzles and lessons on the screen."""

from datetime import date
from types import SimpleNamespace

import pytest

from game.coach.lessons.syllabus import lessons
from game.coach.manual.topics import TOPICS
from game.coach.review.grades import Grade
from game.host.protocol import Pasted
from game.rules import VARIANTS, Side, read_fen, read_move
from tools.screens.audit import drawn_text
from tools.screens.driver import Driver
from tools.screens.tour import OPENING


def shown(player):
    return " ".join(text for text, _ in drawn_text(player))


def test_a_mistake_is_found_retried_and_kept_with_the_game(player):
    player.set_up(moves=f"{OPENING} 27x18", level="beginner", human=Side.FIRST)
    player.tap("more", "resign", "yes", "review")
    scene, last = player.scene, len(OPENING.split())
    graph = player.control("graph")
    player.touch((graph.x_of(last), graph.rect.centery))
    player.settle()
    mistake = scene.review.moves[last - 1]
    assert (scene.cursor.ply, list(scene.board.arrows)) == (last, [mistake.best])
    assert mistake.grade in (Grade.MISTAKE, Grade.BLUNDER)
    player.tap("retry")
    player.tap_squares(*mistake.move.path)
    assert "Not that one" in shown(player)
    player.tap("retry")
    player.tap_squares(*mistake.best.path)
    assert "Right!" in shown(player)
    player.tap("back")
    assert scene.cursor.line == scene.record.game

    again = Driver(store=player.host.store)
    again.tap("library", "games=0")
    again.touch(again.control("review").rect.center)
    assert again.scene.review.done


@pytest.mark.parametrize("human", Side)
def test_practice_visits_only_the_players_own_mistakes_and_hides_the_answers(player, human):
    player.set_up(moves=f"{OPENING} 27x18 11-16 20x11x4" + " 6-9" * human, level="beginner", human=human)
    player.tap("more", "resign", "yes", "review")
    visited = []
    while key := next(filter(player.layer.find, ["practise", "onward"]), None):
        player.tap(key)
        if mistake := player.scene.retrying:
            assert not player.scene.board.arrows
            visited.append(mistake)
            player.tap_squares(*mistake.best.path)
    assert visited == player.scene.review.mistakes(human)
    assert player.scene.review.mistakes(Side.FIRST)


def test_a_review_can_be_stopped_and_resumed(player):
    player.send(Pasted(OPENING))
    player.touch(player.control("review").rect.center)
    player.tap("stop")
    assert not player.scene.review.done
    player.tap("resume")
    assert player.scene.review.done


def test_a_side_line_is_analysed_and_one_tap_leads_back(player):
    player.send(Pasted('[FEN "B:WK32:BK18,K10"] 1. 10-15 32-28 *'))
    scene = player.scene
    player.tap_squares(18, 23)
    assert "Dark wins" in shown(player)
    assert scene.board.arrows
    player.tap("to-game")
    assert (scene.cursor.ply, scene.cursor.line) == (0, scene.record.game)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_daily_puzzle_refutes_a_wrong_try_and_starts_a_streak(player, variant, monkeypatch):
    today = date(2027, 1, 1)
    monkeypatch.setattr("game.ui.panels.daily.date", SimpleNamespace(today=lambda: today))
    player.tap("puzzles")
    player.choose_rules(variant)
    player.tap("daily")
    scene = player.scene
    attempt = scene.attempt
    player.tap_squares(
        *next(move for move in attempt.cursor.game.position.legal_moves() if move != attempt.cursor.next_move).path
    )
    assert len(scene.board.game.moves) > 1
    player.tap("retry")
    while not attempt.at_end:
        player.tap_squares(*attempt.cursor.next_move.path)
    assert "Solved!" in shown(player)
    assert player.stage.profile.daily_streak(today) == 1
    player.tap("next")
    assert player.scene.puzzle != scene.puzzle


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_lessons_are_played_through_on_a_small_phone(variant, language):
    player = Driver((320, 568), language=language)
    player.choose_rules(variant)
    player.tap("lessons")
    while player.scene.name == "lesson":
        assert [text for text, fault in drawn_text(player) if fault] == []
        if player.scene.board.entry:
            player.tap_squares(*player.scene.tutor.accepted[0].path)
        else:
            player.tap("next")
    assert player.stage.profile.lessons_done() == {lesson.id for lesson in lessons(VARIANTS[variant])}


def test_the_last_lesson_leads_to_a_game_against_beginner(player):
    player.tap("learn", f"lesson-{len(lessons(VARIANTS['american']))}")
    while not player.layer.find("play"):
        player.tap_squares(*player.scene.tutor.accepted[0].path) if player.scene.board.entry else player.tap("next")
    player.tap("play")
    assert player.scene.match.opponent.level.name == "beginner"


def test_the_lessons_are_offered_once_and_never_in_the_way(player):
    assert player.layer.find("lessons")
    player.tap("play")
    assert player.scene.name == "game"
    player.tap("more", "resign", "yes")
    assert Driver(store=player.host.store).layer.find("lessons") is None


def test_the_manuals_diagrams_show_what_their_words_say():
    def after(topic, heading):
        [example] = [section.example for section in TOPICS[topic].sections if section.heading == heading]
        position = read_fen(example.variant, example.fen)
        return position.after(read_move(position, example.moves))

    gift = after("strategy", "Give one, take two")
    [capture] = gift.legal_moves()
    assert [len(move.captured) for move in (capture, *gift.after(capture).legal_moves())] == [1, 2]
    assert [len(move.captured) for move in after("mistakes", "Not looking at the reply").legal_moves()] == [2]
