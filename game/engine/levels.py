"""How strongly the computer plays. A level is a count of positions, so it is equally strong on every device."""

from typing import NamedTuple

from game.engine.styles import CENTRIST, GUARD, HUDDLER, RACER, TRADER, Style
from game.i18n import N_, _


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
    scholarly: bool = False  # uses the large endgame table too
    attentive: bool = False  # thinks on the player's time, and cuts its thought short when the move is obvious
    style: Style | None = None
    flair: int = 0  # the bonus for the move that the style likes best

    @property
    def title(self) -> str:
        return _(self.english_title)


LEVELS = {
    level.name: level
    for level in (
        Level("beginner", N_("Beginner"), nodes=200, ms=450, whim=300, depth=1, oversight=1, style=RACER, flair=120),
        Level("easy", N_("Easy"), nodes=300, ms=450, whim=70, depth=3, style=HUDDLER, flair=25),
        Level("medium", N_("Medium"), nodes=800, ms=450, whim=24, style=CENTRIST, flair=15),
        Level("hard", N_("Hard"), nodes=700, ms=450, whim=40, learned=True, style=GUARD, flair=10),
        Level("expert", N_("Expert"), nodes=1_700, ms=950, whim=2, learned=True, studied=True, style=TRADER, flair=4),
        Level(
            "master", N_("Master"), nodes=250_000, ms=2_900, whim=2, style=CENTRIST, flair=4,
            learned=True, studied=True, scholarly=True, attentive=True,
        ),
    )
}  # fmt: skip


def full_strength(nodes: int, ms: int) -> Level:
    """With no whims and no style, and using all that it is given."""
    return LEVELS["master"]._replace(nodes=nodes, ms=ms, whim=0, attentive=False, style=None)
