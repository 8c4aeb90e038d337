"""A game that is being played here, and its stored form."""

from __future__ import annotations

import os
import time
from typing import NamedTuple

from game.engine.levels import LEVELS
from game.profile.documents import DamagedError, Document, field, time_field
from game.rules import VARIANTS, Game, Move, Position, Side, Termination, Variant, read_fen, write_fen

CURRENT = "current"


class Match(NamedTuple):
    id: str  # the same through every undo and reload, so that a result counts once
    started: int  # seconds since 1970
    game: Game
    level: str | None  # None for two players
    human: Side
    assisted: bool = False
    undone: tuple[Move, ...] = ()  # what redo would play, the next move first

    @staticmethod
    def begin(game: Game, level: str | None, human: Side) -> Match:
        return Match(os.urandom(6).hex(), int(time.time()), game, level, human)

    @property
    def rated(self) -> bool:
        """Whether the result counts in the statistics."""
        return self.level is not None and self.game.start == Position.initial(self.game.variant)


def match_document(match: Match) -> Document:
    """Fields at their defaults are left out: a browser gives us little room."""
    game = match.game
    optional = {
        "level": match.level,
        "human": int(match.human),
        "assisted": match.assisted,
        "fen": game.start != Position.initial(game.variant) and write_fen(game.start),
        "undone": " ".join(map(str, match.undone)),
    }
    return {
        "match": match.id,
        "started": int(match.started),
        "variant": game.variant.name,
        **{name: value for name, value in optional.items() if value},
        "moves": " ".join(map(str, game.moves)),
    }


def read_match(document: Document) -> Match:
    game, level = read_game(document), field(document, "level", str, "") or None
    if level is not None and level not in LEVELS:
        raise DamagedError(f"no level is named {level}")
    return Match(
        field(document, "match", str),
        int(time_field(document, "started")),
        game,
        level,
        Side(field(document, "human", int, 0)),
        field(document, "assisted", bool, False),
        _legal_prefix(game, field(document, "undone", str, "").split()),
    )


def read_variant(document: Document) -> Variant:
    name = field(document, "variant", str)
    if name not in VARIANTS:
        raise DamagedError(f"no variant is named {name}")
    return VARIANTS[name]


def read_game(document: Document) -> Game:
    variant, fen = read_variant(document), field(document, "fen", str, "")
    game = Game(read_fen(variant, fen) if fen else Position.initial(variant), field(document, "moves", str).split())
    ending = field(document, "ending", str, "")
    if ending == Termination.RESIGNATION.value:
        return game.resign(Side.SECOND if document.get("result") == "1-0" else Side.FIRST)
    return game.agree_draw() if ending == Termination.AGREEMENT.value else game


def _legal_prefix(game: Game, texts: list[str]) -> tuple[Move, ...]:
    """A redo list that no longer fits is not worth losing the game for."""
    played = len(game.moves)
    for text in texts:
        try:
            game = game.play(text)
        except ValueError:
            break
    return game.moves[played:]
