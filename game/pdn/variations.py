"""Reading the text between round brackets as moves. What is not a legal line stays text."""

import re
from collections.abc import Mapping, Sequence

from game.pdn import tokens
from game.pdn.decoding import plain
from game.pdn.notes import Note, Variation
from game.rules import Move, Position
from game.rules.notation import matching_moves

STRENGTH = re.compile(r"[ ]?([!?]{1,4})")

_BRACES = str.maketrans("{}", "  ")
_LONGEST = 200_000  # characters of one variation


def as_comment(written: str) -> str:
    return plain(written.translate(_BRACES) if "}" in written else written)


class Annotator:
    """Collects the notes on one line of play."""

    def __init__(self, squares: Mapping[str, int]) -> None:
        self._squares = squares
        self.notes: dict[int, Note] = {}

    def mark(self, ply: int, mark: str) -> None:
        note = self.notes.get(ply, Note())
        self.notes[ply] = note._replace(marks=(*note.marks, mark))

    def comment(self, ply: int, written: str) -> None:
        if text := as_comment(written):
            note = self.notes.get(ply, Note())
            self.notes[ply] = note._replace(comment=f"{note.comment} {text}".lstrip())

    def variation(self, ply: int, written: str, positions: Sequence[Position]) -> None:
        """It stands for the move before it or, as some people write, for the one after it."""
        for replaced in (ply, ply + 1) if len(written) <= _LONGEST else ():
            if 0 < replaced < len(positions) and (line := self._line(written, positions[replaced - 1])):
                note = self.notes.get(replaced, Note())
                self.notes[replaced] = note._replace(variations=(*note.variations, line))
                return
        self.comment(ply, written)

    def _line(self, written: str, start: Position) -> Variation | None:
        inner, moves, positions = Annotator(self._squares), list[Move](), [start]
        asides: list[tuple[int, str, bool]] = []  # and whether each is in round brackets
        at, words_from = 1, None
        while at < len(written):
            token = tokens.TOKEN.match(written, at)
            assert token
            kind, begins, at = token.lastgroup, token.end("gap"), token.end()
            is_mark = kind == "ignored" and written[begins] in "$("
            if is_mark or kind in ("move", "number", "comment", "open", "close"):
                asides.append((len(moves), written[begins if words_from is None else words_from : begins], False))
                words_from = None
            elif words_from is None and token["mark"] not in (".", "…", ",") and token["result"] != "*":
                words_from = begins
                if not moves:
                    return None  # a remark in brackets
            if is_mark:
                inner.mark(len(moves), token["ignored"])
            elif kind == "comment":
                at = written.find("}", at) + 1 or len(written)
                asides.append((len(moves), written[begins + 1 : at - 1], False))
            elif kind == "open":
                at = _closed_at(written, at)
                asides.append((len(moves), written[begins:at], True))
            elif kind == "move":
                if not (move := self._move(positions[-1], token["move"])):
                    return None
                moves.append(move)
                positions.append(positions[-1].after(move))
                if strength := STRENGTH.match(written, token.end("move")):
                    inner.mark(len(moves), strength[1])
                    at = max(at, strength.end())
        if not moves or words_from is not None:
            return None
        for ply, text, bracketed in asides:
            inner.variation(ply, text, positions) if bracketed else inner.comment(ply, text)
        return Variation(tuple(moves), inner.notes)

    def _move(self, position: Position, text: str) -> Move | None:
        path = tuple(self._squares.get(name, 0) for name in tokens.squares_of(text))
        moves = matching_moves(position, path) if all(path) else []
        return moves[0] if len({*map(position.after, moves)}) == 1 else None


def _closed_at(written: str, at: int) -> int:
    depth = 1
    for found in re.compile(r"\{[^}]*\}|[()]").finditer(written, at):
        if not (depth := depth + {"(": 1, ")": -1}.get(found[0], 0)):
            return found.end()
    return len(written)
