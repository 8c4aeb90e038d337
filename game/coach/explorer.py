"""What has been played from each position of the opening."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from game.rules import Game, Move, Position, Side

PLIES = 24  # of each game


class Visit(NamedTuple):
    game_id: str
    ply: int
    move: Move | None
    result: str  # as in PDN


class Branch(NamedTuple):
    move: Move
    results: Counter[str]
    in_book: bool


class Explorer:
    """Positions are found by whatever order of moves led to them."""

    def __init__(self) -> None:
        self.ids: set[str] = set()  # of the games that have been added
        self._visits: dict[tuple[int, int, int, Side], list[Visit]] = {}

    def add(self, game_id: str, game: Game, result: str) -> None:
        self.ids.add(game_id)
        first = {position[1:]: ply for ply, position in reversed([*enumerate(game.positions[: PLIES + 1])])}
        for key, ply in first.items():
            move = game.moves[ply] if ply < len(game.moves) else None
            self._visits.setdefault(key, []).append(Visit(game_id, ply, move, result))

    def visits(self, position: Position, among: Container[str]) -> list[Visit]:
        return [visit for visit in self._visits.get(position[1:], []) if visit.game_id in among]

    def branches(self, position: Position, book: list[Move], among: Container[str]) -> list[Branch]:
        """The most played first."""
        results = {move: Counter[str]() for move in book}
        for visit in self.visits(position, among):
            if visit.move:
                results.setdefault(visit.move, Counter())[visit.result] += 1
        found = (Branch(move, counts, move in book) for move, counts in results.items())
        return sorted(found, key=lambda branch: -branch.results.total())
