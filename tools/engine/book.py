"""Build the opening book: `python -m tools.engine.book VARIANT [--positions N]`.

Positions are taken in order of how likely a game is to reach them, with the book playing either side, from the start
and, in American checkers, from each ballot. What is found further on is carried back to the moves before it. The
searches have no chance in them, so the book follows from the weights. A run that was stopped goes on where it was.
"""

import heapq
import json
import zlib
from functools import cache
from itertools import count

from game.engine.data import archive
from game.engine.data.book import key_of, record_of
from game.engine.data.downloads import SWINGS
from game.rules import AMERICAN, Position, Side, Variant, write_fen
from tools.engine import CACHE
from tools.engine.command import command, write_archive, write_whole
from tools.engine.matches import deck
from tools.engine.native.engine import NativeEngine
from tools.engine.native.jit import DIGEST

_DEEP, _SHALLOW = 600_000, 15_000  # nodes for one move
_SOUND, _SOUND_AT_FIRST = 5, 13  # points below the best move; more for the game's first move, for variety
_DOUBTFUL = 14  # points below, in the shallow search, at which a move gets no deep one
_PLY_COST = 6  # what one more ply counts for, beside the points that the opponent has given away
_BALLOT_COST = 20


def weigh(engine: NativeEngine, position: Position) -> list[int]:
    """A score for each legal move."""
    moves = position.legal_moves()
    scores = [engine.analyse(position, _SHALLOW, [move]).score for move in moves]
    floor = max(scores) - _DOUBTFUL
    if sum(score > floor for score in scores) == 1:
        floor = max([score for score in scores if score <= floor], default=floor) - 1
    deep = {
        number: engine.analyse(position, _DEEP, [move]).score
        for number, move in enumerate(moves)
        if scores[number] > floor and len(moves) > 1
    }
    ceiling = max(deep.values(), default=scores[0] + _DOUBTFUL) - _DOUBTFUL
    return [deep.get(number, min(score, ceiling)) for number, score in enumerate(scores)]


def _margin(position: Position) -> int:
    return _SOUND_AT_FIRST if position.first == position.variant.geometry.home[0] else _SOUND


def explore(variant: Variant, size: int) -> dict[Position, list[int]]:
    """So many positions with a choice, and the forced ones between them, with their moves' scores."""
    data = (archive.path_of(variant, kind).read_bytes() for kind in ("weights", SWINGS))
    stamp = zlib.crc32(b"".join([DIGEST.encode(), *data]))  # scores by another search are not reused
    notes = CACHE / "book" / f"{variant.name}-{stamp:08x}.json"
    weighed: dict[str, list[int]] = json.loads(notes.read_bytes()) if notes.exists() else {}
    engine, order, found, visited, choices = NativeEngine(variant), count(), dict[Position, list[int]](), set(), 0
    ballots = [game.position for game in deck(variant)] if variant is AMERICAN else []
    starts = [(0, Position.initial(variant)), *((_BALLOT_COST, ballot) for ballot in ballots)]
    queue = [(cost, next(order), position, side) for cost, position in starts for side in Side]
    while choices < size:
        cost, _, position, our_side = heapq.heappop(queue)
        moves = position.legal_moves()
        if (position, our_side) in visited or position.kings or not moves:
            continue
        visited.add((position, our_side))
        if (fen := write_fen(position)) not in weighed:
            weighed[fen] = weigh(engine, position)
            write_whole(notes, json.dumps(weighed).encode())
            print(f"{choices} of {size} positions", end="\r", flush=True)
        choices += len(moves) > 1 and position not in found
        scores = found[position] = weighed[fen]
        for move, score in zip(moves, scores, strict=True):
            if position.turn != our_side or max(scores) - score <= _margin(position):
                step = (max(scores) - score) // 2 + _PLY_COST * (len(moves) > 1)
                heapq.heappush(queue, (cost + step, next(order), position.after(move), our_side))
    return found


def build(variant: Variant, size: int) -> bytes:
    found, records = explore(variant, size), []

    @cache
    def backed_up(position: Position) -> list[int]:
        afters = map(position.after, position.legal_moves())
        return [
            -max(backed_up(after)) if after in found and (len(after.legal_moves()) > 1 or leads_on(after)) else score
            for after, score in zip(afters, found[position], strict=True)
        ]

    def leads_on(forced: Position) -> bool:
        """A forced move gets no deep search of its own."""
        after = forced.after(forced.legal_moves()[0])
        return after in found and (len(after.legal_moves()) > 1 or leads_on(after))

    for position in found:
        scores = backed_up(position)
        best = max(scores)
        sound = sum(1 << number for number, score in enumerate(scores[:16]) if best - score <= _margin(position))
        if len(scores) > 1 and sound:
            records.append(record_of(variant.geometry).pack(key_of(position), 128 + max(-128, min(127, best)), sound))
    return b"".join(sorted(records))


def main() -> None:
    parser = command(__doc__)
    parser.add_argument("--positions", type=int, default=400)
    arguments = parser.parse_args()
    write_archive(archive.path_of(arguments.variant, "book"), build(arguments.variant, arguments.positions))


if __name__ == "__main__":
    main()
