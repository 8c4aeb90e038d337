"""Why a move was bad when nothing is lost at once. Each reason is read off two lines that were followed far."""

from collections.abc import Sequence

from game.coach.review.lines import Tally, lasting, tallies
from game.coach.review.reasons import Cause, Reason
from game.engine.material import settled_lead
from game.rules import Game, Move, Position, Side

_AT_ONCE = 4  # plies
_SOONER = 6  # plies by which one line must crown before the other
_FEW = 8  # pieces, with which the opposition begins to count


def has_opposition(position: Position, side: Side) -> bool:
    """With equal numbers, the side to move has it if the pieces on every other row from its own are odd in number."""
    board = position.variant.board
    back_row = next(
        each for each in board.squares if position.variant.bit_of[each] & board.geometry.crownhead[position.turn.other]
    )
    count = sum(board.advance(position.turn, back_row, square) % 2 == 0 for square in position.pieces())
    return (count % 2 == 1) == (side is position.turn)


def diagnose(
    start: Position, played: Sequence[Move], best: Sequence[Move], *, worse: bool, richer: bool
) -> Reason | None:
    """`worse`: the search thinks the mover behind after the played move, and does not only miss a chance."""
    actual, better = tallies(start, played), tallies(start, best)
    loss, gain = lasting(actual, -1), lasting(better, 1)
    loss = loss if worse and actual[-1].gain < min(0, better[-1].gain) else None
    crowned = _first_king(actual, better, "enemy_kings") if worse else None
    if loss and not (crowned and crowned.plies <= loss.plies):
        return Reason(loss_of_a_piece(start, played, loss))
    if crowned:
        home = start.variant.geometry.crownhead[start.turn.other] & ~start.kings
        return Reason(Cause.OPENS_BACK_ROW if start.variant.bit_of[played[0].start] & home else Cause.RUNS_THROUGH)
    if gain and richer and actual[-1].gain <= 0:
        return Reason(Cause.MISSES_PIECES, 1, 0)
    if _first_king(better, actual, "kings"):
        return Reason(Cause.MISSES_CROWN)
    trade, rival_trade = _early_trade(actual), _early_trade(better)
    lead = start.own.bit_count() - start.enemy.bit_count()
    if lead < 0 and trade and not rival_trade:
        return Reason(Cause.TRADES_BEHIND)
    if not lead and start.piece_count <= _FEW and not start.variant.flying_kings and (trade or rival_trade):
        ends = (
            Game(start, line[: at.plies if at else 0]).position for line, at in ((played, trade), (best, rival_trade))
        )
        if [has_opposition(end, start.turn) for end in ends] == [False, True]:
            return Reason(Cause.GIVES_OPPOSITION)
    loss, anyway = lasting(actual, -1), lasting(better, -1)
    return Reason(Cause.LOSES_LATER) if worse and loss and not (anyway and anyway.plies <= loss.plies) else None


def _first_king(line: list[Tally], other: list[Tally], whose: str) -> Tally | None:
    """Where a line makes a king that the other does not, or only much later."""
    here, there = (next((tally for tally in each if getattr(tally, whose) > 0), None) for each in (line, other))
    return here if here and here.plies + _SOONER <= (there.plies if there else other[-1].plies + _SOONER) else None


def _early_trade(line: list[Tally]) -> Tally | None:
    return next((tally for tally in line if tally.plies <= _AT_ONCE and tally.taken == tally.lost > 0), None)


def loss_of_a_piece(start: Position, line: Sequence[Move], loss: Tally) -> Cause:
    game = Game(start, line[: loss.plies])
    calm = max(tally.plies for tally in tallies(start, game.moves) if tally.plies < loss.plies)
    last_choice = game.positions[calm - calm % 2]
    if calm > 1 and _is_squeezed(last_choice):
        return Cause.NO_SAFE_MOVE
    taken = {square for move in game.moves[calm:] for square in move.captured}
    moved = {move.end for move in game.moves[2:calm:2]}
    return Cause.TRAPPED if calm > 1 and len(taken) == 1 and not taken & moved else Cause.LOSES_LATER


def _is_squeezed(position: Position) -> bool:
    """Nothing is threatened, and yet every move gives something away."""
    side = position.turn
    if position.chains() or position._replace(turn=side.other).chains():
        return False
    now = settled_lead(position, side)
    return all(settled_lead(position.after(move), side) < now for move in position.legal_moves())
