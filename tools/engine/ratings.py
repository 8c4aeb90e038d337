"""Rate a variant's opponents: `python -m tools.engine.ratings VARIANT [--games N]`.

Each plays the one below it, and its score gives the gap between them by the logistic curve, on which 400 points are
odds of ten to one. The weakest is set at 400, so the scale is our own. Players' ratings follow from these.
"""

import json
from math import log10

from game.engine.opponents import LADDER, RATINGS
from tools.engine.command import command, write_whole
from tools.engine.ladder import steps

_WEAKEST = 400
_LEAST_GAP = 10  # the order is known, whatever a short match says


def main() -> None:
    parser = command(__doc__)
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    ratings = {LADDER[0].name: _WEAKEST}
    for upper, lower, tally in steps(options.variant, options.games):
        share = tally._replace(draws=tally.draws + 1).share  # so that a clean sweep has a finite gap
        ratings[upper.name] = ratings[lower.name] + max(_LEAST_GAP, int(round(400 * log10(share / (1 - share)), -1)))
        print(f"{upper.name} against {lower.name}: {tally}, rated {ratings[upper.name]}", flush=True)
    every = json.loads(RATINGS.read_bytes()) | {options.variant.name: ratings}
    rows = (f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in every.items())
    write_whole(RATINGS, ("{\n" + ",\n".join(rows) + "\n}\n").encode())


if __name__ == "__main__":
    main()
