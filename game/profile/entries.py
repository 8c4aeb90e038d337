"""The library's documents: a game played here, or one kept from a file."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, NamedTuple

from game.play.match import Match
from game.play.seats import PERSON, Computer, Friend, Seat
from game.profile.documents import DamagedError, Document, digest, field, time_field
from game.profile.feats import feats_of
from game.profile.match import match_document, read_clock, read_game, read_opponent, read_pair, read_variant
from game.profile.versions import Version
from game.rules import Side, Variant

if TYPE_CHECKING:
    from game.pdn import Record

GAME = "game-"
UNFINISHED = "*"
EVENT = "Crownhead game"
MATCH_TAG = "CrownheadMatch"  # in an export, so that it is known when it comes back

_WINNERS = {"1-0": Side.FIRST, "0-1": Side.SECOND, "1/2-1/2": None, UNFINISHED: None}


class LibraryEntry(NamedTuple):
    """What a list shows of a game, and what the statistics need, without its moves."""

    id: str
    time: float  # when it was last played or was kept, in seconds since 1970
    date: str
    variant: Variant
    result: str  # as in PDN: 1-0 means that the first mover won
    plies: int
    imported: bool
    match: str = ""
    opponent: Seat = PERSON
    near: Side = Side.FIRST
    assisted: bool = False
    rated: bool = False
    players: tuple[str, str] = ("", "")  # as a file or two people have named them, the first mover first
    event: str = ""
    deleted: bool = False  # only the result is left, for the statistics
    feats: str | None = ""  # None for a game against the computer that was stored without them
    our_turn: bool = False  # against a distant friend, as is `owed`
    owed: bool = False

    @property
    def winner(self) -> Side | None:
        return _WINNERS[self.result]

    @property
    def human(self) -> Side | None:
        """The player's side, unless people here played both."""
        return None if self.opponent.is_person else self.near

    @property
    def distant(self) -> bool:
        return isinstance(self.opponent, Friend)

    @property
    def resumable(self) -> bool:
        """Whether this is an unfinished match, which `Profile.take_up` gives back."""
        return self.result == UNFINISHED and not self.imported


def played_document(match: Match, now: float) -> Document:
    """Of a match, finished or not."""
    outcome = match.game.outcome
    document = match_document(match._replace(undone=()) if outcome else match)
    result = next(text for text, winner in _WINNERS.items() if winner is outcome.winner) if outcome else UNFINISHED
    ending = outcome.termination.value if outcome else ""
    document |= {"time": now, "result": result, "ending": ending, "plies": len(match.game.moves)}
    if match.rated:
        document["feats"] = feats_of(match)
    if match.distant and not outcome:
        document["our_turn"] = match.game.position.turn is match.near
    return document


def played_id(document: Document) -> str:
    """Each version of a match has an id of its own."""
    return digest(" ".join(document[name] for name in ("match", "moves", "result", "ending")))


def version_of(game_id: str, document: Document) -> Version:
    """Of a played game whose entry can be read."""
    return Version(
        game_id, tuple(document.get("moves", "").split()), document["result"] != UNFINISHED, document["time"]
    )


def imported_document(record: Record, now: float) -> tuple[str, Document]:
    from game.pdn import write_game  # here, because the menu does not need it

    text = write_game(record)
    return digest(text), {
        "time": now,
        "variant": record.game.variant.name,
        "result": record.result,
        "plies": len(record.game.moves),
        "first": record.players[0],
        "second": record.players[1],
        "event": record.event,
        "date": record.date,
        "pdn": text,
    }


def read_entry(game_id: str, document: Document) -> LibraryEntry:
    when, result = time_field(document, "time"), field(document, "result", str)
    if result not in _WINNERS:
        raise DamagedError(f"{result} is not a result")
    common = (read_variant(document), result, field(document, "plies", int))
    if "pdn" in document:
        first, second, event, date = (field(document, name, str) for name in ("first", "second", "event", "date"))
        return LibraryEntry(game_id, when, date, *common, imported=True, players=(first, second), event=event)
    opponent, deleted = read_opponent(document), field(document, "deleted", bool, False)
    field(document, "moves", str, "" if deleted else None)
    field(document, "undone", str, "")
    usual = isinstance(opponent, Computer) and "fen" not in document
    return LibraryEntry(
        game_id,
        when,
        time.strftime("%Y-%m-%d", time.localtime(when)),
        *common,
        imported=False,
        match=field(document, "match", str),
        opponent=opponent,
        near=Side(field(document, "human", int, 0)),
        assisted=field(document, "assisted", bool, False),
        rated=usual and result != UNFINISHED,
        players=read_pair(document, "names", ""),
        deleted=deleted,
        feats=None if usual and not deleted and "feats" not in document else field(document, "feats", str, ""),
        our_turn=field(document, "our_turn", bool, False),
        owed=field(document, "owed", bool, False),
    )


def read_record(document: Document) -> Record | None:
    """The whole game, or None if it has been deleted. Tags are in English, as other programs expect."""
    from game.pdn import Record, read_games
    from game.pdn.record import clock_command

    entry = read_entry("", document)
    if entry.deleted:
        return None
    if entry.imported:
        return read_games(field(document, "pdn", str), entry.variant)[0]
    names = [entry.players[0] or "Player 1", entry.players[1] or "Player 2"]
    if isinstance(entry.opponent, Computer):
        names[entry.near], names[entry.near.other] = "Player", f"Crownhead ({entry.opponent.level.english_title})"
    tags = {"Event": EVENT, "Date": entry.date.replace("-", ".")}
    for colour, name in zip(entry.variant.colours, names, strict=True):
        tags["White" if colour == "W" else "Black"] = name
    game, comments = read_game(document), {}
    if clock := read_clock(document, game):
        tags["TimeControl"] = str(clock.control)
        comments = {ply: clock_command(ms) for ply, ms in enumerate(clock.readings, 1)}
    record = Record.of(game, tags | {MATCH_TAG: entry.match})._replace(comments=comments)
    if (record.result, len(record.game.moves)) != (entry.result, entry.plies):
        raise DamagedError("the moves do not lead to the result")
    return record
