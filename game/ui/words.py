"""How the game speaks of sides, moves and results. The words follow the colours on show."""

from game.host.protocol import Forgetting
from game.i18n import _, ngettext
from game.play.seats import Computer, Seat
from game.profile import Settings
from game.rules import Game, Move, Piece, Position, Side, Termination, Variant
from game.rules.board import Square


def is_dark(variant: Variant, side: Side, settings: Settings) -> bool:
    return side is Side.SECOND if settings.light_first else variant.colours[side] == "B"


def side_name(variant: Variant, side: Side, settings: Settings) -> str:
    return _("Dark") if is_dark(variant, side, settings) else _("Light")


def side_names(variant: Variant, settings: Settings) -> tuple[str, str]:
    return side_name(variant, Side.FIRST, settings), side_name(variant, Side.SECOND, settings)


def label(name: str) -> str:
    """A side's name standing alone. Inside a sentence, some languages give it no capital."""
    return name[:1].upper() + name[1:]


def to_move(position: Position, settings: Settings) -> str:
    return _("{side} to move").format(side=side_name(position.variant, position.turn, settings))


def opponent(seat: Seat) -> str:
    return _("Computer · {level}").format(level=seat.level.title) if isinstance(seat, Computer) else _("Two players")


def players(variant: Variant, seat: Seat, near: Side, settings: Settings) -> tuple[str, str]:
    """The first and the second mover of a game played here against that seat."""
    if seat.is_person:
        first, second = side_names(variant, settings)
        return label(first), label(second)
    return (_("You"), opponent(seat)) if near is Side.FIRST else (opponent(seat), _("You"))


def piece(variant: Variant, which: Piece, settings: Settings) -> str:
    if is_dark(variant, which.side, settings):
        return _("dark king") if which.king else _("dark man")
    return _("light king") if which.king else _("light man")


def square(position: Position, number: Square, settings: Settings) -> str:
    found = position.pieces().get(number)
    holds = piece(position.variant, found, settings) if found else _("empty")
    return _("Square {square}: {piece}").format(square=number, piece=holds)


def move(before: Position, played: Move, settings: Settings) -> str:
    """A move for a screen reader."""
    side = side_name(before.variant, before.turn, settings)
    sentences = [_("{side}: {start} to {end}.").format(side=side, start=played.start, end=played.end)]
    if count := len(played.captured):
        sentences.append(ngettext("{count} piece captured.", "{count} pieces captured.", count).format(count=count))
    if before.crowns(played):
        sentences.append(_("Crowned."))
    return " ".join(sentences)


def verdict(variant: Variant, winner: Side | None, settings: Settings, human: Side | None = None) -> str:
    """Who won. `human` is the player's side against the computer."""
    if winner is None:
        return _("Draw")
    if human is None:
        return _("{side} wins").format(side=side_name(variant, winner, settings))
    return _("You win!") if winner is human else _("The computer wins")


def cause(game: Game, settings: Settings, human: Side | None = None) -> str:
    """Why the game ended."""
    variant, outcome, limit = game.variant, game.outcome, game.ending_limit
    assert outcome
    sentences = {
        Termination.ALL_CAPTURED: _("{loser} has no pieces left."),
        Termination.BLOCKED: _("{loser} has no move left."),
        Termination.RESIGNATION: _("{loser} resigned."),
        Termination.REPETITION: _("The same position came up three times."),
        Termination.NO_PROGRESS: _("{moves} moves each with no capture and no man moved."),
        Termination.ENDING_LIMIT: _("This ending had to be won within {moves} moves."),
        Termination.AGREEMENT: _("Both players agreed."),
    }
    if human is not None and outcome.winner is human:
        sentences[Termination.ALL_CAPTURED] = _("You took every piece.")
        sentences[Termination.BLOCKED] = _("The computer has no move left.")
    elif human is not None:
        sentences[Termination.ALL_CAPTURED] = _("You have no pieces left.")
        sentences[Termination.BLOCKED] = _("You have no move left.")
        sentences[Termination.RESIGNATION] = _("You resigned.")
    loser = "" if outcome.winner is None else side_name(variant, outcome.winner.other, settings)
    return sentences[outcome.termination].format(loser=loser, moves=limit.moves if limit else variant.no_progress_moves)


def forgetting(when: Forgetting) -> str:
    """In one line, for a browser that throws saves away."""
    if when is Forgetting.ON_CLOSING:
        return _("Safari forgets games on closing")
    return _("Safari forgets after a week away") if when is Forgetting.AFTER_A_WEEK else ""


def countdown(game: Game) -> str:
    """A warning once a draw by a count is ten moves away."""
    moves = (game.plies_until_draw + 1) // 2
    if moves > 10:
        return ""
    text = ngettext("Draw in {count} move without progress", "Draw in {count} moves without progress", moves)
    if game.ending_limit:
        text = ngettext("This ending is drawn in {count} move", "This ending is drawn in {count} moves", moves)
    return text.format(count=moves)
