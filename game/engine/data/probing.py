"""What the tablebase says about the moves of a position that is in it."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from game.engine.data.tablebase import Tablebase
from game.engine.verdict import TABLE_WIN, Proof
from game.rules import Game, Move, Position
from game.rules.counts import Counts
from game.tasks import Task

_LINE = 20  # plies


class Probe(NamedTuple):
    """A result, 1, 0 or -1, and its distance as `tablebase` measures it."""

    result: int
    distance: int

    @property
    def score(self) -> int:
        return self.result * (TABLE_WIN - self.distance)


Known = dict[tuple[Position, int], Probe]  # by the plies left on the long diagonal

_DRAWN = Probe(0, 0)
_SCORE = attrgetter("score")


class RootProbe(NamedTuple):
    moves: list[Move]  # the best: the nearest wins, all the draws, or the longest losses
    safe: list[Move]  # those, and the others that a search may prefer without giving anything away
    score: int
    proof: Proof | None  # None where a draw by rule may come before the win


def fits_tables(position: Position) -> bool:
    """A set-up position may have a man on the far row, which no table holds."""
    far, near = position.variant.geometry.crownhead
    return not (position.first & far | position.second & near) & ~position.kings


def probe_root(tablebase: Tablebase, game: Game, moves: list[Move], known: Known) -> Task[RootProbe]:
    scores, certain = {}, {}
    for move in moves:
        after = game.play(move)
        drawn = (outcome := after.outcome) and outcome.winner is None
        reply = _DRAWN if drawn else (yield from probe_under(tablebase, after.position, after.counts, known))
        scores[move] = _before(reply, game.position, move).score
        certain[move] = reply.distance <= _plies_for_distance(after)
        yield
    wins = [move for move in moves if scores[move] > 0 and certain[move]]
    best = max(scores[move] for move in wins or moves)
    choices = [move for move in wins or moves if scores[move] == best]
    if wins:
        return RootProbe(choices, wins, best, Proof.WIN)
    if best == 0:
        return RootProbe(choices, choices, 0, Proof.DRAW)
    if best < 0 and all(certain.values()):
        return RootProbe(choices, choices, best, Proof.LOSS)
    return RootProbe(choices, [move for move in moves if scores[move] > 0 or best < 0], best, None)


def _plies_for_distance(game: Game) -> int:
    """What is left of every count but the long diagonal's, which `probe_under` has followed."""
    others = (left for limit, left in game.counts.endings.items() if not limit.on_long_diagonal)
    return min([2 * game.variant.no_progress_moves - game.quiet_plies, *others])


def probe_under(tablebase: Tablebase, position: Position, counts: Counts, known: Known) -> Task[Probe]:
    """With what is left of the long diagonal's count. The table has a fresh one: the winner's best hope."""
    hope, left = probe(tablebase, position), counts.on_diagonal
    if left is None or hope.distance <= left or left == Counts.at(position).on_diagonal:
        return hope
    if not left:
        return _DRAWN
    if (position, left) not in known:
        hopes = {}
        for move in position.legal_moves():
            hopes[move] = probe_move(tablebase, position, move).score
            yield
        best = Probe(-1, 0)
        for move in sorted(hopes, key=hopes.__getitem__, reverse=True):
            if best.score >= (hopes[move] if hope.result > 0 else 0):
                break
            after = position.after(move)
            reply = yield from probe_under(tablebase, after, counts.after(position, move, after), known)
            best = max(best, _before(reply, position, move), key=_SCORE)
        known[position, left] = best
    return known[position, left]


def perfect_line(
    tablebase: Tablebase, game: Game, planned: tuple[Move, ...], known: Known, out_of_time: Callable[[], bool]
) -> Task[tuple[Move, ...]]:
    """A searched line, put right from the first move after its own that the tables can better."""
    line, game = [planned[0]], game.play(planned[0])
    while len(line) < _LINE and not (game.outcome or out_of_time()):
        plan = planned[len(line) : len(line) + 1] if planned[: len(line)] == tuple(line) else ()
        probed = yield from probe_root(tablebase, game, game.position.legal_moves(), known)
        if not (probed.score or plan):
            break
        line.append(next(move for move in (*plan, *probed.moves) if move in probed.moves))
        game = game.play(line[-1])
    return tuple(line)


def probe(tablebase: Tablebase, position: Position) -> Probe:
    """For the side to move, with fresh counts."""
    if not position.own:
        return Probe(-1, 0)
    code = None if position.chains() else tablebase.probe(position.own, position.enemy, position.kings, position.turn)
    if code is None:
        options = (probe_move(tablebase, position, move) for move in position.legal_moves())
        return max(options, key=_SCORE, default=Probe(-1, 0))
    return Probe(1 if code & 1 else -1, (code >> 1) - 1) if code else _DRAWN


def probe_move(tablebase: Tablebase, position: Position, move: Move) -> Probe:
    """For the side that plays it."""
    return _before(probe(tablebase, position.after(move)), position, move)


def _before(reply: Probe, position: Position, move: Move) -> Probe:
    if not reply.result:
        return reply
    after = position.after(move)
    sacrifice = move.captured and reply.result > 0 and position.own.bit_count() == 1
    restarts = Counts.at(position).after(position, move, after) == Counts.at(after)
    ends = restarts and not (sacrifice and not position.variant.draws.endings)
    return Probe(-reply.result, 1 if ends else reply.distance + 1)
