"""Principal-variation search below the root.

Most positions are settled by `visit`, a plain function. Only one whose moves must be tried pays for a generator,
`_try_moves`, and that is where the search yields. Both are written for speed. A position is three bitboards, its
accumulator `acc`, and `quiet`, the plies that count towards a draw; all else about it is in its frame.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from game.engine.data.tablebase import Tablebase, layouts_of
from game.engine.evaluation.accumulator import KEY_MASK, SCORE_SHIFT, Model
from game.engine.evaluation.swings import LEAST, PLAIN, SUM_BITS, SUM_MASK
from game.engine.search.stack import Frame, first_frame
from game.engine.search.transposition import ESTIMATE, EXACT, KEY, LOWER, RESULT, SLOT_MASK, UPPER, Table
from game.engine.search.tuning import HISTORY_PACE, LAST_PLACE, Tuning, reductions
from game.engine.verdict import INFINITY, MATE, PROVEN, TABLE_WIN
from game.rules import Game
from game.rules.fast.moves import KING_STEP, MAN_STEP, FastMove, Moves
from game.tasks import Task

MAX_PLY = 100
_UNLIMITED = 1 << 62
_LOST, _WORST = -PROVEN, -INFINITY  # or each use would negate anew

_SLICE = 96  # nodes between yields
_OVERRUN = 300  # nodes past a yield, after which a tangle of captures is cut short
_MOST_FOUND = 2_700  # few enough to be cleared in no time
_UNKNOWN: tuple[int, Moves] = 0, ()
_HISTORY = attrgetter("history")
_read: Callable[[Any, int], tuple[int, ...]] = RESULT.unpack_from
_write = RESULT.pack_into


class Spent(Exception):  # noqa: N818  not an error
    """The nodes or the time have run out."""


class Search:
    """The state of one search. Dropping it at any yield leaves nothing wrong in the table that it shares."""

    __slots__ = (
        "capture_cost", "covered", "evaluate", "far_off", "found", "frame", "futility", "history", "limit", "max_nodes",
        "nodes", "oldest", "out_of_time", "path", "patience", "pause_at", "probcut", "probcut_lead", "quiet",
        "reductions", "reverse_futility", "reversible", "root", "rules", "sacrifice", "salt", "swing_by_sum",
        "table_pieces", "tablebase", "window", "words",
    )  # fmt: skip

    def __init__(
        self, game: Game, model: Model, table: Table, tablebase: Tablebase | None, tuning: Tuning, *, restless: bool
    ) -> None:
        """A `restless` search takes every earlier position of the game for a draw, not only those seen twice."""
        position = game.position
        self.rules, self.evaluate = model.rules, model.evaluation.evaluate
        self.words, self.found, self.salt, self.tablebase = table.words, table.found, table.salt, tablebase
        self.table_pieces = min(tablebase.max_pieces, position.piece_count - 1) if tablebase else 0
        self.covered = layouts_of(game.variant.geometry)[-1].max_pieces  # by any tablebase
        # Forced captures may follow the last ply.
        self.frame = first_frame(model, position.turn, MAX_PLY + position.piece_count + 2, table)
        self.reductions, self.capture_cost = reductions(tuning.reduction), 1 - tuning.extension
        self.futility = _margins(tuning.futility_depth, tuning.futility_margin, tuning.futility_rebate)
        self.reverse_futility = _margins(tuning.reverse_depth, tuning.reverse_margin)
        depths = range(len(self.futility))
        self.probcut = [
            tuning.probcut_margin + tuning.probcut_slope * depth if depth >= tuning.probcut_depth > 0 else 0
            for depth in depths
        ]
        self.history, self.sacrifice, self.window = tuning.history, tuning.sacrifice, tuning.window
        self.probcut_lead, self.swing_by_sum = tuning.probcut_lead, model.swing_by_sum
        self.nodes = self.pause_at = 0
        self.max_nodes = _UNLIMITED
        self.out_of_time: Callable[[], bool] = lambda: False

        # One count stands for the variant's nearest. Under an ending's limit, only a capture restarts it.
        self.limit = 2 * game.variant.no_progress_moves
        self.quiet, self.reversible = self.limit - game.plies_until_draw, MAN_STEP if game.ending_limit else KING_STEP
        self.patience, self.far_off = self.limit // 4, self.limit // 2
        *earlier, _ = recent = game.positions[-1 - min(game.quiet_plies, self.limit) :]
        keys = [model.key(each, self.salt) if restless or recent.count(each) > 1 else 0 for each in earlier]
        self.root = self.limit + 1
        self.path = [*[0] * (self.root - len(keys)), *keys, model.key(position, self.salt), *[0] * (MAX_PLY + 1)]
        self.oldest = MAX_PLY  # the earliest ply that a line below has repeated

    def visit(
        self, frame: Frame, own: int, enemy: int, kings: int, acc: int, quiet: int, depth: int, alpha: int, beta: int
    ) -> int | Task[int]:
        """A position's score, or else the task that finds it."""
        self.nodes = nodes = self.nodes + 1
        if nodes >= self.max_nodes:
            raise Spent

        # 1. Draws by rule.
        if quiet >= 4 and (score := self._by_rule(frame, own, enemy, kings, acc, quiet)) is not None:
            return score

        # 2. Captures, which the accumulator announces. Those that take work to find are remembered.
        if ready := acc & frame.capture_mask:
            complications, captures = frame.plain.get(ready, _UNKNOWN)
            if acc & complications or not captures:
                if (found := frame.found.get(key := acc & KEY_MASK)) is None:
                    found = frame.found[key] = frame.cache.find(ready, acc, own, enemy, kings)
                captures = found
        else:
            captures = ()

        if not captures:
            # 3. A calm position has a value as it stands: the tablebase's, or an estimate.
            key, words = acc & KEY_MASK, self.words
            if words[slot := key & SLOT_MASK ^ frame.offset] == key:
                estimate = words[slot + ESTIMATE]
            elif not own:
                return frame.ply - MATE
            elif (pieces := (own | enemy).bit_count()) > self.covered:
                words[slot + ESTIMATE] = estimate = self.evaluate(acc, own, enemy, kings, frame.side, pieces)
                words[slot] = key
            elif pieces <= self.table_pieces and (score := self._probe(frame, own, enemy, kings)) is not None:
                return score
            else:  # not remembered, or it would hide the tablebase's result from another search
                estimate = self.evaluate(acc, own, enemy, kings, frame.side, pieces)
            static = estimate >> SCORE_SHIFT
            if quiet > self.patience:
                # A lead shrinks as the draw comes near, so the side that has it gets on with the game.
                static = static * (self.limit - quiet) // (self.limit - self.patience)
            if depth <= 0:
                return static
        elif len(captures) == 1:
            # 4. A forced capture is no choice: it uses up no depth, and a look-up would cost more than playing it.
            move = captures[0]
            reply = self.visit(
                frame.below, enemy ^ move.taken, own ^ move.own, kings ^ move.kings, acc + move.delta, 0,
                depth - self.capture_cost, -beta, -alpha,
            )  # fmt: skip
            return -reply if isinstance(reply, int) else self._follow(frame, move, reply)
        elif depth <= 0:
            # 5. Quiescence: only captures are played, and since they are compulsory nobody may stand pat.
            best = _WORST
            for move in captures:
                score = -self.visit(  # type: ignore[operator]  # never a task without depth
                    frame.below, enemy ^ move.taken, own ^ move.own, kings ^ move.kings, acc + move.delta, 0,
                    0, -beta, -alpha,
                )  # fmt: skip
                if score >= beta:
                    return score
                if score > best:
                    best = score
                    if score > alpha:
                        alpha = score
                if best > _LOST and self.nodes > self.pause_at + _OVERRUN:
                    break
            return best
        else:
            key, words, estimate = acc & KEY_MASK, self.words, None
            slot = key & SLOT_MASK ^ frame.offset

        # 6. The transposition table.
        hint, scouting = -1, beta - alpha == 1
        if words[slot := slot + KEY] == key:
            _, score, bound, searched, hint, then = _read(words, 8 * slot)
            if scouting and searched >= depth:
                proven = not _LOST <= score <= PROVEN
                # A score holds at another no-progress count only if it is an estimate, and the limit is far off.
                if then == quiet or (not proven and (then if then > quiet else quiet) + depth <= self.far_off):
                    if proven:
                        score += frame.ply if score < 0 else -frame.ply
                    if bound & (LOWER if score >= beta else UPPER):
                        return score

        # 7. Futility, and its reverse if nothing is en prise. The margins grow with how far the score may swing.
        margin = 0
        if estimate is not None and scouting and _LOST < beta < PROVEN:
            if static <= alpha:
                if (alpha - static) * PLAIN >= self.futility[depth] * self.swing_by_sum[estimate & SUM_MASK]:
                    return static
            else:
                lead, fall = (static - beta) * PLAIN, self.swing_by_sum[estimate >> SUM_BITS & SUM_MASK]
                if lead >= self.reverse_futility[depth] * fall and not (
                    acc & frame.enemy_mask and (not kings or frame.enemy_can_capture(enemy, own, kings))
                ):
                    return static
                if lead >= self.probcut_lead * fall:
                    margin = self.probcut[depth] * fall // PLAIN

        frame.key, frame.slot, frame.captures = key, slot, captures
        frame.hint, frame.margin = hint, margin
        return self._try_moves(frame, own, enemy, kings, acc, quiet, depth, alpha, beta)

    def _try_moves(
        self, frame: Frame, own: int, enemy: int, kings: int, acc: int, quiet: int, depth: int, alpha: int, beta: int
    ) -> Task[int]:
        key, captures, hint = frame.key, frame.captures, frame.hint
        words, slot, ply = self.words, frame.slot, frame.ply
        if ply >= MAX_PLY:
            return 0
        threats, can_capture = frame.enemy_mask, frame.enemy_can_capture

        # 8. ProbCut.
        if margin := frame.margin:
            self.nodes -= 1  # the same position, not a new one
            probe = self.visit(frame, own, enemy, kings, acc, quiet, 2 * depth // 5, alpha + margin, beta + margin)
            score = probe if isinstance(probe, int) else (yield from probe)
            if score >= beta + margin:
                return score if score > PROVEN else score - margin
            if words[slot] == key:
                *_, hint, _ = _read(words, 8 * slot)

        # 9. The table's move first, then steps by their history.
        moves = ordered = captures or frame.steps(own, enemy, kings)
        if len(moves) > 1:
            ordered = [*moves]
            if not captures:
                ordered.sort(key=_HISTORY, reverse=True)
            if 0 <= hint < len(moves) and (move := moves[hint]) is not ordered[0]:
                ordered.remove(move)
                ordered.insert(0, move)
        elif not moves:
            return ply - MATE

        # 10. Each move. A late one is tried short and with no window; if it looks good it earns the depth, then that.
        self.path[self.root + ply] = key
        below, reduced = frame.below, self.reductions[0 if captures else depth if depth < LAST_PLACE else LAST_PLACE]
        best, best_move, bound = _WORST, ordered[0], UPPER
        outer, self.oldest = self.oldest, MAX_PLY
        reach = full = depth - 1
        ceiling, reversible, left = beta, self.reversible, enemy
        place = -1
        for move in ordered:
            place += 1
            if captures:
                left = enemy ^ move.taken
            moved = own ^ move.own
            crowned = kings ^ move.kings if move.kings else kings
            total = acc + move.delta
            waited = 0 if move.progress > reversible else quiet + 1
            if place:
                reach, ceiling = full - reduced[place if place < LAST_PLACE else LAST_PLACE], alpha + 1
                if place == 1:  # most searches end at the first move, and never need this
                    safe = depth > 1 and not (acc & threats and (not kings or can_capture(enemy, own, kings)))
                # Shots begin with a sacrifice, so a step that newly offers a piece is reduced less.
                if reach < full and safe and total & threats and (not kings or can_capture(left, moved, crowned)):
                    reach += self.sacrifice
            while True:
                if self.nodes >= self.pause_at:
                    self.pause()
                    yield
                reply = self.visit(below, left, moved, crowned, total, waited, reach, -ceiling, -alpha)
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
                        move.history += self.history - move.history >> HISTORY_PACE
                        if place:
                            self._blame(ordered[:place])
                    break
                if score > alpha:
                    alpha, best_move, bound = score, move, EXACT
                    frame.line = (move,) if isinstance(reply, int) else (move, *below.line)

        # 11. Remember it. A draw by repeating a position above holds only on this path: keep no bound that may need it.
        if self.oldest < ply:
            bound &= LOWER if best > 0 else UPPER if best < 0 else 0
        if outer < self.oldest:
            self.oldest = outer
        score = best + ply if best > PROVEN else best - ply if best < _LOST else best
        _write(words, 8 * slot, key, score, bound, depth, moves.index(best_move) & 255, quiet)
        return best

    def _blame(self, failures: Moves) -> None:
        """Lower the history of the steps that were tried before the one that cut off."""
        most = self.history
        for failure in failures:
            failure.history -= most + failure.history >> HISTORY_PACE

    def _follow(self, frame: Frame, move: FastMove, reply: Task[int]) -> Task[int]:
        """The task of a position whose forced capture leads to one that needs a task."""
        frame.below.line = ()
        score = -(yield from reply)
        frame.line = (move, *frame.below.line)
        return score

    def pause(self) -> None:
        if self.out_of_time():
            raise Spent
        self.pause_at = self.nodes + _SLICE
        for found in self.found:
            if len(found) > _MOST_FOUND:
                found.clear()

    def _by_rule(self, frame: Frame, own: int, enemy: int, kings: int, acc: int, quiet: int) -> int | None:
        """The score if the position is a repetition or ends the count, where a win still comes first."""
        if quiet >= self.limit:
            can_move = self.rules.can_capture[frame.side](own, enemy, kings) or frame.steps(own, enemy, kings)
            return 0 if can_move else frame.ply - MATE
        here = self.root + frame.ply
        earlier, key = self.path[here - 4 : here - quiet - 1 : -2], acc & KEY_MASK
        if key not in earlier:
            return None
        self.oldest = min(self.oldest, frame.ply - 4 - 2 * earlier.index(key))
        return 0

    def _probe(self, frame: Frame, own: int, enemy: int, kings: int) -> int | None:
        """The tablebase is met within a ply of a capture, which restarts every count, so every win fits in them."""
        assert self.tablebase
        code = self.tablebase.probe(own, enemy, kings, frame.side)
        self.pause_at -= 2  # it may have unpacked a block
        if not code:
            return code
        score = TABLE_WIN - frame.ply - (code >> 1)
        return score if code & 1 else -score


def _margins(deepest: int, margin: int, rebate: int = 0) -> list[int]:
    """By depth. Past the deepest, none is ever reached."""
    return [margin * depth - rebate for depth in range(deepest + 1)] + [2 * INFINITY * PLAIN // LEAST] * MAX_PLY
