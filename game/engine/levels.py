"""The levels of play. Each is set by a count of positions, so it is equally strong on every device."""

from typing import NamedTuple

from game.i18n import N_, _


class Level(NamedTuple):
    name: str
    english_title: str
    nodes: int
    ms: int  # a cap for slow devices
    whim: int  # each move gets a random bonus of up to this many hundredths of a man
    depth: int = 99
    oversight: float = 0.0  # how often it moves without looking at the reply
    learned: bool = False  # uses the learned evaluation
    studied: bool = False  # uses the opening book and the endgame tables
    scholarly: bool = False  # uses the large endgame table too
    attentive: bool = False  # thinks on the player's time, and cuts its thought short when the move is obvious

    @property
    def title(self) -> str:
        return _(self.english_title)


LEVELS = {
    level.name: level
    for level in (
        Level("beginner", N_("Beginner"), nodes=200, ms=450, whim=30, depth=1, oversight=0.25),
        Level("easy", N_("Easy"), nodes=300, ms=450, whim=80, depth=3),
        Level("medium", N_("Medium"), nodes=800, ms=450, whim=26),
        Level("hard", N_("Hard"), nodes=900, ms=450, whim=40, learned=True),
        Level("expert", N_("Expert"), nodes=2_000, ms=950, whim=2, learned=True, studied=True),
        Level(
            "master", N_("Master"), nodes=250_000, ms=2_900, whim=2,
            learned=True, studied=True, scholarly=True, attentive=True,
        ),
    )
}  # fmt: skip


def full_strength(nodes: int, ms: int) -> Level:
    """With no whims, and using all that it is given."""
    return LEVELS["master"]._replace(nodes=nodes, ms=ms, whim=0, attentive=False)
