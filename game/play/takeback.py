"""Undo and redo. Against the computer, both go from one turn of the player's to the next."""

from game.play.match import Match
from game.rules import Game


def _stops_here(match: Match, game: Game) -> bool:
    return match.seat(game.position.turn).is_person


def undone(match: Match) -> Match | None:
    """The match one turn back, or None if the player has not moved. An ending off the board goes first."""
    game = match.game
    played = len(game.moves)
    if game != game.until(played):
        return match.set_to(game.until(played))._replace(assisted=True)
    for ply in reversed(range(match.given, played)):
        if _stops_here(match, game.until(ply)):
            return match.set_to(game.until(ply))._replace(undone=game.moves[ply:] + match.undone, assisted=True)
    return None


def redone(match: Match) -> Match | None:
    if not match.undone or match.game.outcome:
        return None
    game, waiting = match.game.play(match.undone[0]), match.undone[1:]
    if waiting and not _stops_here(match, game):
        game, waiting = game.play(waiting[0]), waiting[1:]
    return match.set_to(game)._replace(undone=waiting)
