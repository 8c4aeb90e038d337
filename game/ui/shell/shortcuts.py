"""The list of keys."""

from game.i18n import _
from game.ui.graphics.style import ACCENT, MUTED, SMALL, SMALL_STRONG, XS
from game.ui.widgets.base import Widget
from game.ui.widgets.boxes import Padded, Row, Stack
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.text import Text


def shortcut_table() -> Widget:
    sections = {
        _("Everywhere"): [
            (_("Tab, arrows"), _("Go to another control")),
            (_("Enter, Space"), _("Choose")),
            ("Esc", _("Cancel, or go back")),
            ("M", _("Sound on or off")),
            ("Ctrl+O, Ctrl+V", _("Open or paste games")),
            ("F11", _("Full screen")),
            ("F1, ?", _("This list")),
        ],
        _("On the board"): [
            (_("Arrows"), _("Go to another square")),
            ("N", _("Next piece that can move, or next landing")),
            (_("Enter, Space"), _("Pick the piece, or land there")),
            ("Z, Y", _("Undo, redo")),
            ("H", _("Hint")),
            ("F", _("Flip board")),
        ],
        _("In a replay"): [
            (_("Left, Right"), _("One move back or on")),
            (_("Home, End"), _("First or last move")),
            ("P", _("Play or pause")),
            ("A", _("Analysis on or off")),
        ],
    }
    rows: list[Widget] = []
    for title, keys in sections.items():
        rows.append(Padded(Text(title, SMALL_STRONG, ACCENT), y=XS))
        rows += [Row(Text(key, SMALL_STRONG).sized(112), Text(use, SMALL, MUTED)) for key, use in keys]
    return Stack(*rows, gap=XS)


def shortcuts_dialog() -> Dialog:
    return Dialog("shortcuts", _("Keyboard shortcuts"), shortcut_table)
