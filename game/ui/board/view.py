"""The board in play: it follows a game with animation, and reports the move that the player enters."""

import math
from collections import deque
from collections.abc import Callable
from typing import Protocol

from pygame import FRect

from game.i18n import _
from game.profile import Settings
from game.rules import Game, Move, Piece, Side
from game.rules.board import Square
from game.ui.board.animation import JUMPED_ALPHA, Plan, Sprite
from game.ui.board.entry import MoveEntry, Refusal
from game.ui.board.gestures import Gestures
from game.ui.board.interaction import Entered, Interaction, Phase
from game.ui.graphics.art import Point
from game.ui.graphics.paint import Painter
from game.ui.graphics.style import ADVICE, CAN_MOVE, INK, MUST_CAPTURE


class Surroundings(Protocol):
    """What a board needs of the stage."""

    keyboard_in_use: bool

    @property
    def settings(self) -> Settings: ...

    @property
    def animated(self) -> bool: ...

    @property
    def tempo(self) -> float: ...

    def play(self, sound: str) -> None: ...

    def announce(self, text: str) -> None: ...

    def refresh(self) -> None: ...


class BoardView(Gestures):
    """Call `go` with each new state of the game, and `offer` when the player may move.

    `on_rest` is called when all animation has ended. Until the next `offer`, the board takes no input.
    """

    overhang = 400  # captured pieces fly to trays outside the board

    def __init__(
        self,
        stage: Surroundings,
        game: Game,
        bottom: Side,
        on_move: Callable[[Move], object],
        on_rest: Callable[[], object],
    ) -> None:
        super().__init__(game.position, stage.settings)
        self.stage, self.bottom, self.on_move, self.on_rest = stage, bottom, on_move, on_rest
        self.inviting = True  # marks the pieces that may move
        self.trays: dict[Side, Point] = {}  # where each side keeps what it captures
        self._plans: deque[Plan] = deque()
        self._cues: list[tuple[float, str]] = []
        self._started: float | None = None
        self._sprites: list[Sprite] = []
        self._entered: Entered | None = None
        self.show(game)

    @property
    def entry(self) -> MoveEntry | None:
        return self.state.entry

    @property
    def complaint(self) -> str:
        return self.state.complaint

    def show(self, game: Game) -> None:
        """Jump to a game's position."""
        self.game = self.rested = game
        self.position = game.position
        self.last = game.moves[-1] if game.moves else None
        self.state, self.arrows, self.pressed = Interaction(), (), None
        self.fault, self.named = None, ()
        self._drop_plans()

    def _drop_plans(self) -> None:
        self._plans.clear()
        self._started = None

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
                self._plans.append(Plan(before, path, move.captured, first_hop=shown))
        if not self._plans:
            self.on_rest()

    def offer(self, moves: list[Move]) -> None:
        if not self.entry and moves:
            self.state.invite(entry := MoveEntry(self.position, moves))
            if self.cursor not in entry.movable:
                here = self.grid.places[self.cursor]
                self.cursor = min(entry.movable, key=lambda square: math.dist(here, self.grid.places[square]))

    def take_premove(self) -> Move | None:
        """Once moves are on offer. A piece that was only picked stays picked."""
        squares, move = self.premove.squares, self.premove.among(self.position.legal_moves())
        self.premove.clear()
        if len(squares) == 1 and self.entry and squares[0] in self.entry.movable:
            self.tap(squares[0])
        return move

    def point_out(self, move: Move) -> str:
        """A hint: first the piece and, if that is shown already, the move. Return words that say so."""
        self.cancel()
        self.arrows = [move] if self.state.hinted == move.start else []
        self.named = (move.start, move.end) if self.arrows else self.named
        self.state.hinted = self.cursor = move.start
        self.state.complaint = ""
        return (_("Follow the arrow: {move}") if self.arrows else _("Move the piece with the star")).format(move=move)

    @property
    def mid_chain(self) -> bool:
        return bool(self.entry and self.entry.hops_entered)

    def cancel(self) -> bool:
        if not (self.entry and self.entry.route):
            return self.premove.clear()
        self.cursor, self.state.complaint = self.entry.route[0], ""
        self.entry.cancel()
        self._drop_plans()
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

    def tap(self, square: Square, *, dropped: bool = False) -> None:
        if not (entry := self.entry):
            self.on_idle_tap() if self.premove.side is None else self.premove.tap(self.position, square)
            return
        self._drop_plans()  # a quick player need not wait for the last hop
        result = self.state.tap(square, dropped=dropped)
        if isinstance(result, Refusal):
            self.refuse(result.reason)
        elif result and result.move:
            self._entered = result
            self.on_move(result.move)
        else:
            if result:
                plan = Plan(self.position, result.path, entry.jumped, first_hop=result.hops_shown, unfinished=True)
                self._plans.append(plan)
            if entry.route and self.stage.keyboard_in_use:
                advised = entry.next_landings.intersection(*(move.path for move in self.arrows))
                self.cursor = min(advised or entry.next_landings, key=self.grid.places.__getitem__)

    def refuse(self, reason: str) -> None:
        self.state.complaint = reason
        self.stage.play("refuse")
        self.stage.announce(reason)

    # Time

    @property
    def moving(self) -> bool:
        return bool(self._plans) or self.state.phase is Phase.CARRYING

    def tick(self, now: float) -> FRect | None:
        if self.state.phase is Phase.CARRYING:
            self._drop_plans()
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
            self.stage.refresh()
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
        if self.state.phase is Phase.CARRYING:  # on small squares, high enough to show above the finger
            return [
                *jumped,
                Sprite(self.entry.piece, self.state.finger, *((1.3, 0.7) if self.grid.is_small else (1.24, 0.14))),
            ]
        return [*jumped, Sprite(self.entry.piece, centre(route[-1]), 1.06, 0.05)]

    # Drawing

    def standing(self) -> dict[Square, Piece]:
        if self._plans:
            return self._plans[0].still
        lifted = (*self.entry.route[:1], *self.entry.jumped) if self.entry else ()
        return {square: piece for square, piece in self.position.pieces().items() if square not in lifted}

    def draw_under_pieces(self, paint: Painter) -> None:
        if self.entry and self.entry.route:
            self.wash(paint, self.entry.route, CAN_MOVE, 110)
        elif not self._plans:
            super().draw_under_pieces(paint)

    def draw_over_pieces(self, paint: Painter) -> None:
        if (entry := self.entry) and entry.route:
            if self.grid.is_small and entry.ends - entry.next_landings and not self._plans:
                for move in entry.candidates:  # a chain is hard to follow by eye on small squares
                    self.trail(paint, (entry.route[-1], *move.path[len(entry.route) :]), CAN_MOVE)
            self.mark(paint, "goal", entry.ends - entry.next_landings - {entry.route[-1]}, CAN_MOVE)
            self.mark(paint, "dot", entry.next_landings, CAN_MOVE)
        if entry and not entry.hops_entered and (self.inviting or self.complaint):
            waiting = entry.movable - set(entry.route)
            if entry.must_capture:
                self.mark(paint, "must", waiting, CAN_MOVE)
                self.mark(paint, "alert", waiting - {self.state.hinted}, MUST_CAPTURE)
            elif not entry.route and not self.state.hinted and (self.settings.show_movable or self.complaint):
                self.mark(paint, "movable", waiting, CAN_MOVE)
            if self.state.hinted in waiting:
                self.mark(paint, "must", [self.state.hinted], ADVICE)
                self.mark(paint, "hint", [self.state.hinted], ADVICE)
        self.mark(paint, "planned", self.premove.squares, INK)
        if not self._plans and not self.mid_chain:
            super().draw_over_pieces(paint)

    def draw_in_the_air(self, paint: Painter) -> None:
        for sprite in self._sprites:
            self.draw_sprite(paint, sprite)
