"""Playing out won endings against the best defence."""

import random
from collections.abc import Iterable, Iterator

from game.engine import LEVELS, loader
from game.engine.data.probing import fits_tables, probe, probe_move
from game.engine.data.tablebase import Tablebase
from game.rules import Game, Move, Piece, Position, Side, Variant
from game.tasks import finish
from tools.engine.matches import level_player, play_out


def tables(variant: Variant) -> Tablebase:
    endings = finish(loader.tablebase(variant))
    if not endings:
        raise FileNotFoundError(f"the {variant.name} endgame tables are missing or damaged")
    return endings


def random_ending(variant: Variant, rng: random.Random, own: int, enemy: int) -> Position:
    """So many pieces for the side to move and for the other, each a king or a man by chance."""
    while True:
        turn = rng.choice(list(Side))
        sides = [turn] * own + [turn.other] * enemy
        squares = rng.sample(variant.board.squares, len(sides))
        pieces = {square: Piece(side, rng.random() < 0.5) for square, side in zip(squares, sides, strict=True)}
        if fits_tables(position := Position.of(variant, pieces, turn)):
            return position


def won_endings(variant: Variant, count: int, seed: int = 0) -> Iterator[Position]:
    """As large as the tablebase has, won for the side to move, and not by a capture at once."""
    rng, endings = random.Random(seed), tables(variant)
    while count:
        defenders = 1 if count % 2 else 2
        position = random_ending(variant, rng, endings.max_pieces - defenders, defenders)
        if probe(endings, position).result > 0 and not position.legal_moves()[0].captured:
            count -= 1
            yield position


def convert(variant: Variant, positions: Iterable[Position]) -> Iterator[Game]:
    endings, master = tables(variant), level_player(variant, LEVELS["master"])

    def defender(game: Game) -> Move:
        return max(game.position.legal_moves(), key=lambda move: probe_move(endings, game.position, move).score)

    for position in positions:
        yield play_out(Game(position), *((defender, master) if position.turn else (master, defender)))
