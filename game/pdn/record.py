"""A game with all that a file says about it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from game.pdn.notes import Comments, Note
from game.rules import Game, Side
from game.rules.notation import Numbering

FIRST_WON, SECOND_WON, DRAWN, UNKNOWN = "1-0", "0-1", "1/2-1/2", "*"
COLOUR_TAGS = {"W": "White", "B": "Black"}
_MERE_COLOURS = {"black", "white", "red", "dark", "light", "blancas", "negras", "rojas"}  # as problems name the sides
DERIVED_TAGS = ("GameType", "FEN", "SetUp", "Result")
_OTHER_TAGS = ("Event", "Site", "Date", "Round", "White", "Black", "Variant", "Termination")
# Other names for a tag. They are kept as they were written.
_ALIASES = {
    "White": ("Blancas", "Bianco", "Brancas", "Blancs", "Wit", "Белые", "Light"),
    "Black": ("Red", "Negras", "Rojas", "Nero", "Pretas", "Noirs", "Zwart", "Черные", "Чёрные", "Dark"),
    "Result": ("Resultado", "Risultato", "Resultat", "Uitslag", "Результат"),
    "Event": ("Evento", "Torneo", "Dati", "Tournament", "Турнир"),
    "Date": ("Fecha", "Data", "Anno", "Datum", "Дата"),
    "Site": ("Lugar", "Luogo", "Sitio", "Место"),
}
_NAMES = (*DERIVED_TAGS, *_OTHER_TAGS, *(alias for aliases in _ALIASES.values() for alias in aliases))
STANDARD_TAGS = {name.lower(): name for name in _NAMES}  # by their names in any case
NUMBERING_TAG = "FirstMove"  # such as `41...`, where a file does not number its moves as we would

TIME_FORFEIT = "time forfeit"  # in the Termination tag

_CLOCK = re.compile(r"\[%clk +([0-9]{1,3}):([0-9]{1,2}):([0-9]{1,2}(?:\.[0-9]{1,3})?) *\]")
_COMMAND = re.compile(r"\[%[^\]]*\]")
_FIRST_MOVE = re.compile(r"([1-9][0-9]{0,4})[.]([.][.])?")


class PdnError(ValueError):
    """A file or a game that cannot be read. The message names the cause, in the player's language."""


class Record(NamedTuple):
    """`comments[n]` stands after n plies. In `result`, `1-0` means that the first mover won, whatever its colour.

    `tags` leaves out GameType, FEN, SetUp and Result, which `game` and `result` stand for.
    """

    game: Game
    tags: Mapping[str, str] = MappingProxyType({})
    comments: Mapping[int, str] = MappingProxyType({})
    result: str = UNKNOWN

    @staticmethod
    def of(game: Game, tags: Mapping[str, str] | None = None) -> Record:
        """A record with the game's own result."""
        outcome = game.outcome
        results = {Side.FIRST: FIRST_WON, Side.SECOND: SECOND_WON, None: DRAWN}
        return Record(game, dict(tags or {}), {}, results[outcome.winner] if outcome else UNKNOWN)

    @property
    def notes(self) -> Mapping[int, Note]:
        """Like `comments`, with the marks and the variations apart."""
        whole = self.comments.notes_on(self.game.moves) if isinstance(self.comments, Comments) else None
        return {ply: Note(comment=text) for ply, text in self.comments.items()} if whole is None else whole

    @property
    def annotated(self) -> bool:
        """With more than clock readings."""
        return any(note.marks or note.variations or readable(note.comment) for note in self.notes.values())

    @property
    def winner(self) -> Side | None:
        return {FIRST_WON: Side.FIRST, SECOND_WON: Side.SECOND}.get(self.result)

    @property
    def players(self) -> tuple[str, str]:
        """The first mover's name, then the second's; empty where unknown."""
        return players_of(self.tags, self.game.variant.colours)

    @property
    def event(self) -> str:
        return known(self.tags, "Event")

    @property
    def date(self) -> str:
        return date_of(self.tags)

    @property
    def title(self) -> str:
        return title_of(self.players, self.event)

    @property
    def numbering(self) -> Numbering:
        first = _FIRST_MOVE.fullmatch(self.tags.get(NUMBERING_TAG, ""))
        return Numbering(int(first[1]), bool(first[2])) if first else Numbering.usual(self.game.start)


def readable(comment: str) -> str:
    """Without the commands, such as `[%clk 0:04:55]`, that are meant for programs."""
    return " ".join(_COMMAND.sub(" ", comment).split())


def reworded(comment: str, text: str) -> str:
    """With the same commands."""
    return " ".join(filter(None, [*_COMMAND.findall(comment), text.strip()]))


def clock_command(ms: int) -> str:
    """The time that a move left its player."""
    seconds, tenths = divmod(ms // 100, 10)
    return f"[%clk {seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}{f'.{tenths}' if tenths else ''}]"


def clock_reading(comment: str) -> float | None:
    """In seconds."""
    found = _CLOCK.search(comment)
    return 3600 * int(found[1]) + 60 * int(found[2]) + float(found[3]) if found else None


def known(tags: Mapping[str, str], name: str) -> str:
    """A tag's value, or nothing where it only says `?` or `-`."""
    values = (tags.get(each, "").strip() for each in (name, *_ALIASES.get(name, ())))
    return next((value for value in values if value.strip("?-. ")), "")


def players_of(tags: Mapping[str, str], colours: str) -> tuple[str, str]:
    first, second = (known(tags, COLOUR_TAGS[colour]) for colour in colours)
    return first or known(tags, "P1"), second or known(tags, "P2")


def date_of(tags: Mapping[str, str]) -> str:
    """`1997.03.??` gives `1997-03`. A date that does not begin with its year is left as it is."""
    date = known(tags, "Date")
    if date[:4].isdigit() and date[4:5] in (".", "-", "/"):
        return date.partition("?")[0].replace(date[4], "-").rstrip("-")
    return date


def title_of(players: tuple[str, str], event: str) -> str:
    names = [name for name in players if name and name.lower() not in _MERE_COLOURS]
    return " – ".join(names) if len(names) == 2 or not event else event
