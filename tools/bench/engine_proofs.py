"""The Gem Problems that have a winner and five pieces or more, for this engine and the first release's.

They are other people's work, lie outside the project, and are never trained on. The file gives no solutions, so a
problem counts as solved when the score has the right side a man ahead or more.
"""

from collections.abc import Iterator
from contextlib import closing

from game.pdn import read_games
from game.rules import write_fen
from tools.bench import Figure
from tools.bench.pdn_corpus import FOLDER
from tools.release import COMMIT, ROOT, Interpreter, released

_SECONDS = 3, 30
_A_MAN, _PROVEN = 100, 10_000
# One search gives the score after each time. It ends at a proof.
_SETUP = f"""
from time import process_time as clock
from game.engine import Engine
from game.rules import AMERICAN, Game, read_fen
from game.tasks import finish
engine = Engine(AMERICAN, clock=clock)
def scores(fen):
    game, found = Game(read_fen(AMERICAN, fen)), []
    finish(engine.analyse(game, nodes=1))
    engine.forget()
    started = clock()
    for _ in engine.analyse(game, ms={_SECONDS[-1]}000, on_depth=lambda verdict: found.append((clock(), verdict))):
        if found and found[-1][1].proof:
            break
    return [[verdict.score for time, verdict in found if time <= started + most][-1] for most in {_SECONDS}]
"""


def measure() -> Iterator[Figure]:
    if not (path := FOLDER / "american" / "gem.pdn").is_file():
        yield Figure("Gem Problems", f"skipped: no {path}")
        return
    problems = [
        (write_fen(record.game.start), 1 if record.winner is record.game.start.turn else -1)
        for record in read_games(path.read_bytes())
        if record.winner is not None and record.game.start.piece_count >= 5
    ]
    for name, tree in ("now", ROOT), (COMMIT, released()):
        with closing(Interpreter(tree, _SETUP)) as engine:
            rows = [[sign * score for score in engine(f"scores({fen!r})")] for fen, sign in problems]
        for seconds, scores in zip(_SECONDS, zip(*rows, strict=True), strict=True):
            proved, solved = (sum(score >= least for score in scores) for least in (_PROVEN, _A_MAN))
            against = sum(score <= -_PROVEN for score in scores)
            measured = f"{proved} proved and {solved} solved of {len(problems)}; {against} proved the other way"
            yield Figure(f"Gem Problems in {seconds} s, {name}", measured)
