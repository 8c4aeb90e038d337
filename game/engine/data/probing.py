"""What the tablebase says about the moves of a position that is in it."""

from typing import NamedTuple

from game.engine.data.tablebase import UNSURE, Tablebase
from game.engine.verdict import TABLE_WIN, Proof
from game.rules import Game, Move, Position
from game.rules.counts import Counts
from game.tasks import Task

_LINE = 20  # plies


class Probe(NamedTuple):
    """A result with fresh counts, 1, 0 or -1, and its distance as `tablebase` measures it."""

    result: int
    distance: int
    sure: bool = True  # else it is taken for a draw, which it may not be

    @property
    def score(self) -> int:
        return self.result * (TABLE_WIN - self.distance)


class RootProbe(NamedTuple):
    moves: list[Move]  # the best: the nearest wins, all the draws, or the longest losses
    safe: list[Move]  # those, and the others that a search may prefer without giving anything away
    score: int
    proof: Proof | None  # None where a draw by rule may come before the win


def fits_tables(position: Position) -> bool:
    """A set-up position may have a man on the far row, which no table holds."""
    far, near = position.variant.geometry.crownhead
    return not (position.first & far | position.second & near) & ~position.kings


def probe_root(tablebase: Tablebase, game: Game, moves: list[Move]) -> Task[RootProbe]:
    scores, certain = {}, {}
    for move in moves:
        after = game.play(move)
        drawn = (outcome := after.outcome) and outcome.winner is None
        reply = Probe(0, 0) if drawn else probe(tablebase, after.position)
        scores[move] = _before(reply, game.position, move).score
        certain[move] = reply.sure and reply.distance <= after.plies_until_draw
        yield
    wins = [move for move in moves if scores[move] > 0 and certain[move]]
    best = max(scores[move] for move in wins or moves)
    choices = [move for move in wins or moves if scores[move] == best]
    if wins:
        return RootProbe(choices, wins, best, Proof.WIN)
    if best == 0:
        sure, behind = all(certain[move] for move in choices), game.position.own.bit_count() == 1
        # What is unsure may be a win against a lone king, so one side seeks it and the other avoids it.
        choices = [move for move in choices if certain[move] == behind] or choices
        return RootProbe(choices, choices, 0, Proof.DRAW if sure else None)
    if best < 0 and all(certain.values()):
        return RootProbe(choices, choices, best, Proof.LOSS)
    return RootProbe(choices, [move for move in moves if scores[move] > 0 or best < 0], 0, None)


def perfect_line(tablebase: Tablebase, position: Position, planned: tuple[Move, ...]) -> Task[tuple[Move, ...]]:
    """A searched line, put right from the first move after its own that the tables can better."""
    line, position = [planned[0]], position.after(planned[0])
    while len(line) < _LINE and (moves := position.legal_moves()):
        best = probe(tablebase, position)
        on_plan = planned[: len(line)] == tuple(line)
        if not best.result and not (on_plan and len(line) < len(planned)):
            break
        for move in [*planned[len(line) : len(line) + on_plan], *moves]:
            yield
            if probe_move(tablebase, position, move) == best:
                break
        line.append(move)
        position = position.after(move)
    return tuple(line)


def probe(tablebase: Tablebase, position: Position) -> Probe:
    """For the side to move."""
    moves = position.legal_moves()
    if not moves:
        return Probe(-1, 0)
    if moves[0].captured:
        return best_of([probe_move(tablebase, position, move) for move in moves])
    code = tablebase.probe(position.own, position.enemy, position.kings, position.turn)
    return Probe(1 if code & 1 else -1, (code >> 1) - 1) if code > UNSURE else Probe(0, 0, code != UNSURE)


def best_of(probes: list[Probe]) -> Probe:
    return max(probes, key=lambda each: (each.score, not each.sure))


def probe_move(tablebase: Tablebase, position: Position, move: Move) -> Probe:
    """For the side that plays it."""
    return _before(probe(tablebase, position.after(move)), position, move)


def _before(reply: Probe, position: Position, move: Move) -> Probe:
    if not reply.result:
        return reply
    after = position.after(move)
    sacrifice = move.captured and reply.result > 0 and not position.variant.draws.endings
    ends = not sacrifice and Counts.at(position).after(position, move, after) == Counts.at(after)
    return Probe(-reply.result, 1 if ends else reply.distance + 1)
