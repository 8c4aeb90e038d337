"""Grading every move of a game."""

from collections.abc import Sequence
from contextlib import suppress
from math import exp
from typing import Any, NamedTuple

from game.coach.analysis import playable
from game.coach.chances import chances_of
from game.coach.review.grades import Grade, MoveReview, grade_of
from game.coach.review.inquiry import inquire, is_plain
from game.coach.review.lines import settled
from game.coach.review.reasons import Cause, Reason, explain
from game.engine import Engine, Proof, Verdict
from game.engine.material import lead
from game.rules import Game, Move, Position, Side
from game.rules.tree import Study
from game.tasks import Task

# Counts of positions, not times, so that a game gets the same review on every device.
GLANCE = 4_000  # at every position
SECOND_LOOK = 16_000  # before and after a move that seems to lose something
_THIRD_LOOK = 40_000  # after a mistake, and before one whose cost is small or does not show at once
_LAST_LOOK = 100_000  # before and after a mistake that may yet be survived, while the allowance lasts
_ALLOWANCE = 8_000  # a ply on average for the first two looks, so that a wild game takes little longer than a calm one
_SUSPICIOUS = 0.05  # chances lost

_BEYOND_DOUBT, _BEHIND, _STILL_LEVEL = 0.15, 0.4, 0.44  # chances
_A_MAN = 60  # the least that one scores in any variant

_LONGEST_LINE = 12
_SAVED_VERSION = 1
_OPPOSITE = {Proof.WIN: Proof.LOSS, Proof.LOSS: Proof.WIN, Proof.DRAW: Proof.DRAW, None: None}


class _Opinion(NamedTuple):
    """Of a position, for the side to move."""

    chances: float
    line: tuple[Move, ...]
    proof: Proof | None
    nodes: int

    def before(self, move: Move) -> "_Opinion":
        """The same, as the player saw it who made this move to get here."""
        return _Opinion(1 - self.chances, (move, *self.line), _OPPOSITE[self.proof], self.nodes)


class Review:
    """`moves` fills in order while `run()` is advanced, and any may be revised until it is `done`.

    `saved` is what `to_json` gave, whole or part way.
    """

    def __init__(self, game: Game, saved: object = None) -> None:
        self.game = game
        self.moves: list[MoveReview] = []
        self.loser = None if not game.outcome or game.outcome.winner is None else game.outcome.winner.other
        self._engine = Engine(game.variant)
        self._opinions: dict[Game, _Opinion] = {}
        self._inquiries: dict[object, MoveReview] = {}
        self._credit = 6 * _ALLOWANCE
        with suppress(ValueError, TypeError, LookupError):  # what cannot be read is simply worked out again
            self._load(saved)

    @property
    def done(self) -> bool:
        return len(self.moves) == len(self.game.moves)

    @property
    def progress(self) -> float:
        return 1.0 if self.done else len(self.moves) / len(self.game.moves)

    def run(self) -> Task[None]:
        """The game itself sees further than a search. So what a later move reveals is carried back to its cause."""
        if self.moves and not self._opinions and not self.done:  # or a glance would overrule what was saved
            yield from self._opinion(self._going_on(self.game.until(len(self.moves))), _THIRD_LOOK)
        while not self.done:
            self._credit += _ALLOWANCE
            ply = len(self.moves)
            revised = [(yield from self._review(ply))]
            while ply and abs(1 - revised[0].before - self.moves[ply - 1].after) >= _SUSPICIOUS:
                ply -= 1
                revised.insert(0, (yield from self._review(ply)))
            moves = [*self.moves[:ply], *revised]
            self.moves[:] = (yield from self._confirmed(moves)) if len(moves) == len(self.game.moves) else moves
            yield

    def judge(self, ply: int, move: Move) -> Task[MoveReview]:
        """Grade another move in place of one that has been reviewed, against the same best line."""
        known, position = self.moves[ply], self.game.positions[ply]
        if position.after(move) == position.after(known.move):
            return known._replace(move=move)
        best = after = _Opinion(known.before, known.line, None, SECOND_LOOK)
        if move != known.best:
            self._credit = max(self._credit, SECOND_LOOK)
            after = (yield from self._opinion(self.game.until(ply).play(move), SECOND_LOOK)).before(move)
        return (yield from self._compare(playable(self.game.until(ply)), ply, best, after))

    def last(self) -> Task[MoveReview]:
        """The last move alone."""
        return self._review(len(self.game.moves) - 1)

    def mark(self, study: Study) -> None:
        """Put the grades so far on the moves of the game's study."""
        for node, move in zip(study.main_line[1:], self.moves, strict=False):
            node.marks = (move.grade.mark,) if move.grade.mark else ()

    def annotate(self, study: Study, names: Sequence[str]) -> None:
        """Add the grades, their reasons and the better lines to what the study says already."""
        for node, move in zip(study.main_line[1:], self.moves, strict=False):
            if node.parent and (move.grade.faulty or move is self.turning_point(self.loser)):
                node.marks = node.marks or ((move.grade.mark,) if move.grade.mark else ())
                if (said := move.sentence(names)) not in node.comment:
                    node.comment = f"{node.comment} {said}".strip()
                if all(rival.move != move.best for rival in node.parent.children):
                    node.parent.add(move.line)

    def graph(self) -> list[float]:
        """The first mover's chances at each position reached so far, the start included."""
        points = [(move.side, move.before) for move in self.moves] + [
            (move.side, move.after) for move in self.moves[-1:]
        ]
        return [1 - value if side else value for side, value in points]

    def accuracy(self, side: Side) -> int | None:
        """Per cent, or None before the side's first choice. It falls with the chances lost for each open choice.

        A choice made when the game is all but decided is hardly counted, so playing on cannot improve the mark.
        """
        moves = [move for move in self.moves if move.side is side and move.grade is not Grade.FORCED]
        choices = sum((4 * move.before * (1 - move.before)) ** 2 for move in moves)
        return round(100 * exp(-9 * sum(move.loss for move in moves) / max(1, choices))) if moves else None

    def mistakes(self, side: Side | None = None) -> list[MoveReview]:
        """Blunders included."""
        return [move for move in self.moves if move.grade.serious and side in (None, move.side)]

    def stops(self, side: Side | None = None) -> list[MoveReview]:
        """The mistakes and, in a game that was lost with none, the move with which it slipped."""
        slip = self.turning_point(self.loser) if self.done and self.loser is not None else None
        return [move for move in self.moves if (move.grade.serious or move is slip) and side in (None, move.side)]

    def turning_points(self, side: Side | None = None) -> list[MoveReview]:
        """Three at most, in the order of the game: the move that lost, the loser's costliest, and then the winner's."""
        stops = self.stops(side)
        lost = self.turning_point(self.loser)
        stops.sort(key=lambda move: (move is not lost, move.side is not self.loser, -move.loss))
        return sorted(stops[:3], key=lambda move: move.ply)

    def turning_point(self, side: Side | None = None) -> MoveReview | None:
        """A side's costliest faulty move. One who lost on the board always has one, which was not forgiven."""
        own = [
            move for move in self.moves if side in (None, move.side) and move.grade not in (Grade.FORCED, Grade.BEST)
        ]
        faulty = [move for move in own if move.grade.faulty]
        if side is not None and side is self.loser and self._ended_behind(side):
            level = max(
                (move.ply for move in self.moves if move.side is side and move.before >= _STILL_LEVEL), default=0
            )
            since = [move for move in own if move.ply >= level]
            faulty = (
                [move for move in since if move.grade.faulty] or faulty or [move for move in since if move.loss] or own
            )
        return max(faulty, key=lambda move: move.loss, default=None)

    def _ended_behind(self, side: Side) -> bool:
        """One may resign, or run out of time, in a good position."""
        return any((last.after if last.side is side else 1 - last.after) < _BEHIND for last in self.moves[-1:])

    def to_json(self) -> dict[str, Any]:
        return saved_form(self.moves)

    def _load(self, saved: Any) -> None:
        for ply, row in enumerate(saved["moves"] if saved["version"] == _SAVED_VERSION else ()):
            text, grade, before, after, line, refutation, *reason = row
            move, position = self.game.moves[ply], self.game.positions[ply]
            if text != str(move) or not (0 <= before <= 1 and 0 <= after <= 1 and str(line).split()):
                return
            lines = _moves(position, str(line)), _moves(self.game.positions[ply + 1], str(refutation))
            if not all(type(count) is int for count in reason[1:]):
                return
            cause = Reason(Cause(reason[0]), *reason[1:]) if reason else None
            self.moves.append(MoveReview(ply, position.turn, move, Grade(grade), before, after, *lines, cause))

    def _review(self, ply: int) -> Task[MoveReview]:
        move, game = self.game.moves[ply], playable(self.game.until(ply))
        following = self._going_on(self.game.until(ply + 1))
        played = (yield from self._opinion(following, GLANCE)).before(move)
        rivals = _rivals(game.position, move)
        best = (yield from self._opinion(game, GLANCE)) if rivals else played
        if abs(best.chances - played.chances) >= _SUSPICIOUS:
            played = (yield from self._opinion(following, SECOND_LOOK)).before(move)
        if best.chances - played.chances >= _SUSPICIOUS and (best.nodes < SECOND_LOOK or best.line[0] not in rivals):
            best = yield from self._search(game, SECOND_LOOK, rivals)
        if best.nodes < _THIRD_LOOK and _may_not_stand(game.position, _compare(ply, game.position, best, played)):
            best = yield from self._search(game, _THIRD_LOOK, rivals)
        # Any mistake's blame may have been carried back from a later one, whose remedy was overlooked.
        if _compare(ply, game.position, best, played).grade.serious:
            played = (yield from self._opinion(following, _THIRD_LOOK)).before(move)
        if best.line[0] not in rivals or played.chances > best.chances:
            best = played
        self._opinions[game] = best
        return (yield from self._compare(game, ply, best, played))

    def _confirmed(self, moves: list[MoveReview]) -> Task[list[MoveReview]]:
        """Spend what a calm game has left of its allowance on the least certain mistakes, the loser's first."""
        survivable = (move for move in moves if move.after >= _BEYOND_DOUBT)
        doubtful = [move for move in survivable if _may_not_stand(self.game.positions[move.ply], move)]
        for found in sorted(doubtful, key=lambda move: (move.side is not self.loser, move.loss)):
            if self._credit < _THIRD_LOOK:
                break
            self._engine.forget()  # the table is full of the game's end
            game, following = playable(self.game.until(found.ply)), self._going_on(self.game.until(found.ply + 1))
            played = (yield from self._opinion(following, _LAST_LOOK)).before(found.move)
            best = yield from self._search(game, _LAST_LOOK, _rivals(game.position, found.move))
            best = played if played.chances > best.chances else best
            self._inquiries.clear()
            moves[found.ply] = yield from self._compare(game, found.ply, best, played)
            self._credit -= 2 * _LAST_LOOK
        return moves

    def _compare(self, game: Game, ply: int, best: _Opinion, played: _Opinion) -> Task[MoveReview]:
        found = _compare(ply, game.position, best, played)
        if not _is_doubtful(game.position, found):
            return found
        # A move is graded again whenever a later one reveals something. Its lines need not be followed again.
        if (case := (ply, found.move, found.best, found.reason, round(found.after, 1))) not in self._inquiries:
            self._inquiries[case] = yield from inquire(self._engine, game, found)
        return self._inquiries[case]._replace(grade=found.grade, before=found.before, after=found.after)

    def _going_on(self, game: Game) -> Game:
        return game if len(game.moves) == len(self.game.moves) else playable(game)

    def _opinion(self, game: Game, nodes: int) -> Task[_Opinion]:
        """The position after one move is the position before the next, so each is searched once."""
        known = self._opinions.get(game)
        if known and known.nodes >= nodes:
            return known
        legal = game.position.legal_moves()
        if len(legal) == 1 and legal[0].captured and not game.outcome:  # the effort belongs where there is a choice
            opinion = (yield from self._opinion(game.play(legal[0]), nodes)).before(legal[0])
        else:
            opinion = yield from self._search(game, nodes)
        self._opinions[game] = opinion
        return opinion

    def _search(self, game: Game, nodes: int, only: list[Move] | None = None) -> Task[_Opinion]:
        rationed = nodes < _THIRD_LOOK
        allowed = max(GLANCE, min(nodes, self._credit)) if rationed else nodes
        verdict = yield from self._engine.analyse(game, nodes=allowed, only=only)
        self._credit -= verdict.nodes * rationed
        return _Opinion(chances_of(game.position, verdict), verdict.line, verdict.proof, nodes)


def _rivals(position: Position, move: Move) -> list[Move]:
    """The other moves, leaving out other routes to the same position."""
    reached = position.after(move)
    return [rival for rival in position.legal_moves() if position.after(rival) != reached]


def _is_doubtful(position: Position, found: MoveReview) -> bool:
    return found.grade.serious and not is_plain(position, found)


def _may_not_stand(position: Position, found: MoveReview) -> bool:
    """A piece or a king given for so small a fall in chances may be a sound sacrifice."""
    return found.grade is Grade.MISTAKE or _is_doubtful(position, found)


def _richer(position: Position, best: _Opinion) -> bool:
    """Whether the chances are those of half a man more than the board has."""
    return best.chances > chances_of(position, Verdict(None, round(_A_MAN * (lead(position, position.turn) + 0.5))))


def _compare(ply: int, position: Position, best: _Opinion, played: _Opinion) -> MoveReview:
    move, before, after = played.line[0], round(best.chances, 3), round(played.chances, 3)
    if position.after(move) == position.after(best.line[0]):
        grade = Grade.BEST if _rivals(position, move) else Grade.FORCED
        return MoveReview(ply, position.turn, move, grade, before, after, (move,))
    grade, line = grade_of(before, after), settled(position, best.line, _LONGEST_LINE)
    if not grade.faulty:
        return MoveReview(ply, position.turn, move, grade, before, after, settled(position, line, 4))
    sequel = settled(position, played.line, _LONGEST_LINE)
    lost = played.proof is Proof.LOSS and best.proof is not Proof.LOSS
    won = best.proof is Proof.WIN and played.proof is Proof.DRAW
    reason = explain(position, sequel, line, lost=lost, won=won, richer=False)
    # What a move allows matters more than what it misses, if more of its fall lies below even chances than above.
    if (not reason or before + after >= 1) and _richer(position, best):
        reason = explain(position, sequel, line, lost=lost, won=won, richer=True)
    return MoveReview(ply, position.turn, move, grade, before, after, line, sequel[1:], reason)


def saved_form(moves: Sequence[MoveReview]) -> dict[str, Any]:
    rows = []
    for move in moves:
        row = [str(move.move), move.grade.value, move.before, move.after, _text(move.line), _text(move.refutation)]
        rows.append([*row, move.reason.cause.value, *move.reason[1:]] if move.reason else row)
    return {"version": _SAVED_VERSION, "moves": rows}


def mends(known: MoveReview, tried: MoveReview) -> bool:
    """Whether a second try is good enough."""
    return not tried.grade.faulty and (not tried.loss or (tried.move != known.move and tried.loss < known.loss / 2))


def _text(line: tuple[Move, ...]) -> str:
    return " ".join(map(str, line))


def _moves(position: Position, text: str) -> tuple[Move, ...]:
    return Game(position, text.split()).moves
