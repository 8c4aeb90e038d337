"""A match in its stored form."""

from typing import TypeVar

from game.engine.opponents import BY_LEVEL
from game.play.match import Match
from game.play.seats import PERSON, Computer, Seat
from game.profile.documents import DamagedError, Document, field, time_field
from game.rules import VARIANTS, Game, Move, Position, Side, Termination, Variant, read_fen, write_fen

T = TypeVar("T")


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
    }
    return {
        "match": match.id,
        "started": int(match.started),
        "variant": game.variant.name,
        **{name: value for name, value in optional.items() if value},
        "moves": " ".join(map(str, game.moves)),
    }


def read_match(document: Document) -> Match:
    game = read_game(document)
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
    )


def read_pair(document: Document, name: str, default: T) -> tuple[T, T]:
    """A value for each side."""
    pair = field(document, name, list, [default, default])
    if [*map(type, pair)] != [type(default)] * 2:
        raise DamagedError(f"{name} is not a pair")
    return pair[0], pair[1]


def read_opponent(document: Document) -> Seat:
    level = field(document, "level", str, "")
    if level and level not in BY_LEVEL:
        raise DamagedError(f"no level is named {level}")
    return Computer(BY_LEVEL[level].level) if level else PERSON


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
