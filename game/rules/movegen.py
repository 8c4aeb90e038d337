"""Legal moves with their full paths: the form for players, files and the screen."""

from collections.abc import Iterator

from game.rules.geometry import BOARD, DIAGONALS, FORWARD, RAYS, each_bit
from game.rules.move import Move
from game.rules.variant import Side, Variant

_Bits = tuple[int, ...]


def legal_moves(variant: Variant, own: int, enemy: int, kings: int, side: Side) -> list[Move]:
    moves = captures(variant, own, enemy, kings, side)
    if moves and variant.majority_capture:
        best = max(worth(variant, move, kings) for move in moves)
        moves = [move for move in moves if worth(variant, move, kings) == best]
    return sorted(moves or steps(variant, own, enemy, kings, side))


def worth(variant: Variant, move: Move, kings: int) -> tuple[int, int]:
    """What the capture laws compare: pieces taken, then kings taken."""
    return len(move.captured), sum(bool(variant.bit_of[square] & kings) for square in move.captured)


def steps(variant: Variant, own: int, enemy: int, kings: int, side: Side) -> list[Move]:
    """The quiet moves, whether or not a capture forbids them."""
    square_of, occupied = variant.square_of, own | enemy
    moves = []
    for start in each_bit(own):
        flies = variant.flying_kings and start & kings
        for direction in DIAGONALS if start & kings else FORWARD[side]:
            for end in RAYS[start][direction]:
                if end & occupied:
                    break
                moves.append(Move((square_of[start], square_of[end])))
                if not flies:
                    break
    return moves


def captures(variant: Variant, own: int, enemy: int, kings: int, side: Side) -> list[Move]:
    """Every complete chain, before the capture laws choose among them."""
    empty = BOARD ^ own ^ enemy
    if side:
        jumpers = (empty << 4 & enemy) << 4 | (empty << 5 & enemy) << 5
    else:
        jumpers = (empty >> 4 & enemy) >> 4 | (empty >> 5 & enemy) >> 5
    number = variant.square_of.__getitem__
    moves = []
    for start in each_bit(own & (jumpers | kings)):
        # A man stays a man until the move ends, and on the far row it has no forward jump left.
        directions = DIAGONALS if start & kings else FORWARD[side]
        reach = 7 if variant.flying_kings and start & kings else 1
        for path, taken in _chains((start,), (), enemy, empty | start, directions, reach):
            moves.append(Move(tuple(map(number, path)), tuple(map(number, taken))))
    return moves


def _chains(
    path: _Bits, taken: _Bits, prey: int, empty: int, directions: _Bits, reach: int, straight_on: int = 0
) -> Iterator[tuple[_Bits, _Bits]]:
    """Finish a chain in every way. Jumped pieces leave `prey` but never join `empty`, so they block.

    Stops between two victims on one diagonal are one move, found from the first of them. From the later stops,
    `straight_on` names the direction that has been followed already.
    """
    finished = True
    for direction in directions:
        ray = RAYS[path[-1]][direction]
        gap = _empty_run(ray[: reach - 1], empty)
        if gap == len(ray) or not ray[gap] & prey:
            continue
        victim, behind = ray[gap], ray[gap + 1 : gap + 1 + reach]
        for index, landing in enumerate(behind[: _empty_run(behind, empty)]):
            finished = False
            if direction != straight_on:
                followed = direction if index else 0
                yield from _chains(
                    (*path, landing), (*taken, victim), prey ^ victim, empty, directions, reach, followed
                )
    if finished and taken:
        yield path, taken


def _empty_run(ray: _Bits, empty: int) -> int:
    for count, bit in enumerate(ray):
        if not bit & empty:
            return count
    return len(ray)


def landings(variant: Variant, move: Move) -> list[tuple[int, ...]]:
    """For each hop of a move, the squares that it may stop on: several between two victims on one diagonal."""
    stops: list[tuple[int, ...]] = [(square,) for square in move.path[1:]]
    bit_of = variant.bit_of
    for hop in range(len(move.captured) - 1):
        landing, victim, next_victim = bit_of[move.path[hop + 1]], move.captured[hop], bit_of[move.captured[hop + 1]]
        for ray in RAYS[bit_of[victim]].values():
            if landing in ray and next_victim in ray:
                stops[hop] = tuple(variant.square_of[bit] for bit in ray[: ray.index(next_victim)])
    return stops
