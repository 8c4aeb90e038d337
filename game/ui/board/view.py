"""The board in play: it follows a game with animation, and reports the move that the player enters."""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import FRect

from game.i18n import _
from game.rules import Game, Move, Piece, Side
from game.ui.art import Point
from game.ui.board.animation import JUMPED_ALPHA, Plan, Sprite
from game.ui.board.entry import MoveEntry, Refusal
from game.ui.board.squares import SquarePicker
from game.ui.paint import Painter
from game.ui.stage import Stage

_DRAG_SLOP = 0.22  # of a square: less than this is a tap
_NEAR = 0.75  # of a square: a touch this close to the middle of a likely square means it


class _Entered(NamedTuple):
    """A move just entered, part of which the player has already seen."""

    move: Move
    path: tuple[int, ...]  # with the stops that were tapped
    hops_shown: int


class BoardView(SquarePicker):
    """Call `go` with each new state of the game, and `offer` when the player may move.

    `on_rest` is called when all animation has ended. Until the next `offer`, the board takes no input.
    """

    overhang = 400  # captured pieces fly to trays outside the board

    def __init__(
        self, stage: Stage, game: Game, bottom: Side, on_move: Callable[[Move], object], on_rest: Callable[[], object]
    ) -> None:
        super().__init__(game.position, stage.settings, self._tap)
        self.stage, self.bottom, self.on_move, self.on_rest = stage, bottom, on_move, on_rest
        self.on_idle_tap: Callable[[], object] = lambda: None
        self.inviting = True  # marks the pieces that may move
        self.trays: dict[Side, Point] = {}  # where each side keeps what it captures
        self._plans: deque[Plan] = deque()
        self._cues: list[tuple[float, str]] = []
        self._started: float | None = None
        self._sprites: list[Sprite] = []
        self._held_at: Point | None = None  # where a press took hold of the picked piece
        self._carried_to: Point | None = None
        self._entered: _Entered | None = None
        self.show(game)

    def show(self, game: Game) -> None:
        """Jump to a game's position."""
        self.game = self.rested = game
        self.position = game.position
        self.last = game.moves[-1] if game.moves else None
        self.entry: MoveEntry | None = None
        self.complaint = ""
        self.hinted: int | None = None
        self.arrows = ()
        self._plans.clear()
        self._started = None
        self.abandon()

    def go(self, game: Game) -> None:
        """Move on to a game's position, playing or taking back the moves in between, or the last of many."""
        old, entered, self._entered = self.game, self._entered, None
        self.show(game)
        gained = len(game.moves) - len(old.moves)
        if -2 <= gained < 0 and old.until(len(game.moves)).positions == game.positions:
            for ply in reversed(range(len(game.moves), len(old.moves))):
                move = old.moves[ply]
                self._plans.append(Plan(old.positions[ply], move.path, move.captured, backwards=True))
        elif game.moves and game.positions != old.positions:
            first = len(old.moves) if gained == 2 and game.positions[:-2] == old.positions else len(game.moves) - 1
            self.rested = game.until(first)
            for before, move in zip(game.positions[first:], game.moves[first:], strict=False):
                path, shown = (entered.path, entered.hops_shown) if entered and entered.move == move else (move.path, 0)
                self._plans.append(Plan(before, path, move.captured, first_hop=shown, crowns=before.crowns(move)))
        if not self._plans:
            self.on_rest()

    def offer(self, moves: list[Move]) -> None:
        if not self.entry and moves:
            self.entry = MoveEntry(self.position, moves)
            if self.cursor not in self.entry.movable:
                here = self.grid.places[self.cursor]
                self.cursor = min(self.entry.movable, key=lambda square: math.dist(here, self.grid.places[square]))

    def point_out(self, move: Move) -> str:
        """A hint: first the piece and, if that is shown already, the move. Return words that say so."""
        self.cancel()
        self.arrows = [move] if self.hinted == move.start else []
        self.hinted = self.cursor = move.start
        self.complaint = ""
        return (_("Follow the arrow: {move}") if self.arrows else _("Move the piece with the star")).format(move=move)

    @property
    def mid_chain(self) -> bool:
        return bool(self.entry and self.entry.hops_entered)

    def cancel(self) -> bool:
        if not (self.entry and self.entry.route):
            return False
        self.cursor, self.complaint = self.entry.route[0], ""
        self.entry.cancel()
        self._plans.clear()
        self.abandon()
        return True

    # Input

    @property
    def spoken(self) -> str:
        if self.entry and self.cursor in self.entry.next_landings | self.entry.ends:
            return _("Square {square}: move here").format(square=self.cursor)
        if self.entry and self.cursor in self.entry.movable:
            return _("{piece}, can move").format(piece=super().spoken)
        return super().spoken

    def _tap(self, square: int, *, dropped: bool = False) -> None:
        if not (entry := self.entry):
            self.on_idle_tap()
            return
        self._plans.clear()  # a quick player need not wait for the last hop
        self._started = None
        shown = entry.hops_entered
        result = entry.tap(square)
        self.complaint = ""
        hopped = entry.hops_entered > shown
        if isinstance(result, Refusal):
            self._refuse(result.reason)
        elif result:
            self._entered = _Entered(
                result, entry.route + result.path[len(entry.route) :], shown + (dropped and hopped)
            )
            self.entry = None
            self.on_move(result)
        else:
            if hopped:
                plan = Plan(self.position, entry.route, entry.jumped, first_hop=shown + dropped, unfinished=True)
                self._plans.append(plan)
            if entry.route and self.stage.keyboard_in_use:
                advised = entry.next_landings.intersection(*(move.path for move in self.arrows))
                self.cursor = min(advised or entry.next_landings, key=self.grid.places.__getitem__)

    def _refuse(self, reason: str) -> None:
        self.complaint = reason
        self.stage.play("refuse")
        self.stage.host.announce(reason)

    def square_for(self, point: Point) -> int | None:
        """Fingers miss: an unplayed square stands for the one landing, or else the one movable piece, close by."""
        square, entry = super().square_for(point), self.entry
        if square or not entry:
            return square
        for likely in (entry.next_landings, entry.movable):
            near = [
                each for each in likely if math.dist(self.pixel(point), self.grid.centre(each)) < _NEAR * self.grid.cell
            ]
            if near:
                return near[0] if len(near) == 1 else None
        return None

    def on_key(self, key: int) -> bool:
        if key == pygame.K_n and (entry := self.entry):
            squares = sorted(entry.next_landings or entry.movable, key=self.grid.places.__getitem__)
            self.cursor = squares[(squares.index(self.cursor) + 1) % len(squares) if self.cursor in squares else 0]
            return True
        return super().on_key(key)

    def press(self, point: Point) -> None:
        """A press counts only if the board is taking input as it begins, so an early tap never lands late."""
        if not (entry := self.entry):
            self.on_idle_tap()
            return
        super().press(point)
        square = self.pressed
        if square in entry.movable and not entry.hops_entered and entry.route != (square,):
            self.pressed, self.cursor = None, square  # picked at once, so that it can be dragged
            self._tap(square)
        if entry.route[-1:] == (square,):
            self._held_at = self.pixel(point)

    def drag(self, point: Point) -> None:
        pixel = self.pixel(point)
        if self._held_at and (self._carried_to or math.dist(pixel, self._held_at) > _DRAG_SLOP * self.grid.cell):
            self._carried_to, self.pressed = pixel, None
            self._plans.clear()

    def release(self, point: Point) -> None:
        self.drag(point)
        carried, entry = self._carried_to, self.entry
        self._held_at = self._carried_to = None
        picked, square = entry.route[-1:] if entry else (), self.square_for(point)
        if picked and not square and self.rect.collidepoint(point):
            self._refuse(_("Pieces move diagonally"))
        if not (carried and entry and picked):
            super().release(point)
        elif square and square not in picked and (entry.hops_entered or square not in entry.movable):
            self._tap(square, dropped=True)

    def abandon(self) -> None:
        super().abandon()
        self._held_at = self._carried_to = None

    # Time

    @property
    def moving(self) -> bool:
        return bool(self._plans or self._carried_to)

    def tick(self, now: float) -> FRect | None:
        sprites = self._advance(now) if self._plans else None
        if sprites is None:
            sprites = self._in_hand()
        changed = [self.reach(sprite) for sprite in set(sprites).symmetric_difference(self._sprites)]
        self._sprites = sprites
        if not changed:
            return None
        return FRect([value / self.grid.scale for value in changed[0].unionall(changed)])

    def _advance(self, now: float) -> list[Sprite] | None:
        while self._plans:
            plan = self._plans[0]
            if self._started is None:
                self._started, self._cues = now, plan.cues()
            time = (now - self._started) * self.stage.tempo if self.stage.animated else math.inf
            due = {name for at, name in self._cues if at <= time}
            self._cues = [cue for cue in self._cues if cue[0] > time]
            for name in due:
                self.stage.play(name)
            if time < plan.seconds:
                trays = {side: self.pixel(point) for side, point in self.trays.items()}
                return plan.sprites(time, self.grid, trays.get)
            self._plans.popleft()
            self._started = None
            self.stage.scene.refresh()
        if not self.entry:
            self.rested = self.game
            self.on_rest()
        return None

    def _in_hand(self) -> list[Sprite]:
        """The picked piece and those that it has jumped."""
        if not (self.entry and self.entry.route):
            return []
        pieces, route, centre = self.position.pieces(), self.entry.route, self.grid.centre
        jumped = [Sprite(pieces[square], centre(square), alpha=JUMPED_ALPHA) for square in self.entry.jumped]
        if self._carried_to:
            return [*jumped, Sprite(pieces[route[0]], self._carried_to, 1.24, 0.14)]
        return [*jumped, Sprite(pieces[route[0]], centre(route[-1]), 1.06, 0.05)]

    # Drawing

    def standing(self) -> dict[int, Piece]:
        if self._plans:
            return self._plans[0].still
        lifted = (*self.entry.route[:1], *self.entry.jumped) if self.entry else ()
        return {square: piece for square, piece in self.position.pieces().items() if square not in lifted}

    def draw_under_pieces(self, paint: Painter) -> None:
        if self.entry and self.entry.route:
            self.wash(paint, self.entry.route, 170)
        elif not self._plans:
            super().draw_under_pieces(paint)

    def draw_over_pieces(self, paint: Painter) -> None:
        if (entry := self.entry) and entry.route:
            self.mark(paint, "goal", entry.ends - entry.next_landings - {entry.route[-1]})
            self.mark(paint, "dot", entry.next_landings)
        if entry and not entry.hops_entered and (self.inviting or self.complaint):
            waiting = entry.movable - set(entry.route)
            if entry.must_capture:
                self.mark(paint, "must", waiting)
                self.mark(paint, "alert", waiting - {self.hinted})
            elif not entry.route and not self.hinted:
                self.mark(paint, "movable", waiting)
            if self.hinted in waiting:
                self.mark(paint, "must", [self.hinted])
                self.mark(paint, "hint", [self.hinted])
        if not self._plans and not self.mid_chain:
            super().draw_over_pieces(paint)

    def draw_in_the_air(self, paint: Painter) -> None:
        for sprite in self._sprites:
            self.draw_sprite(paint, sprite)
