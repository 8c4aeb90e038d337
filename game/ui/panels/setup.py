"""The choices before a game, which the menu and "play from here" share."""

from game.engine.levels import LEVELS
from game.i18n import _
from game.play.match import Match
from game.play.seats import PERSON, Computer, Seat
from game.rules import Game, Position, Side
from game.ui import words
from game.ui.graphics.paint import CENTRE
from game.ui.graphics.style import MUTED, SMALL, TOUCH
from game.ui.shell import destinations as to
from game.ui.shell.scene import Scene
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Stack
from game.ui.widgets.button import Button
from game.ui.widgets.choice import Choice, Ladder, Switch
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.text import Text


def setting(stage: Stage, name: str, label: str, options: dict[str, str], shape: type[Choice] = Choice) -> Choice:
    """A control for the setting of that name."""
    value = getattr(stage.settings, name)
    value = value if value in options else next(iter(options))
    return shape(name, label, options, value, lambda chosen: stage.change(**{name: chosen}))


def switch(stage: Stage, name: str, label: str) -> Switch:
    return Switch(name, label, getattr(stage.settings, name), lambda: stage.toggle(name))


def opponent_choices(stage: Stage, sides: dict[str, str]) -> list[Widget]:
    """Always three rows of one height, so that nothing jumps under the finger."""
    opponent = setting(stage, "opponent", _("Opponent"), {"computer": _("Computer"), "friend": _("Two players")})
    if stage.settings.opponent == "friend":
        note = Text(_("Take turns on this device. Face to face turns the far player's messages."), SMALL, MUTED, CENTRE)
        return [
            opponent,
            switch(stage, "face_to_face", _("Face to face")).sized(height=TOUCH),
            note.sized(height=TOUCH),
        ]
    levels = {name: level.title for name, level in LEVELS.items()}
    return [
        opponent,
        setting(stage, "level", _("Level"), levels, Ladder),
        setting(stage, "side", _("Your side"), sides),
    ]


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


def begin_as_chosen(stage: Stage, start: Position) -> None:
    """The side `first` is whoever is to move in the start position."""
    settings = stage.settings
    if settings.opponent == "friend":
        begin(stage, start, PERSON, start.turn)
        return
    first = stage.rng.random() < 0.5 if settings.side == "random" else settings.side == "first"
    begin(stage, start, Computer(LEVELS[settings.level]), start.turn if first else start.turn.other)


def play_from(scene: Scene, start: Position) -> None:
    stage = scene.stage

    def name(side: Side) -> str:
        return words.label(words.side_name(start.variant, side, stage.settings))

    def body() -> Widget:
        sides = {"first": name(start.turn), "second": name(start.turn.other), "random": _("Random")}
        go = Button("play", _("Play"), scene.closing(lambda: begin_as_chosen(stage, start)), "play", primary=True)
        note = Text(_("A game from a set-up position sets no records."), SMALL, MUTED)
        return Stack(*opponent_choices(stage, sides), note if start != Position.initial(start.variant) else None, go)

    scene.open(Dialog("play-from", _("Play from here"), body, focus_key="play"))
