"""How strongly the computer plays. A level is a count of positions, so it is equally strong on every device."""

from typing import Any, NamedTuple

from game.engine.styles import CENTRIST, GUARD, HUDDLER, RACER, TRADER, Style
from game.i18n import N_, _
from game.rules import SPANISH, Variant


class Level(NamedTuple):
    name: str
    english_title: str
    nodes: int
    ms: int  # a cap for slow devices
    whim: int  # each move gets a random bonus of up to this many hundredths of a man
    depth: int = 99
    oversight: float = 0.0  # how often it looks only at what can happen to the piece that it moves
    learned: bool = False  # uses the learned evaluation
    studied: bool = False  # uses the opening book and the endgame tables
    scholarly: bool = False  # uses the large endgame table too, and prunes by how far scores swing
    attentive: bool = False  # thinks on the player's time, and cuts its thought short when the move is obvious
    style: Style | None = None
    flair: int = 0  # the bonus for the move that the style likes best
    rashness: float = 0.0  # in an oversight, the top share of its style's liking at which it does not look at all
    stride: int = 1  # plies by which each pass of its search outdoes the last

    @property
    def title(self) -> str:
        return _(self.english_title)

    def suited_to(self, variant: Variant) -> "Level":
        changes = _ON_THE_BIG_BOARD if variant.board.size > 8 else _IN_SPANISH if variant is SPANISH else {}
        return self._replace(**changes.get(self.name, {}))


# Games on ten by ten are long and seldom drawn, so the same steps would be too steep. All but Master play better.
_ON_THE_BIG_BOARD: dict[str, dict[str, Any]] = {
    "beginner": {"whim": 40, "oversight": 0.42, "flair": 30, "rashness": 0.0},
    "moss": {"nodes": 300, "whim": 70, "depth": 2, "oversight": 0.14, "flair": 25},
    "dabble": {"depth": 3, "oversight": 0.0},
    "easy": {"nodes": 500, "whim": 34, "depth": 4, "flair": 18},
    "bramble": {"nodes": 400, "whim": 60, "depth": 99, "learned": True},
    "medium": {"nodes": 650, "whim": 42, "learned": True, "flair": 12},
    "whisk": {"nodes": 950, "whim": 21, "flair": 13},
    "hard": {"nodes": 1_700, "whim": 8, "flair": 7},
    "ember": {"nodes": 2_700, "whim": 5, "flair": 5},
    "expert": {"nodes": 9_000, "flair": 9},
    "frost": {"nodes": 42_000, "flair": 18},
    "master": {"stride": 1},  # a ply costs more here, and skipping some gains nothing
}
# Without these, the two score only about 40% in this game against their first release.
_IN_SPANISH: dict[str, dict[str, Any]] = {"beginner": {"flair": 400}, "easy": {"whim": 22, "flair": 14}}

LEVELS = {
    level.name: level
    for level in (
        Level(
            "beginner", N_("Beginner"), nodes=200, ms=450, whim=300, depth=1, oversight=1, style=RACER, flair=200,
            rashness=0.3,
        ),
        Level("easy", N_("Easy"), nodes=300, ms=450, whim=48, depth=3, style=HUDDLER, flair=30),
        Level("medium", N_("Medium"), nodes=800, ms=450, whim=24, style=CENTRIST, flair=15),
        Level("hard", N_("Hard"), nodes=700, ms=450, whim=40, learned=True, style=GUARD, flair=10),
        Level("expert", N_("Expert"), nodes=2_000, ms=950, whim=2, learned=True, studied=True, style=TRADER, flair=15),
        Level(
            "master", N_("Master"), nodes=250_000, ms=2_800, whim=2, style=CENTRIST, flair=12,
            learned=True, studied=True, scholarly=True, attentive=True, stride=3,
        ),
    )
}  # fmt: skip


def full_strength(nodes: int, ms: int) -> Level:
    """With no whims and no style, and using all that it is given."""
    return LEVELS["master"]._replace(nodes=nodes, ms=ms, whim=0, attentive=False, style=None)
