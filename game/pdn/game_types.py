"""Which rules a written game was played by."""

from game.i18n import N_, _
from game.pdn import tokens
from game.pdn.record import PdnError, known
from game.pdn.scanner import Draft
from game.rules import AMERICAN, SPANISH, VARIANTS, Variant
from game.rules.errors import excerpt

_INTERNATIONAL = N_("International draughts")
_ITALIAN = N_("Italian draughts")

# By GameType number and by name. The forms of the game that we do not play are given by their titles.
_TYPES: dict[tuple[str, ...], Variant | str] = {
    ("23", "pool"): N_("Pool checkers"),
    ("21", "american", "english"): AMERICAN,
    ("24", "spanish"): SPANISH,
    ("20", "international"): _INTERNATIONAL,
    ("22", "italian"): _ITALIAN,
    ("25", "russian"): N_("Russian draughts"),
    ("26", "brazilian"): N_("Brazilian draughts"),
    ("27", "canadian"): N_("Canadian draughts"),
    ("28", "portuguese"): N_("Portuguese draughts"),
    ("29", "czech"): N_("Czech draughts"),
    ("30", "turkish"): N_("Turkish draughts"),
    ("31", "thai"): N_("Thai draughts"),
    ("40", "frisian"): N_("Frisian draughts"),
}


def possible_variants(draft: Draft, selected: Variant) -> list[Variant]:
    """The variants to try, the likeliest first. Raises `PdnError` for a game of any other."""
    game_type = known(draft.tags, "GameType")
    kind, *attributes = (part.strip() for part in game_type.split(","))
    named = _named(kind if game_type else known(draft.tags, "Variant"))
    if isinstance(named, str):
        raise _foreign(named)
    if game_type and (named is None or set(attributes[1:3]) - {"8"}):
        raise _foreign(f"GameType {excerpt(game_type)}")
    if draft.algebraic:
        raise PdnError(_("The moves are written with letters, as in Russian draughts. Crownhead reads squares 1-32."))
    if named:
        return [named]
    if foreign := _telltale(draft):
        raise _foreign(foreign)
    return [selected, *(variant for variant in VARIANTS.values() if variant is not selected)]


def _named(text: str) -> Variant | str | None:
    words = text.lower().lstrip("0").split()
    return next((kind for names, kind in _TYPES.items() if any(word in names for word in words)), None)


def _telltale(draft: Draft) -> str | None:
    """The other variant that a game without a GameType plainly belongs to."""
    fen = known(draft.tags, "FEN")
    squares = [int(text) for text in tokens.SQUARES.findall(" ".join([fen[:400], *draft.moves[:20]]))]
    if sum(32 < square <= 50 for square in squares) > 1 or "-50" in fen:  # one alone is more likely a slip
        return _INTERNATIONAL
    if "Bianco" in draft.tags or "Nero" in draft.tags:
        return _ITALIAN
    opening = not fen and len(squares) > 3 and squares[:4]
    if opening and 21 <= opening[0] <= 24 and 17 <= opening[1] <= 20 and 9 <= opening[2] <= 12:
        return _ITALIAN  # the one game on 32 squares that is opened from the high numbers
    return None


def _foreign(title: str) -> PdnError:
    message = _("This game is {variant}. Crownhead plays American checkers and Spanish draughts.")
    return PdnError(message.format(variant=_(title)))
