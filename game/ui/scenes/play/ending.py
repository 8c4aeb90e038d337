"""The end of a game: who won, why, and what next."""

from game.i18n import _, ngettext
from game.play.match import Match
from game.profile import Settings
from game.ui import words
from game.ui.graphics.style import BODY, MUTED, SMALL, XS, L, M
from game.ui.shell.stage import Stage
from game.ui.widgets.base import Action, Widget
from game.ui.widgets.boxes import Row, Stack
from game.ui.widgets.button import Button
from game.ui.widgets.dialog import Dialog
from game.ui.widgets.text import Picture, Text


def ending_words(match: Match, settings: Settings) -> tuple[str, str]:
    game, outcome = match.game, match.game.outcome
    assert outcome
    human = match.human
    who = words.verdict(game.variant, outcome.winner, settings, human)
    return who, words.cause(game, settings, human)


def _note(stage: Stage, match: Match, *, won: bool) -> str:
    if match.human is None:
        return ""
    if not match.rated:
        return _("A game from a set-up position sets no records.")
    if match.assisted:
        return _("With undo or hints, a game sets no records.")
    streak = stage.profile.statistics(match.game.variant, match.opponent).streak
    if won and streak > 1:
        return ngettext("{count} win in a row!", "{count} wins in a row!", streak).format(count=streak)
    return ""


def ending_dialog(
    stage: Stage, match: Match, rematch: Action | None, review: Action | None, replay: Action | None
) -> Dialog:
    who, why = ending_words(match, stage.settings)
    winner = match.game.outcome.winner if match.game.outcome else None
    won = winner is not None and match.human in (None, winner)
    note = _note(stage, match, won=won)

    def body() -> Widget:
        story = Stack(Text(why, BODY), Text(note, SMALL, MUTED) if note else None, gap=XS)
        study = Row(
            Button("review", _("Review"), review if match.game.moves else None, "review"),
            Button("replay", _("Replay"), replay, "play"),
        )
        buttons = Stack(Button("rematch", _("Rematch"), rematch, "again", primary=True), study)
        return Stack(Row(Picture("pieces/crown", 48) if won else None, story, gap=M), buttons, gap=L)

    return Dialog("ending", who, body, aside=True, unasked=True)
