"""Reading a file: whole, or a little at a time with only a light entry kept for each game."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.i18n import _
from game.pdn.decoding import check_size, decode, plain
from game.pdn.record import (
    DERIVED_TAGS,
    DRAWN,
    FIRST_WON,
    SECOND_WON,
    UNKNOWN,
    PdnError,
    Record,
    date_of,
    known,
    players_of,
    title_of,
)
from game.pdn.replay import Replayed, replay
from game.pdn.scanner import Draft, Scanner
from game.rules import AMERICAN, Game, Side, Termination, Variant, write_fen
from game.tasks import Task, finish

_SCORE = re.compile(r"([0-9/½.,]+)[^0-9/½]+([0-9/½.,]+)")
_UNACCENTED = str.maketrans("áàâäãåçéèêëíìîïñóòôöõøúùûüýÿčřšž", "aaaaaaceeeeiiiinoooooouuuuyycrsz")
_BRACES = str.maketrans("{}", "  ")
_SEARCHED = 400  # characters of a game's tags


class _Source(NamedTuple):
    """Where a game is written, to read it again when it is opened."""

    text: str
    position: int
    inherited: dict[str, str] | None
    selected: Variant

    def __repr__(self) -> str:
        return f"<text from {self.position}>"


class Entry(NamedTuple):
    """What a list shows of one game in a file. A game that cannot be read has an `error` and no `variant`."""

    number: int  # from 1
    players: tuple[str, str]  # the first mover first
    event: str
    date: str
    result: str
    variant: Variant | None
    plies: int
    error: str | None
    guessed: bool  # both variants fit, so it is read as the selected one
    searched: str
    source: _Source

    @property
    def title(self) -> str:
        return title_of(self.players, self.event)

    @property
    def winner(self) -> Side | None:
        return {FIRST_WON: Side.FIRST, SECOND_WON: Side.SECOND}.get(self.result)

    def matches(self, query: str) -> bool:
        """Whether every word of the query is in some tag, whatever its case and accents."""
        return all(word in self.searched for word in _folded(query).split())

    def record(self) -> Record:
        """Raises `PdnError` if the entry has an `error`."""
        text, position, inherited, selected = self.source
        draft = finish(Scanner(text, position).game(inherited))
        return _record(text, draft, finish(replay(draft, self.variant or selected)))


class _Read(NamedTuple):
    number: int
    source: _Source
    draft: Draft
    game: Replayed | PdnError


class Reader:
    """Advance `read()`; `entries` and `progress` (0 to 1) grow meanwhile.

    `variant` is taken for a game without a GameType whose moves fit both. A file over `MAX_BYTES` raises `PdnError`.
    """

    def __init__(self, data: bytes | str, variant: Variant = AMERICAN) -> None:
        check_size(data)
        self.entries: list[Entry] = []
        self.progress = 0.0
        self._games = _games(data, variant)

    def read(self) -> Task[None]:
        """Raises `PdnError` if the file is not text or holds no game. One bad game only marks its own entry."""
        for read in self._games:
            if read:
                self.entries.append(_entry(read))
                self.progress = read.source.position / len(read.source.text)
            yield
        self.progress = 1.0


def read_games(data: bytes | str, variant: Variant = AMERICAN) -> list[Record]:
    """Every game of a file, or `PdnError` for the first that cannot be read. `Reader` goes on past bad games."""
    records = []
    for number, source, draft, game in filter(None, _games(data, variant)):
        if isinstance(game, PdnError):
            raise PdnError(_numbered(number, game)) from game
        records.append(_record(source.text, draft, game))
    return records


def rows(data: bytes | str, variant: Variant = AMERICAN) -> Iterator[dict[str, object]]:
    """The lines of the `pdn` command, one a game. Raises `PdnError` for a file that is refused whole."""
    for number, _source, draft, game in filter(None, _games(data, variant)):
        if isinstance(game, PdnError):
            yield {"game": number, "error": _numbered(number, game)}
        else:
            summary = {"variant": game.start.variant.name, "plies": len(game.moves), "fen": write_fen(game.end)}
            yield {"game": number, **summary, "result": _result(draft)}


def _games(data: bytes | str, selected: Variant) -> Iterator[_Read | None]:
    """Each game in turn, with a None wherever a task would yield."""
    check_size(data)
    text = yield from decode(data)
    del data  # the text alone is needed from here on, and both may be large
    scanner, number, inherited = Scanner(text), 0, None
    while scanner.position < len(text):
        source = _Source(text, scanner.position, inherited, selected)
        draft = yield from scanner.game(inherited)
        inherited = dict(list(draft.tags.items())[:30]) if draft.goes_on else None
        if not draft.is_game:
            yield None
            continue
        number += 1
        try:
            game: Replayed | PdnError = yield from replay(draft, selected)
        except PdnError as error:
            game = error
        yield _Read(number, source, draft, game)
    if not number:
        raise PdnError(_("No game was found. Crownhead reads PDN, a FEN, or moves such as 11-15 23-19."))


def _numbered(number: int, error: PdnError) -> str:
    return _("Game {number}: {reason}").format(number=number, reason=error)


def _tags(draft: Draft) -> dict[str, str]:
    tags = {name: value for name, value in draft.tags.items() if name not in DERIVED_TAGS}
    return {"Event": draft.heading} if draft.heading and not tags else tags


def _result(draft: Draft) -> str:
    """The tag's, or else the terminator's. Some countries count two points for a win."""
    for text in (draft.tags.get("Result", "")[:20], draft.terminator):
        score = _SCORE.fullmatch(text)
        if text.lower() in ("1/2", "½", "=", "draw", "drawn") or (score and score[1] == score[2] != "0"):
            return DRAWN
        if score and {score[1], score[2]} in ({"0", "1"}, {"0", "2"}):
            return FIRST_WON if score[2] == "0" else SECOND_WON
    return UNKNOWN


def _entry(read: _Read) -> Entry:
    tags, game = _tags(read.draft), read.game
    variant = None if isinstance(game, PdnError) else game.start.variant
    return Entry(
        read.number,
        players_of(tags, (variant or read.source.selected).colours),
        known(tags, "Event"),
        date_of(tags),
        _result(read.draft),
        variant,
        len(read.draft.moves),
        None if variant else str(game),
        isinstance(game, Replayed) and game.guessed,
        _folded(" ".join(tags.values())[:_SEARCHED]),
        read.source,
    )


def _record(text: str, draft: Draft, replayed: Replayed) -> Record:
    notes: dict[int, list[str]] = {}
    for ply, start, end in draft.notes:
        written = text[start:end]
        if note := plain(written.translate(_BRACES) if "}" in written else written):
            notes.setdefault(ply, []).append(note)
    tags, result, game = _tags(draft), _result(draft), Game(replayed.start, replayed.moves)
    ending = tags.get("Termination", "").lower()
    if ending == Termination.RESIGNATION.value and result in (FIRST_WON, SECOND_WON):
        game = game.resign(Side.SECOND if result == FIRST_WON else Side.FIRST)
        del tags["Termination"]
    elif ending == Termination.AGREEMENT.value and result == DRAWN:
        game = game.agree_draw()
        del tags["Termination"]
    return Record(game, tags, {ply: " ".join(parts) for ply, parts in notes.items()}, result)


def _folded(text: str) -> str:
    text = text.casefold()
    return text if text.isascii() else text.translate(_UNACCENTED)
