"""Build the opening book: `python -m tools.engine.book VARIANT [--positions N]`.

Positions are taken in order of how likely a game is to reach them, with the book playing either side. The searches
have no chance in them, so the book follows from the weights. A run that was stopped goes on where it was.
"""

import heapq
import json
import zlib
from itertools import count

from game.engine.data import archive
from game.engine.data.book import key_of, record_of
from game.rules import Position, Side, Variant, write_fen
from tools.engine import CACHE
from tools.engine.command import command, write_archive, write_whole
from tools.engine.native.engine import NativeEngine

_DEEP, _SHALLOW = 600_000, 15_000  # nodes for one move
_SOUND, _SOUND_AT_FIRST = 5, 13  # points below the best move; more for the game's first move, for variety
_DOUBTFUL = 14  # points below, in the shallow search, at which a move gets no deep one
_PLY_COST = 6  # what one more ply counts for, beside the points that the opponent has given away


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


def build(variant: Variant, size: int) -> bytes:
    stamp = zlib.crc32(archive.path_of(variant, "weights").read_bytes())
    notes = CACHE / "book" / f"{variant.name}-{stamp:08x}.json"
    weighed: dict[str, list[int]] = json.loads(notes.read_bytes()) if notes.exists() else {}
    engine, order, records, visited = NativeEngine(variant), count(), dict[bytes, bytes](), set()
    queue = [(0, next(order), Position.initial(variant), side) for side in Side]
    while len(records) < size:
        cost, _, position, our_side = heapq.heappop(queue)
        moves = position.legal_moves()
        if (position, our_side) in visited or position.kings or not moves:
            continue
        visited.add((position, our_side))
        if (fen := write_fen(position)) not in weighed:
            weighed[fen] = weigh(engine, position)
            write_whole(notes, json.dumps(weighed).encode())
            print(f"{len(records)} of {size} positions", end="\r", flush=True)
        scores = weighed[fen]
        best, margin = max(scores), _SOUND_AT_FIRST if position.first == variant.geometry.home[0] else _SOUND
        sound = sum(1 << number for number, score in enumerate(scores[:16]) if best - score <= margin)
        if len(moves) > 1 and sound:
            records[key_of(position)] = record_of(variant.geometry).pack(
                key_of(position), 128 + max(-128, min(127, best)), sound
            )
        for move, score in zip(moves, scores, strict=True):
            if position.turn != our_side or best - score <= margin:
                step = (best - score) // 2 + _PLY_COST * (len(moves) > 1)
                heapq.heappush(queue, (cost + step, next(order), position.after(move), our_side))
    return b"".join(sorted(records.values()))


def main() -> None:
    parser = command(__doc__)
    parser.add_argument("--positions", type=int, default=400)
    arguments = parser.parse_args()
    write_archive(archive.path_of(arguments.variant, "book"), build(arguments.variant, arguments.positions))


if __name__ == "__main__":
    main()
