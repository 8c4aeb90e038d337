"""A board that only shows: a position with marks on it. The boards that take input build on it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import pygame
from pygame import FRect, Rect

from game.profile import Settings
from game.rules import Move, Piece, Position, Side
from game.rules.board import Square
from game.ui import words
from game.ui.board import sprites
from game.ui.board.animation import Sprite
from game.ui.board.grid import Grid
from game.ui.board.themes import THEMES, pieces_of
from game.ui.graphics import art
from game.ui.graphics.fonts import Fonts
from game.ui.graphics.paint import Painter
from game.ui.graphics.style import ADVICE, FAULT, INK, Type
from game.ui.widgets.base import Look, Widget

_ROOMY = 60  # points: a square that has room in its corner for its name
_BESIDE = Type(10, bold=True)


class Diagram(Widget):
    def __init__(
        self, position: Position, settings: Settings, bottom: Side = Side.FIRST, arrows: Sequence[Move] = ()
    ) -> None:
        super().__init__()
        self.position, self.settings, self.bottom, self.arrows = position, settings, bottom, arrows
        self.last: Move | None = None
        self.fault: Move | None = None  # what was played from here, and should not have been
        self.named: Collection[Square] = ()  # squares whose names show, whatever the setting
        self._scale = 1.0
        self._grid: tuple[object, Grid] | None = None

    def natural_height(self, width: float, fonts: Fonts) -> float:
        return width

    def place(self, rect: FRect, fonts: Fonts) -> None:
        self.rect, self._scale = rect, fonts.scale

    def cancel(self) -> bool:
        """Put back a piece that has been picked. Return whether there was one."""
        return False

    def flip(self) -> None:
        self.bottom = self.bottom.other

    @property
    def grid(self) -> Grid:
        inputs = tuple(self.rect), self._scale, self.position.variant, self.bottom
        if not self._grid or self._grid[0] != inputs:
            self._grid = inputs, Grid(self.rect, *inputs[1:])
        return self._grid[1]

    @property
    def _last_move_colour(self) -> str:
        return THEMES[self.settings.theme].last_move[self.position.variant.board.on_light]

    def draw(self, paint: Painter, look: Look) -> None:
        grid, theme = self.grid, THEMES[self.settings.theme]
        paint.surface.blit(sprites.board(self.position.variant.board, grid.cell, grid.frame, theme), grid.box)
        self.draw_under_pieces(paint)
        reach = paint.surface.get_clip().inflate(grid.cell // 2, grid.cell // 2)
        for square, piece in self.standing().items():
            if (rect := grid.rect(square)).colliderect(reach):
                self.draw_sprite(paint, Sprite(piece, rect.center))
        self.draw_over_pieces(paint)
        self.draw_numbers(paint)
        self.draw_in_the_air(paint)

    def standing(self) -> dict[Square, Piece]:
        """The pieces at rest on their squares."""
        return self.position.pieces()

    def draw_under_pieces(self, paint: Painter) -> None:
        if self.last:
            self.wash(paint, self.last.path, self._last_move_colour, 105)
            self.mark(paint, "taken", self.last.captured, self._last_move_colour)

    def draw_over_pieces(self, paint: Painter) -> None:
        if self.fault:
            self.trail(paint, self.fault.path, FAULT, weight=0.6)
            self.mark(paint, "wrong", [self.fault.end], FAULT)
        for move in self.arrows:
            self.trail(paint, move.path, ADVICE, weight=1)

    def trail(self, paint: Painter, path: Sequence[Square], colour: str, weight: float = 0.5) -> None:
        """An arrow for each hop."""
        left, top = self.grid.box.topleft  # measured from the board, so that scrolling reuses the pictures
        points = tuple((x - left, y - top) for x, y in map(self.grid.centre, path))
        for image, (x, y) in sprites.arrow(points, self.grid.cell * weight, colour):
            paint.blit(image, (left + x, top + y))

    def draw_in_the_air(self, paint: Painter) -> None:
        """Whatever is lifted or moving."""

    def wash(self, paint: Painter, squares: Iterable[Square], colour: str, alpha: int) -> None:
        grid = self.grid
        for square in set(squares):
            paint.blit(sprites.wash(grid.cell, colour, alpha), grid.rect(square))

    def mark(self, paint: Painter, name: str, squares: Iterable[Square], colour: str) -> None:
        grid = self.grid
        for square in squares:
            image = art.picture(f"marks/{name}", grid.cell, colour)
            paint.blit(image, grid.rect(square))

    def draw_numbers(self, paint: Painter) -> None:
        grid, clip = self.grid, paint.surface.get_clip()
        if self.settings.square_numbers and grid.cell < _ROOMY * paint.scale:
            self._draw_numbers_beside(paint)
            return
        face = Type(max(8 if grid.is_small else 9, round(grid.cell * 0.17 / paint.scale)), bold=True)
        moves = filter(None, [self.fault, *self.arrows])
        hops = (sorted(hop, key=grid.centre) for move in moves for hop in pairwise(move.path))
        crossed = {right for left, right in hops if grid.centre(left)[1] < grid.centre(right)[1]}  # at the top left
        for square in grid.places if self.settings.square_numbers else self.named:
            if (rect := grid.rect(square)).colliderect(clip):
                width = paint.fonts.width(str(square), face) + (2 if grid.is_small else 4)
                tab = FRect(rect.x / paint.scale, rect.y / paint.scale, width, face.size + (1 if grid.is_small else 2))
                if square in crossed:
                    tab.bottom = rect.bottom / paint.scale
                paint.box(tab, THEMES[self.settings.theme].frame, 2)
                paint.image(paint.fonts.render(str(square), face, INK), tab.center)

    def _draw_numbers_beside(self, paint: Painter) -> None:
        """Where a piece fills its square, each name stands in the unused square next to it, against their edge."""
        grid, theme, clip = self.grid, THEMES[self.settings.theme], paint.surface.get_clip()
        ink, margin = INK if self.position.variant.board.on_light else theme.frame, round(1.5 * paint.scale)
        for square, (column, _row) in grid.places.items():
            image, rect = paint.fonts.render(str(square), _BESIDE, ink), grid.rect(square)
            place = image.get_rect(topright=(rect.left - margin, rect.top))
            if not column:
                place.bottomleft = rect.right + margin, rect.bottom
            if place.colliderect(clip):
                paint.blit(image, place)

    def reach(self, sprite: Sprite) -> Rect:
        """All that `draw_sprite` may touch."""
        cell = self.grid.cell
        size = round(cell * sprite.size * 1.2) + 4
        box = Rect(0, 0, size, size)
        box.center = round(sprite.at[0]), round(sprite.at[1])
        return box.union(box.move(0, -round(sprite.lift * cell)))

    def draw_sprite(self, paint: Painter, sprite: Sprite) -> None:
        cell, (x, y) = self.grid.cell, sprite.at
        resting = sprite.size == 1
        size, source = max(2, round(cell * sprite.size / 2) * 2), cell if resting else sprites.largest(cell)

        def blit(image: pygame.Surface, rise: float, alpha: float) -> None:
            image = image if resting else sprites.resized(image, size)
            image.set_alpha(round(255 * alpha))
            paint.blit(image, image.get_rect(center=(round(x), round(y - rise * cell))))
            image.set_alpha(255)  # the pictures are shared

        if isinstance(sprite.what, str):
            blit(art.picture(sprite.what, source), sprite.lift, sprite.alpha)
            return
        dark = words.is_dark(self.position.variant, sprite.what.side, self.settings)
        blit(art.picture("pieces/shadow", source), -0.05 * sprite.size, sprite.alpha * max(0, 1 - sprite.lift))
        blit(
            sprites.piece(source, pieces_of(self.settings), dark=dark, king=sprite.what.king), sprite.lift, sprite.alpha
        )
