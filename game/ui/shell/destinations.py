"""The places that a scene can lead to. `ui.routes` joins each to its scene, which is given these fields by name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.play.match import Match
from game.play.seats import Friend
from game.rules import Game, Position, Side, Variant

if TYPE_CHECKING:  # the menu comes up sooner without these
    from datetime import date

    from game.coach.lessons import course, tutor
    from game.coach.mistakes import Mistake
    from game.coach.puzzles import collection
    from game.pdn import Record


class Destination:
    """One with no fields needs no more than its name. None is compared or printed, which spares start-up time."""


class Menu(Destination): ...


class Settings(Destination): ...


class Statistics(Destination): ...


class Achievements(Destination): ...


class Library(Destination): ...


class Learn(Destination): ...


class Puzzles(Destination): ...


class Rush(Destination): ...


class Mistakes(Destination): ...


@dataclass(repr=False, eq=False)
class Error(Destination):
    error: Exception


@dataclass(repr=False, eq=False)
class Play(Destination):
    match: Match


@dataclass(repr=False, eq=False)
class PlayByLink(Destination):
    match: Match
    arriving: bool = False  # its last move is news


@dataclass(repr=False, eq=False)
class PlayLive(Destination):
    match: Match


def playing(match: Match) -> Destination:
    if isinstance(match.opponent, Friend):
        return PlayLive(match) if match.opponent.live else PlayByLink(match)
    return Play(match)


@dataclass(repr=False, eq=False)
class Join(Destination):
    secret: int
    relay: str


@dataclass(repr=False, eq=False)
class Replay(Destination):
    record: Record
    game_id: str | None  # in the library
    bottom: Side
    readings: Sequence[Record] = ()  # of a game that names no variant and fits several
    ply: int = 0  # to open at


@dataclass(repr=False, eq=False)
class Review(Destination):
    record: Record
    game_id: str | None
    bottom: Side
    ply: int = 0  # to open at


@dataclass(repr=False, eq=False)
class Editor(Destination):
    position: Position


@dataclass(repr=False, eq=False)
class Import(Destination):
    file_name: str
    data: bytes | str
    variant: Variant | None = None  # for the games that fit several


@dataclass(repr=False, eq=False)
class Lesson(Destination):
    lesson: tutor.Lesson | None = None  # by default the first that is not done


@dataclass(repr=False, eq=False)
class Puzzle(Destination):
    puzzle: collection.Puzzle
    day: date | None = None
    theme: collection.Theme | None = None  # of those that follow
    in_order: bool = False  # they follow by number, not by the solver's rating


@dataclass(repr=False, eq=False)
class Drill(Destination):
    drill: course.Drill


@dataclass(repr=False, eq=False)
class Recall(Destination):
    queue: Sequence[Mistake]


@dataclass(repr=False, eq=False)
class Explorer(Destination):
    game: Game
    bottom: Side


@dataclass(repr=False, eq=False)
class Topic(Destination):
    topic: str
