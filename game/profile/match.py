"""A match in its stored form."""

import re
from typing import TypeVar

from game.engine.opponents import BY_LEVEL
from game.play.clock import Clock, TimeControl
from game.play.match import Match, Place
from game.play.seats import PERSON, Computer, Friend, Seat
from game.profile.documents import DamagedError, Document, field, time_field
from game.rules import VARIANTS, Game, Move, Position, Side, Termination, Variant, read_fen, write_fen
from game.rules.openings import BALLOT_PLIES

T = TypeVar("T")

_FRIENDS = {"link": Friend(live=False), "live": Friend(live=True)}


def match_document(match: Match) -> Document:
    """Fields at their defaults are left out."""
    game = match.game
    optional = {
        "level": isinstance(match.opponent, Computer) and match.opponent.level.name,
        "human": int(match.near),
        "assisted": match.assisted,
        "fen": game.start != Position.initial(game.variant) and write_fen(game.start),
        "undone": " ".join(map(str, match.undone)),
        "names": any(match.names) and list(match.names),
        "score": any(match.score) and list(match.score),
        "friend": next((name for name, seat in _FRIENDS.items() if seat == match.opponent), ""),
        "clock": match.clock
        and {"control": str(match.clock.control), "left": match.clock.readings, "spent": match.clock.spent},
        "leg": match.leg,
        "offer": match.draw_offer is not None and match.draw_offer + 1,
        "owed": match.owed,
        "guided": match.guided,
        "place": match.place and match.place._asdict() | {"secret": str(match.place.secret)},
    }
    return {
        "match": match.id,
        "started": int(match.started),
        "variant": game.variant.name,
        **{name: value for name, value in optional.items() if value},
        "moves": " ".join(map(str, game.moves)),
    }


def read_match(document: Document) -> Match:
    game, leg, offer = read_game(document), field(document, "leg", int, 0), field(document, "offer", int, 0)
    if leg not in (0, 1, 2) or (leg and len(game.moves) < BALLOT_PLIES):
        raise DamagedError("the ballot is not whole")
    return Match(
        field(document, "match", str),
        int(time_field(document, "started")),
        game,
        read_opponent(document),
        Side(field(document, "human", int, 0)),
        field(document, "assisted", bool, False),
        _legal_prefix(game, field(document, "undone", str, "").split()),
        read_pair(document, "names", ""),
        read_pair(document, "score", 0),
        read_clock(document, game),
        leg,
        Side(offer - 1) if offer else None,
        field(document, "owed", bool, False),
        _read_place(field(document, "place", dict)) if read_opponent(document) == _FRIENDS["live"] else None,
        field(document, "guided", bool, False),
    )


def _all_of(document: Document, name: str, kind: type[T]) -> tuple[T, ...]:
    values = field(document, name, list)
    if any(type(value) is not kind for value in values):
        raise DamagedError(f"{name} is not a list of {kind.__name__}")
    return tuple(values)


def read_clock(document: Document, game: Game) -> Clock | None:
    if "clock" not in document:
        return None
    stored = field(document, "clock", dict)
    control, readings = TimeControl.read(field(stored, "control", str)), _all_of(stored, "left", int)
    spent = field(stored, "spent", int)
    if not control or len(readings) != len(game.moves) or not all(0 <= ms < 10**12 for ms in (*readings, spent)):
        raise DamagedError("the clock does not fit the game")
    return Clock(control, readings, spent)


def _read_place(stored: Document) -> Place:
    from game.play.live.deeds import read_deeds

    private_key, salt, friend_key = (field(stored, name, str) for name in ("private_key", "salt", "friend_key"))
    if not private_key or not re.fullmatch("[0-9a-f]{1,700}", private_key + salt + friend_key):
        raise DamagedError("a key is not a number")
    ours, theirs = _all_of(stored, "ours", str), _all_of(stored, "theirs", str)
    read_deeds(ours), read_deeds(theirs)
    secret, relay, seal = (field(stored, name, str) for name in ("secret", "relay", "their_seal"))
    return Place(int(secret), relay, private_key, salt, friend_key, field(stored, "round", int), ours, theirs, seal)


def read_pair(document: Document, name: str, default: T) -> tuple[T, T]:
    """A value for each side."""
    pair = field(document, name, list, [default, default])
    if [*map(type, pair)] != [type(default)] * 2:
        raise DamagedError(f"{name} is not a pair")
    return pair[0], pair[1]


def read_opponent(document: Document) -> Seat:
    level, friend = field(document, "level", str, ""), field(document, "friend", str, "")
    if friend and friend not in _FRIENDS:
        raise DamagedError(f"no friend plays by {friend}")
    if level and level not in BY_LEVEL:
        raise DamagedError(f"no level is named {level}")
    return Computer(BY_LEVEL[level].level) if level else _FRIENDS.get(friend, PERSON)


def read_variant(document: Document) -> Variant:
    name = field(document, "variant", str)
    if name not in VARIANTS:
        raise DamagedError(f"no variant is named {name}")
    return VARIANTS[name]


def read_game(document: Document) -> Game:
    variant, fen = read_variant(document), field(document, "fen", str, "")
    game = Game(read_fen(variant, fen) if fen else Position.initial(variant), field(document, "moves", str).split())
    ending, loser = field(document, "ending", str, ""), Side(document.get("result") == "1-0")
    if ending == Termination.RESIGNATION.value:
        return game.resign(loser)
    if ending == Termination.TIME_FORFEIT.value:
        return game.lose_on_time(loser)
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
