"""The sheet of choices before a game, which the home screen and "play from here" share."""

from functools import partial

from game.i18n import _
from game.profile import Settings
from game.rules import Position, Side
from game.ui import words
from game.ui.graphics.style import MUTED, SMALL, TOUCH, XS
from game.ui.panels import setup
from game.ui.panels.portraits import Faces, OpponentCard
from game.ui.panels.rules_choice import variant_choice
from game.ui.shell.scene import Scene
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Stack
from game.ui.widgets.button import Button
from game.ui.widgets.choice import Choice, Switch
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.text import Text

_LONGEST_NAME = 24
_LIGHT_FIRST = "light"


class _Sheet:
    """Given a position, its choices are for that one game, and are not remembered."""

    def __init__(self, scene: Scene, start: Position | None) -> None:
        self._scene, self._stage, self._given, self._once = scene, scene.stage, start, scene.settings

    @property
    def _choices(self) -> Settings:
        return self._once if self._given else self._stage.settings

    @property
    def _start(self) -> Position:
        return self._given or Position.initial(self._stage.variant)

    def _change(self, **changes: str | bool) -> None:
        if self._given:
            self._once = self._once._replace(**changes)  # type: ignore[arg-type]
        else:
            self._stage.change(**changes)

    def _side(self) -> Widget:
        start, choices = self._start, self._choices
        sides, chosen = {"first": _("Go first"), "second": _("Go second"), "random": _("Random")}, choices.side
        if self._given:
            first, second = (words.side_name(start.variant, each, choices) for each in (start.turn, start.turn.other))
            sides |= {"first": words.label(first), "second": words.label(second)}
        elif words.is_dark(start.variant, Side.FIRST, Settings()):
            sides = {"first": _("First, as dark"), _LIGHT_FIRST: _("First, as light")} | {
                name: sides[name] for name in ("second", "random")
            }
            chosen = _LIGHT_FIRST if chosen == "first" and choices.light_first else chosen

        def choose(side: str) -> None:
            self._change(side="first" if side == _LIGHT_FIRST else side)
            if _LIGHT_FIRST in sides and side in ("first", _LIGHT_FIRST):
                self._change(light_first=side == _LIGHT_FIRST)

        return Choice("side", _("Your side"), sides, chosen, choose).sized(height=50)

    def _against_computer(self) -> list[Widget]:
        stage, choices, variant = self._stage, self._choices, self._start.variant
        opponent = setup.chosen_opponent(stage, choices, variant)
        follow = partial(self._change, my_level=not choices.my_level, level=opponent.level.name)
        return [
            Faces(stage, variant, opponent, lambda name: self._change(level=name, my_level=False)),
            OpponentCard(stage, variant, opponent, None, "").sized(height=76),
            Switch("my_level", _("My level: follows your rating"), choices.my_level, follow).sized(height=TOUCH),
            self._side(),
        ]

    def _between_friends(self) -> list[Widget]:
        def name(key: str, prompt: str) -> Widget:
            text = getattr(self._choices, key)
            return self._scene.text_field(
                key, text, prompt, "person", lambda text: self._change(**{key: text[:_LONGEST_NAME]})
            )

        note = _("Take turns on this device. Face to face turns the far player's messages.")
        return [
            name("first_name", _("Who moves first?")),
            name("second_name", _("Who moves second?")),
            setup.switch(self._stage, "face_to_face", _("Face to face")),
            Text(note, SMALL, MUTED),
        ]

    def body(self) -> Widget:
        """The kind of game is chosen just above Play, where it stays under the finger whatever the sheet's height."""
        choices, start = self._choices, self._start
        kinds = {"computer": _("Computer"), "friend": _("Pass & play")}
        begin = self._scene.closing(lambda: setup.begin_as_chosen(self._stage, start, self._given and self._once))
        unusual = start != Position.initial(start.variant)
        return Stack(
            Text(_("A game from a set-up position sets no records."), SMALL, MUTED) if unusual else None,
            *(self._between_friends() if choices.opponent == "friend" else self._against_computer()),
            None if self._given else variant_choice(self._scene, then=partial(open_new_game, self._scene)),
            Choice("opponent", _("Kind of game"), kinds, choices.opponent, lambda kind: self._change(opponent=kind)),
            Button("play", _("Play"), begin, "play", primary=True),
            gap=XS + 2,
        )


def open_new_game(scene: Scene) -> None:
    scene.open(Dialog("new-game", _("New game"), _Sheet(scene, None).body, focus_key="play"))


def play_from(scene: Scene, start: Position) -> None:
    scene.open(Dialog("play-from", _("Play from here"), _Sheet(scene, start).body, focus_key="play"))
