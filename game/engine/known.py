"""What the endgame tables say about the moves of a position that is in them."""

from typing import NamedTuple

from game.engine.endings import MAX_PIECES, Endings
from game.engine.verdict import TABLE_WIN, Proof
from game.rules import Game, Move, Position
from game.rules.geometry import CROWNHEAD


class Known(NamedTuple):
    """A move's result with no count running, 1, 0 or -1, and its distance as `endings` measures it."""

    result: int
    distance: int

    @property
    def score(self) -> int:
        return self.result * (TABLE_WIN - self.distance)


class Ruling(NamedTuple):
    moves: list[Move]  # the best: the nearest wins, all the draws, or the longest losses
    safe: list[Move]  # those and the slower wins that are still in time
    score: int
    proof: Proof | None  # None where a draw by rule may come before the win


def fits_tables(position: Position) -> bool:
    """A set-up position may have a man on the far row, which no table holds."""
    return not (position.first & CROWNHEAD[0] | position.second & CROWNHEAD[1]) & ~position.kings


def in_tables(position: Position) -> bool:
    return (position.first | position.second).bit_count() <= MAX_PIECES and fits_tables(position)


def rule(endings: Endings, game: Game, moves: list[Move]) -> Ruling:
    position, left = game.position, game.plies_until_draw
    known, certain = {}, {}
    for move in moves:
        after = game.play(move)
        drawn = (outcome := after.outcome) and outcome.winner is None
        known[move] = value = Known(0, 0) if drawn else after_move(endings, position, move)
        certain[move] = not value.result or value.distance <= left or not after.quiet_plies
    best = max(known.values(), key=lambda value: value.score)
    choices = [move for move in moves if known[move] == best]
    if best.result > 0:
        safe = [move for move in moves if known[move].result > 0 and certain[move]]
        sure = bool(safe)
    else:
        safe, sure = choices, all(certain.values())
    if not sure:
        return Ruling(choices, moves, 0, None)
    choices = [move for move in safe if known[move].score == max(known[each].score for each in safe)]
    return Ruling(choices, safe, known[choices[0]].score, (Proof.DRAW, Proof.WIN, Proof.LOSS)[best.result])


def look_up(endings: Endings, position: Position) -> Known:
    """For the side to move."""
    moves = position.legal_moves()
    if not moves:
        return Known(-1, 0)
    if moves[0].captured:
        return max((after_move(endings, position, move) for move in moves), key=lambda value: value.score)
    code = endings.probe(position.own, position.enemy, position.kings, position.turn)
    return Known(1 if code & 1 else -1, (code >> 1) - 1) if code else Known(0, 0)


def after_move(endings: Endings, position: Position, move: Move) -> Known:
    """For the side that plays it."""
    result, distance = look_up(endings, position.after(move))
    if not result:
        return Known(0, 0)
    ends = result < 0 if move.captured else not position.variant.bit_of[move.start] & position.kings
    return Known(-result, 1 if ends else distance + 1)
