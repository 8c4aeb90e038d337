"""The ways from one scene to another.

Each scene is imported on first use: the menu comes up sooner, and scenes can lead to each other in circles.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from game.i18n import _
from game.profile import Match
from game.rules import Game, Position, Side

if TYPE_CHECKING:
    from game.pdn import Record
    from game.ui.stage import Stage

    RecordRoute: TypeAlias = Callable[[Stage, Record, str | None, Side], None]


def resume(stage: Stage, match: Match) -> None:
    from game.ui.scenes.game import GameScene

    below = [scene for scene in stage.scenes if not isinstance(scene, GameScene)]  # one game is in play at a time
    stage.show([*below, GameScene(stage, match)])


def switch_to(stage: Stage, match: Match) -> None:
    """Put a match in play. One that it displaces goes to the library, so that a stray tap loses nothing."""
    if (unfinished := stage.profile.current) and len(unfinished.game.moves) > 1:
        stage.profile.set_aside(unfinished)
        stage.toast(_("Your unfinished game is kept under Games."))
    stage.profile.save_match(match)
    resume(stage, match)


def begin(stage: Stage, start: Position, level: str | None, human: Side) -> None:
    switch_to(stage, Match.begin(Game(start), level, human))


def replay(stage: Stage, record: Record, game_id: str | None = None, bottom: Side = Side.FIRST) -> None:
    from game.ui.scenes.replay import ReplayScene

    stage.push(ReplayScene(stage, record, game_id, bottom))


def review(stage: Stage, record: Record, game_id: str | None, bottom: Side) -> None:
    from game.ui.scenes.review import ReviewScene

    stage.push(ReviewScene(stage, record, game_id, bottom))


def open_file(stage: Stage, name: str, data: bytes | str) -> None:
    from game.ui.scenes.imported import open_data

    open_data(stage, name, data)


def library(stage: Stage) -> None:
    from game.ui.scenes.library import LibraryScene

    stage.push(LibraryScene(stage))


def editor(stage: Stage, position: Position) -> None:
    from game.ui.scenes.editor import EditorScene

    stage.push(EditorScene(stage, position))


def puzzles(stage: Stage) -> None:
    from game.ui.scenes.puzzles import PuzzlesScene

    stage.push(PuzzlesScene(stage))


def learn(stage: Stage) -> None:
    from game.ui.scenes.learn import LearnScene

    stage.push(LearnScene(stage))


def lessons(stage: Stage) -> None:
    from game.ui.scenes.lesson import LessonScene

    stage.push(LessonScene(stage))


def topic(stage: Stage, name: str) -> None:
    from game.ui.scenes.topic import TopicScene

    stage.push(TopicScene(stage, name))


def statistics(stage: Stage) -> None:
    from game.ui.scenes.statistics import StatisticsScene

    stage.push(StatisticsScene(stage))


def settings(stage: Stage) -> None:
    from game.ui.scenes.settings import SettingsScene

    stage.push(SettingsScene(stage))


def shortcuts(stage: Stage) -> None:
    from game.ui.shortcuts import shortcuts_dialog

    stage.scene.open(shortcuts_dialog())


def error(stage: Stage, cause: Exception) -> None:
    from game.ui.scenes.error import ErrorScene

    stage.chores.cancel()
    stage.show([stage.scenes[0], ErrorScene(stage, cause)])
