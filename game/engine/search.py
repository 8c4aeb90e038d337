"""Principal-variation search below the root.

Most positions are settled by `glance`, a plain function. Only one whose moves must be tried pays for a generator,
`_expand`, and that is where the search yields. Both are written for speed.
"""

from collections.abc import Callable
from operator import attrgetter

from game.engine.endings import MAX_PIECES, Endings
from game.engine.tally import KEY_MASK, Model
from game.engine.transposition import EXACT, LOWER, SLOT_MASK, UPPER, Table
from game.engine.tuning import Tuning
from game.engine.verdict import INFINITY, MATE, PROVEN, TABLE_WIN
from game.rules import Game
from game.rules.fast import FastMove, Moves
from game.tasks import Task

MAX_PLY = 100
_MAX_LINE = MAX_PLY + 32  # forced captures may follow the last ply
_UNLIMITED = 1 << 62

_SLICE = 96  # nodes between yields
_OVERRUN = 300  # nodes past a yield, after which a tangle of captures is cut short
_ESTIMATES = 5_000  # few enough to stay in the processor's cache, and to be cleared in no time
_ALL = 999
_UNKNOWN: tuple[int, Moves] = 0, ()
_TUNING = Tuning()
_REDUCTIONS = _TUNING.reductions()
_STANDING_DEPTH, _STANDING_MARGIN = _TUNING.standing_depth, _TUNING.standing_margin
_FUTILE_DEPTH, _FUTILE_MARGIN = _TUNING.futile_depth, _TUNING.futile_margin
_LATE_DEPTH, _LATE_MOVES, _PROBE_DEPTH = _TUNING.late_depth, _TUNING.late_moves, _TUNING.probe_depth
_LESSON_DEPTH = _TUNING.lesson_depth
_MERIT = attrgetter("merit")


class Spent(Exception):  # noqa: N818  not an error
    """The nodes or the time have run out."""


class Search:
    """The state of one search. Dropping it at any yield leaves nothing wrong in the table that it shares."""

    __slots__ = (
        "alarms", "can_capture", "endings", "evaluate", "known", "limit", "lines", "max_nodes", "nodes", "oldest",
        "out_of_time", "path", "patience", "pause_at", "root", "salt", "sides", "steps", "table", "table_pieces",
    )  # fmt: skip

    def __init__(self, game: Game, model: Model, table: Table, endings: Endings | None, restless: bool) -> None:
        """A `restless` search takes every earlier position of the game for a draw, not only those seen twice."""
        rules = model.rules
        self.known, self.steps, self.can_capture = model.known, rules.steps, rules.can_capture
        self.sides = [
            (alarm, known.plain, dict[int, int]())  # the last keeps evaluations by key
            for alarm, known in zip(model.alarms, model.known, strict=True)
        ]
        self.alarms, self.evaluate = model.alarms, model.evaluation.evaluate
        self.table, self.salt = table, table.salt
        self.endings = endings
        self.table_pieces = min(MAX_PIECES, (game.position.own | game.position.enemy).bit_count() - 1) if endings else 0
        self.limit = 2 * game.variant.no_progress_moves
        self.patience = self.limit // 4
        self.nodes = self.pause_at = 0
        self.max_nodes = _UNLIMITED
        self.out_of_time: Callable[[], bool] = lambda: False
        self.lines: list[tuple[FastMove, ...]] = [()] * _MAX_LINE  # the best line from each ply
        self.oldest = MAX_PLY  # the earliest ply that a line below has repeated

        *earlier, position = recent = game.positions[-1 - min(game.quiet_plies, self.limit) :]
        keys = [model.key(each) + self.salt if restless or recent.count(each) > 1 else 0 for each in earlier]
        self.path = [0, *keys, model.key(position) + self.salt, *[0] * (MAX_PLY + 1)]
        self.root = len(recent)

    def glance(
        self, own: int, enemy: int, kings: int, side: int, tally: int, quiet: int, ply: int, depth: int,
        alpha: int, beta: int,
    ) -> int | Task[int]:  # fmt: skip
        """Visit a position. Return its score, or else the task that finds it."""
        self.nodes = nodes = self.nodes + 1
        if nodes >= self.max_nodes:
            raise Spent
        if quiet >= 4 and (score := self._by_rule(own, enemy, kings, side, tally, quiet, ply)) is not None:
            return score
        alarm, plain, estimates = self.sides[side]
        if ringing := tally & alarm:
            complications, captures = plain.get(ringing, _UNKNOWN)
            if tally & complications or not captures:
                captures = self.known[side].find(ringing, tally, own, enemy, kings)
        else:
            captures = ()

        if not captures:
            if (static := estimates.get(key := tally & KEY_MASK)) is None:
                if not own:
                    return ply - MATE
                if (pieces := (own | enemy).bit_count()) <= self.table_pieces:
                    return self._exact(own, enemy, kings, side, ply)
                static = estimates[key] = self.evaluate(tally, own, enemy, kings, side, pieces)
            if quiet > self.patience:
                # A lead shrinks as the draw comes near, so the side that has it gets on with the game.
                static = static * (self.limit - quiet) // (self.limit - self.patience)
            if depth <= 0:
                return static
        elif len(captures) == 1:
            # A forced capture is no choice: it uses up no depth, and looking it up would cost more than playing it.
            move = captures[0]
            reply = self.glance(
                enemy ^ move.taken, own ^ move.own, kings ^ move.kings, 1 - side, tally + move.tally,
                0, ply + 1, depth, -beta, -alpha,
            )  # fmt: skip
            return -reply if isinstance(reply, int) else self._follow(move, ply, reply)
        elif depth <= 0:
            # Past the horizon only captures are played, and since they are compulsory nobody may stand pat.
            best = -INFINITY
            for move in captures:
                score = -self.glance(  # type: ignore[operator]  # never a task without depth
                    enemy ^ move.taken, own ^ move.own, kings ^ move.kings, 1 - side, tally + move.tally,
                    0, ply + 1, 0, -beta, -alpha,
                )  # fmt: skip
                if score >= beta:
                    return score
                if score > best:
                    best = score
                    if score > alpha:
                        alpha = score
                if best > -PROVEN and self.nodes > self.pause_at + _OVERRUN:
                    break
            return best
        else:
            key, static = tally & KEY_MASK, None

        key += self.salt
        table, hint, scouting = self.table, -1, beta - alpha == 1
        if table.keys[slot := key & SLOT_MASK ^ side] == key:
            hint = table.moves[slot]
            if scouting and table.depths[slot] >= depth:
                score, then = table.scores[slot], table.quiets[slot]
                proven = not -PROVEN <= score <= PROVEN
                # A score holds at another no-progress count only if it is an estimate, and the limit is far off.
                if then == quiet or (not proven and max(then, quiet) + depth <= self.limit // 2):
                    if proven:
                        score += ply if score < 0 else -ply
                    if table.bounds[slot] & (LOWER if score >= beta else UPPER):
                        return score

        if static is None or not scouting or not -PROVEN < beta < PROVEN:
            static = None
        elif static <= alpha:
            if depth <= _FUTILE_DEPTH and static + _FUTILE_MARGIN * depth <= alpha:
                return static
        elif (
            depth <= _STANDING_DEPTH
            and static - _STANDING_MARGIN * depth >= beta
            and not (tally & self.alarms[1 - side] and (not kings or self.can_capture[1 - side](enemy, own, kings)))
        ):
            return static
        return self._expand(own, enemy, kings, side, tally, quiet, ply, depth, alpha, beta, captures, key, hint, static)

    def _expand(
        self, own: int, enemy: int, kings: int, side: int, tally: int, quiet: int, ply: int, depth: int,
        alpha: int, beta: int, captures: Moves, key: int, hint: int, static: int | None,
    ) -> Task[int]:  # fmt: skip
        """Try a position's moves. `hint` is the table's best move or -1, and `static` an estimate to prune by."""
        glance, table, slot, other, tries = self.glance, self.table, key & SLOT_MASK ^ side, 1 - side, _ALL
        alarm, can_capture = self.alarms[other], self.can_capture[other]
        safe = not (tally & alarm and (not kings or can_capture(enemy, own, kings)))
        if ply >= MAX_PLY:
            return 0
        if static is None:
            pass
        elif static < beta:
            if depth <= _LATE_DEPTH and safe:
                tries = _LATE_MOVES * depth
        elif depth >= _PROBE_DEPTH:
            margin = _TUNING.probe_margin + _TUNING.probe_slope * depth
            self.nodes -= 1  # the same position, not a new one
            probe = glance(own, enemy, kings, side, tally, quiet, ply, 2 * depth // 5, alpha + margin, beta + margin)
            score = probe if isinstance(probe, int) else (yield from probe)
            if score >= beta + margin:
                return score if score > PROVEN else score - margin
            if table.keys[slot] == key:
                hint = table.moves[slot]

        moves = ordered = captures or self.steps[side](own, enemy, kings)
        if len(moves) > 1:
            ordered = list(moves) if captures else sorted(moves, key=_MERIT, reverse=True)
            if 0 <= hint < len(moves) and (move := moves[hint]) is not ordered[0]:
                ordered.remove(move)
                ordered.insert(0, move)
        elif not moves:
            return ply - MATE

        self.path[self.root + ply] = key
        reductions = _REDUCTIONS[0 if captures else depth if depth < 31 else 31]
        best, best_move, bound = -INFINITY, ordered[0], UPPER
        outer, self.oldest = self.oldest, MAX_PLY
        reach = full = depth - 1
        ceiling = beta
        for place, move in enumerate(ordered):
            if place >= tries and best > -PROVEN:
                break
            left, moved, crowned, total = enemy ^ move.taken, own ^ move.own, kings ^ move.kings, tally + move.tally
            waited = 0 if move.progress else quiet + 1
            if place:
                reach, ceiling = full - reductions[place if place < 31 else 31], alpha + 1
                # Shots begin with a sacrifice, so a step that newly offers a piece is reduced less.
                if reach < full and safe and total & alarm and (not kings or can_capture(left, moved, crowned)):
                    reach += 1
            # A late move is tried short and with no window. If it looks good, it earns the depth, then the window.
            while True:
                if self.nodes >= self.pause_at:
                    self.pause()
                    yield
                reply = glance(left, moved, crowned, other, total, waited, ply + 1, reach, -ceiling, -alpha)
                score = -reply if isinstance(reply, int) else -(yield from reply)
                if score <= alpha:
                    break
                if reach < full:
                    reach = full
                elif ceiling <= score < beta:
                    ceiling = beta
                else:
                    break
            if score > best:
                best = score
                if score >= beta:
                    best_move, bound = move, LOWER
                    if not captures:
                        pace = 6 if depth < _LESSON_DEPTH else 5
                        move.merit += 4096 - move.merit >> pace
                        if place:
                            for failure in ordered[:place]:
                                failure.merit -= 4096 + failure.merit >> pace
                    break
                if score > alpha:
                    alpha, best_move, bound = score, move, EXACT
                    self.lines[ply] = (move,) if isinstance(reply, int) else (move, *self.lines[ply + 1])

        if self.oldest < ply:
            # A draw by repeating a position above this one holds only on this path: keep no bound that may rest on it.
            bound &= LOWER if best > 0 else UPPER if best < 0 else 0
        if outer < self.oldest:
            self.oldest = outer
        table.keys[slot], table.bounds[slot], table.depths[slot] = key, bound, depth
        table.moves[slot], table.quiets[slot] = moves.index(best_move) & 255, quiet
        table.scores[slot] = best + ply if best > PROVEN else best - ply if best < -PROVEN else best
        return best

    def _follow(self, move: FastMove, ply: int, reply: Task[int]) -> Task[int]:
        """The task of a position whose forced capture leads to one that needs a task."""
        self.lines[ply + 1] = ()
        score = -(yield from reply)
        self.lines[ply] = (move, *self.lines[ply + 1])
        return score

    def pause(self) -> None:
        if self.out_of_time():
            raise Spent
        self.pause_at = self.nodes + _SLICE
        for _, _, estimates in self.sides:
            if len(estimates) > _ESTIMATES:
                estimates.clear()
                break

    def _by_rule(self, own: int, enemy: int, kings: int, side: int, tally: int, quiet: int, ply: int) -> int | None:
        """The score if the position is a repetition or ends the no-progress count, where a win still comes first."""
        if quiet >= self.limit:
            return 0 if self.can_capture[side](own, enemy, kings) or self.steps[side](own, enemy, kings) else ply - MATE
        here = self.root + ply
        earlier, key = self.path[here - 4 : here - quiet - 1 : -2], (tally & KEY_MASK) + self.salt
        if key not in earlier:
            return None
        self.oldest = min(self.oldest, ply - 4 - 2 * earlier.index(key))
        return 0

    def _exact(self, own: int, enemy: int, kings: int, side: int, ply: int) -> int:
        """Only a capture leads into the tables, so the no-progress count has restarted and every win fits in it."""
        assert self.endings
        code = self.endings.probe(own, enemy, kings, side)
        self.pause_at -= 2  # it may have unpacked a block
        score = code and TABLE_WIN - ply - (code >> 1)
        return score if code & 1 else -score
