"""A study: a tree of moves with comments and marks, whose main line is a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from game.rules.game import Game
from game.rules.move import Move
from game.rules.position import Position


class Node:
    """A position in a study. The first child carries its line on, and the others are variations."""

    __slots__ = ("_line", "children", "comment", "marks", "parent", "ply", "preface")

    def __init__(self, line: Game, ply: int, parent: Node | None) -> None:
        self._line, self.ply, self.parent = line, ply, parent  # the nodes of one line share its game
        self.children: list[Node] = []
        self.comment = ""
        self.preface = ""  # said before the move that led here
        self.marks: tuple[str, ...] = ()  # on the move that led here, such as `?!`

    @property
    def position(self) -> Position:
        return self._line.positions[self.ply]

    @property
    def move(self) -> Move | None:
        return self._line.moves[self.ply - 1] if self.ply else None

    @property
    def game(self) -> Game:
        """The moves that lead here."""
        return self._line.until(self.ply)

    @property
    def ended_game(self) -> Game:
        """The same, with any resignation or agreement that came here."""
        return self._line if self.ply == len(self._line.moves) else self.game

    def onward(self) -> list[Node]:
        """This node, and the rest of its line."""
        nodes = [self]
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    @property
    def branches(self) -> list[Node]:
        """The first node of each variation that this one lies in, the innermost first."""
        found, node = [], self
        while node.parent:
            found += [node] * (node is not node.parent.children[0])
            node = node.parent
        return found

    def written(self, depth: int = 0) -> Iterator[tuple[Node, int]]:
        """Its line and the variations on that, in the order of a book, each node with how deep it lies."""
        for node in self.onward():
            yield node, depth
            if node.parent and node is node.parent.children[0]:
                for rival in node.parent.children[1:]:
                    yield from rival.written(depth + 1)

    def promote(self) -> None:
        """Its variation changes places with the line that it leaves."""
        for branch in self.branches[:1]:
            assert branch.parent
            branch.parent.children.sort(key=lambda child: child is not branch)

    def remove(self) -> None:
        """With all that follows it."""
        assert self.parent
        self.parent.children.remove(self)

    def add(self, moves: Iterable[Move | str]) -> Node:
        """Add a line from here, after any others, and return its first node. With no moves, that is this one."""
        line = self.game
        for move in moves:
            line = line.play(move)
        return self._grow(line)

    def _grow(self, line: Game) -> Node:
        node = self
        for ply in range(self.ply + 1, len(line.moves) + 1):
            node.children.append(Node(line, ply, node))
            node = node.children[-1]
        return self if node is self else self.children[-1]


class Study:
    def __init__(self, game: Game, comments: Mapping[int, str] = MappingProxyType({})) -> None:
        """`comments[n]` stands after n plies."""
        self.root = Node(game, 0, None)
        self.root._grow(game)
        for node in self.main_line:
            node.comment = comments.get(node.ply, "")

    @property
    def main_line(self) -> list[Node]:
        return self.root.onward()


class Cursor:
    """A place in a study, on one whole line of it. Lines that are only tried leave the study when it leaves them."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._tried: Node | None = None  # the first node of the side line
        self._take(study.root, 0)

    def _take(self, through: Node, ply: int) -> None:
        nodes = [through]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        self.nodes = nodes[:0:-1] + through.onward()
        self.line, self.node = self.nodes[-1].ended_game, self.nodes[ply]

    @property
    def ply(self) -> int:
        return self.node.ply

    @property
    def game(self) -> Game:
        return self.node.game

    @property
    def fork(self) -> int | None:
        """After how many plies a line that is being tried leaves the study."""
        return self._tried.ply - 1 if self._tried else None

    @property
    def next_move(self) -> Move | None:
        return self.nodes[self.ply + 1].move if self.ply + 1 < len(self.nodes) else None

    def go(self, ply: int) -> None:
        self.node = self.nodes[ply]

    def enter(self, node: Node) -> None:
        """Go to one of the study's own nodes, and onto its line."""
        self._drop_tried()
        self._take(node, node.ply)

    def try_line(self, moves: Iterable[Move]) -> None:
        """Make these moves the rest of the line, and stay here."""
        here, moves = self.node, list(moves)
        if self._tried and self._tried.ply <= here.ply:
            here.children.clear()
            here.add(moves)
            self._take(here, here.ply)
        elif moves:
            self._drop_tried()
            self._tried = here.add(moves)
            self._take(self._tried, here.ply)

    def play(self, move: Move) -> None:
        """Step along the line or into a variation if one has this move, or else try it."""
        known = next((child for child in self.node.children if child.move == move), None)
        if move != self.next_move and known:
            self.enter(known)
            return
        if move != self.next_move:
            self.try_line([move])
        self.go(self.ply + 1)

    def keep_tried(self) -> None:
        """Make it part of the study."""
        self._tried = None

    def visit(self, node: Node) -> None:
        """Like `enter`, but along the line if it is on that, even one that is only tried."""
        self.go(node.ply) if node in self.nodes else self.enter(node)

    def leave_tried(self) -> None:
        """Back to the study's own line, no later than where it was left."""
        self.enter(self.nodes[self.ply if self.fork is None else min(self.ply, self.fork)])

    def _drop_tried(self) -> None:
        if self._tried and self._tried.parent:
            self._tried.parent.children.remove(self._tried)
        self._tried = None
