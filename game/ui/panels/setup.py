"""Beginning a game as the player has chosen."""

from game.engine.opponents import BY_LEVEL, Opponent, nearest
from game.i18n import _
from game.play.characters import CHARACTERS
from game.play.match import Match
from game.play.seats import PERSON, Computer, Seat
from game.profile import Settings
from game.rules import Game, Position, Side, Variant
from game.tasks import finish
from game.ui.panels.portraits import face_of
from game.ui.shell import destinations as to
from game.ui.shell.stage import Stage
from game.ui.widgets.choice import Choice, Switch
from game.ui.widgets.toast import Moment


def setting(stage: Stage, name: str, label: str, options: dict[str, str], shape: type[Choice] = Choice) -> Choice:
    """A control for the setting of that name."""
    value = getattr(stage.settings, name)
    value = value if value in options else next(iter(options))
    return shape(name, label, options, value, lambda chosen: stage.change(**{name: chosen}))


def switch(stage: Stage, name: str, label: str) -> Switch:
    return Switch(name, label, getattr(stage.settings, name), lambda: stage.toggle(name))


def chosen_opponent(stage: Stage, choices: Settings, variant: Variant) -> Opponent:
    """Until the games have been read, the last one that My level gave stands for it."""
    career = stage.profile.career
    return nearest(variant, career.rating(variant).value) if choices.my_level and career else BY_LEVEL[choices.level]


def switch_to(stage: Stage, match: Match) -> None:
    """Put a match in play. One that it displaces stays in the library, so that a stray tap loses nothing."""
    displaced = stage.profile.current
    stage.note_played(match.game.variant)
    stage.profile.save_match(match)
    if displaced and displaced.begun:
        stage.toast_once_saved(_("Your unfinished game is kept under Games."))
    stage.navigator.go(to.Play(match))


def begin(stage: Stage, start: Position, opponent: Seat, near: Side) -> None:
    switch_to(stage, Match.begin(Game(start), opponent, near))


def begin_as_chosen(stage: Stage, start: Position, choices: Settings | None = None) -> None:
    """By default as the settings say. The side `first` is whoever is to move in the start position."""
    chosen = choices or stage.settings
    if chosen.opponent == "friend":
        first, second = chosen.first_name.strip(), chosen.second_name.strip()
        names = (second, first) if start.turn else (first, second)
        switch_to(stage, Match.begin(Game(start), PERSON, start.turn)._replace(names=names))
        return
    if chosen.my_level:
        finish(stage.profile.update_career())
    opponent = chosen_opponent(stage, chosen, start.variant)
    if not choices and opponent.level.name != chosen.level:
        stage.change(level=opponent.level.name)
    begins = stage.rng.random() < 0.5 if chosen.side == "random" else chosen.side == "first"
    begin(stage, start, Computer(opponent.level), start.turn if begins else start.turn.other)


def move_up_to(stage: Stage, opponent: Opponent, variant: Variant) -> None:
    """Make it the chosen one, introduce it, and begin."""
    stage.change(opponent="computer", level=opponent.level.name, my_level=False, variant=variant.name)
    stage.toasts.clear()  # what has been achieved is not lost, and the new game must not wait behind it
    begin_as_chosen(stage, Position.initial(variant))
    stage.show(Moment(_("New opponent"), opponent.title, _(CHARACTERS[opponent.name].about), face_of(opponent)))
