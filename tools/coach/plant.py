"""Make the games that test the review: self-play with Master's search, and one losing move planted in each."""

import json
import random
from pathlib import Path

from game.engine import LEVELS
from game.rules import Game, Move, Variant
from tools.coach.judge import Judge
from tools.engine.command import command, write_whole
from tools.engine.matches import deck

DATA = Path(__file__).parent / "data"
GAMES = 50

# Hundredths of a man, by a search four times Master's. The move must also lose when the game is played out.
_EVEN, _LOST = 30, -100
_MASTER = LEVELS["master"].nodes
_SEQUEL = 16  # plies that Master plays after the planted move


def plant(judge: Judge, opening: Game, rng: random.Random) -> tuple[Game, int] | None:
    """A game and the ply of its planted move, which is drawn evenly from all that lose, at once or much later."""
    game = judge.play_on(opening, _MASTER, rng.randrange(4, 42))
    while not game.outcome and len(game.moves) < 50:
        moves = game.position.legal_moves()
        if len(moves) > 1 and abs(judge(game, 4 * _MASTER).score) <= _EVEN:
            for move in rng.sample(moves, len(moves)):
                if _loses(judge, game, move):
                    return judge.play_on(game.play(move), _MASTER, _SEQUEL), len(game.moves)
        game = judge.play_on(game, _MASTER, 1)
    return None


def _loses(judge: Judge, game: Game, move: Move) -> bool:
    if judge(game, _MASTER, [move]).score > _LOST / 2 or judge(game, 4 * _MASTER, [move]).score > _LOST:
        return False
    outcome = judge.play_on(game.play(move), _MASTER // 25).outcome
    return bool(outcome and outcome.winner is game.position.turn.other)


def main() -> None:
    variant: Variant = command(__doc__).parse_args().variant
    judge, rng, lines = Judge(variant), random.Random(0), list[str]()
    openings = deck(variant)
    while len(lines) < GAMES:
        if planted := plant(judge, openings.pop(), rng):
            lines.append(json.dumps({"moves": " ".join(map(str, planted[0].moves)), "planted": planted[1]}) + "\n")
    write_whole(DATA / f"planted-{variant.name}.jsonl", "".join(lines).encode())


if __name__ == "__main__":
    main()
