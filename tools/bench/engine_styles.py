"""Whether each opponent's style shows, beside the same level with none. Both play the openings of 200 games."""

from collections.abc import Callable, Iterator
from math import sqrt
from statistics import fmean, variance

from game.engine import Level
from game.engine.material import settled_lead
from game.engine.opponents import LADDER
from game.engine.styles import advance, centrality
from game.rules import AMERICAN, Game, Position
from tools.bench import Figure
from tools.engine.matches import deck, level_player

_GAMES, _PLIES = 200, 26
_MOST_NODES = 2_000  # the two strongest are measured at this, with their own flair
_CLEAR = 3  # standard errors


def _own(position: Position, measure: Callable[[Position, int], float]) -> list[float]:
    return [measure(position, square) for square, piece in position.pieces().items() if piece.side is position.turn]


def _losing_moves(position: Position) -> float:
    moves, side = position.legal_moves(), position.turn
    return fmean(
        [settled_lead(position.after(move), side) <= settled_lead(position, side) - 1 for move in moves] or [0]
    )


def _spread(position: Position) -> float:
    rows = _own(position, advance)
    return max(rows) - fmean(rows)


# Of the positions in which it is to move, and of those that it leaves; and whether its style raises the figure.
_STATISTICS: dict[str, tuple[str, Callable[[Position, Position], float], int]] = {
    "racer": ("how far its leading piece is ahead of the rest", lambda own, left: _spread(own), 1),
    "huddler": ("how far its leading piece is ahead of the rest", lambda own, left: _spread(own), -1),
    "guard": ("men on its back row", lambda own, left: _own(own, advance).count(0), 1),
    "centrist": ("how central its pieces stand", lambda own, left: fmean(_own(own, centrality)), 1),
    "flanker": ("how central its pieces stand", lambda own, left: fmean(_own(own, centrality)), -1),
    "trader": ("pieces on the board", lambda own, left: own.piece_count, -1),
    "trapper": ("share of the replies that lose a piece", lambda own, left: _losing_moves(left), 1),
}


def _figures(level: Level, statistic: Callable[[Position, Position], float]) -> Iterator[float]:
    """One for each game, against its neutral twin."""
    ours, theirs = level_player(AMERICAN, level, 1), level_player(AMERICAN, level._replace(style=None), 2)
    for opening in deck(AMERICAN, _GAMES // 2):
        for side in 0, 1:
            game: Game = opening
            while len(game.moves) < _PLIES and not game.outcome:
                game = game.play((ours if game.position.turn == side else theirs)(game))
            pairs = zip(game.positions[3:], game.positions[4:], strict=False)
            yield fmean(statistic(own, left) for own, left in pairs if own.turn == side)


def measure() -> Iterator[Figure]:
    for opponent in LADDER:
        level = opponent.level._replace(nodes=min(opponent.level.nodes, _MOST_NODES), attentive=False)
        name, statistic, sign = _STATISTICS[opponent.style.name]
        styled, neutral = ([*_figures(each, statistic)] for each in (level, level._replace(style=None)))
        errors = sign * (fmean(styled) - fmean(neutral)) / sqrt((variance(styled) + variance(neutral)) / _GAMES)
        measured = f"{fmean(styled):.3f} against {fmean(neutral):.3f}, {errors:.1f} standard errors"
        yield Figure(f"{opponent.name}, {opponent.style.name}: {name}", measured, f"{_CLEAR} or more", errors >= _CLEAR)
