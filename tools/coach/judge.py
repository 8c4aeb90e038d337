"""The compiled engine, with what the coach's tools need on top."""

from collections.abc import Sequence

from game.engine import Proof, Verdict
from game.engine.verdict import MATE, PROVEN
from game.rules import Game, Move, Variant
from tools.engine.native.engine import NativeEngine


class Judge:
    """Each answer depends on the game and the nodes alone, so a tool's run repeats exactly."""

    def __init__(self, variant: Variant) -> None:
        self.engine = NativeEngine(variant)

    def __call__(self, game: Game, nodes: int, only: Sequence[Move] | None = None) -> Verdict:
        if outcome := game.outcome:
            return Verdict(None, 0) if outcome.winner is None else Verdict(None, -MATE, proof=Proof.LOSS)
        verdict = self.engine.analyse(game, nodes, only)
        if abs(verdict.score) < PROVEN:
            return verdict
        return verdict._replace(proof=Proof.WIN if verdict.score > 0 else Proof.LOSS)

    def play_on(self, game: Game, nodes: int, plies: int = 800) -> Game:
        """Both sides' best play, to the end or for so many plies."""
        for _ in range(plies):
            moves = game.position.legal_moves()
            if game.outcome:
                break
            game = game.play(moves[0] if len(moves) == 1 else self(game, nodes).line[0])
        return game
