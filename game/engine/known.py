"""What the endgame tables say about the moves of a position that is in them."""

from typing import NamedTuple

from game.engine.endings import MAX_PIECES, Endings
from game.engine.verdict import TABLE_WIN, Proof
from game.rules import Game, Move, Position
from game.rules.geometry import CROWNHEAD
from game.tasks import Task

_LINE = 20  # plies


class Known(NamedTuple):
    """A move's result with no count running, 1, 0 or -1, and its distance as `endings` measures it."""

    result: int
    distance: int

    @property
    def score(self) -> int:
        return self.result * (TABLE_WIN - self.distance)


class Ruling(NamedTuple):
    moves: list[Move]  # the best: the nearest wins, all the draws, or the longest losses
    safe: list[Move]  # those, and the others that a search may prefer without giving anything away
    score: int
    proof: Proof | None  # None where a draw by rule may come before the win


def fits_tables(position: Position) -> bool:
    """A set-up position may have a man on the far row, which no table holds."""
    return not (position.first & CROWNHEAD[0] | position.second & CROWNHEAD[1]) & ~position.kings


def in_tables(position: Position) -> bool:
    return (position.first | position.second).bit_count() <= MAX_PIECES and fits_tables(position)


def rule(endings: Endings, game: Game, moves: list[Move]) -> Task[Ruling]:
    left, scores, certain = game.plies_until_draw, {}, {}
    for move in moves:
        after = game.play(move)
        drawn = (outcome := after.outcome) and outcome.winner is None
        known = Known(0, 0) if drawn else after_move(endings, game.position, move)
        scores[move], certain[move] = known.score, known.distance <= left or not after.quiet_plies
        yield
    wins = [move for move in moves if scores[move] > 0 and certain[move]]
    best = max(scores[move] for move in wins or moves)
    choices = [move for move in wins or moves if scores[move] == best]
    if wins:
        return Ruling(choices, wins, best, Proof.WIN)
    if best == 0:
        return Ruling(choices, choices, 0, Proof.DRAW)
    if best < 0 and all(certain.values()):
        return Ruling(choices, choices, best, Proof.LOSS)
    return Ruling(choices, [move for move in moves if scores[move] > 0 or best < 0], 0, None)


def perfect_line(endings: Endings, position: Position, planned: tuple[Move, ...]) -> Task[tuple[Move, ...]]:
    """A searched line, put right from the first move after its own that the tables can better."""
    line, position = [planned[0]], position.after(planned[0])
    while len(line) < _LINE and (moves := position.legal_moves()):
        best = look_up(endings, position)
        on_plan = planned[: len(line)] == tuple(line)
        if not best.result and not (on_plan and len(line) < len(planned)):
            break
        for move in [*planned[len(line) : len(line) + on_plan], *moves]:
            yield
            if after_move(endings, position, move) == best:
                break
        line.append(move)
        position = position.after(move)
    return tuple(line)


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
