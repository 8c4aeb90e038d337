"""Splitting a text into games, and each game into tags, moves and notes. No move is checked here."""

import re

from game.i18n import _
from game.pdn import tokens
from game.pdn.decoding import plain
from game.pdn.record import STANDARD_TAGS
from game.rules.errors import excerpt
from game.tasks import Task

MAX_DEPTH = 64
MAX_PLIES = 20_000  # more than the no-progress rule lets any game last

_TOKENS_AT_ONCE = 100
_YEAR = re.compile(r"(?:1[5-9]|20)[0-9]{2}")
_ESCAPE = re.compile(r'\\(["\\])')


class Draft:
    """One game as it is written."""

    def __init__(self, tags: dict[str, str]) -> None:
        self.tags = tags
        self.moves: list[str] = []
        self.numbers: list[int] = []  # the move number that each stands under, or 0
        self.notes: list[tuple[int, int, int]] = []  # after how many moves, and from where to where in the text
        self.heading = ""
        self.terminator = ""
        self.error = ""  # the first fault in the text
        self.algebraic = False
        self.goes_on = False  # a new position is set up, and what follows shares these tags

    @property
    def is_game(self) -> bool:
        return bool(self.tags or self.moves or self.algebraic or self.error)


class Scanner:
    """Reads on from `position`, a game at a time. Starting again from where a game began gives the same game."""

    def __init__(self, text: str, position: int = 0) -> None:
        self.text = text
        self.position = position
        self._next_brace = -1  # remembered, or every unclosed comment would search the rest of the file

    def game(self, inherited: dict[str, str] | None = None) -> Task[Draft]:
        self._draft = draft = Draft(dict(inherited or {}))
        self._depth = self._variation_start = self._number = 0
        self._prose_end = -1
        count = 0
        while self.position < len(self.text):
            token = tokens.TOKEN.match(self.text, self.position)
            assert token, "any character is at least a mark"
            if self._starts_next_game(token):
                break
            self.position = token.end()
            self._take(token)
            count += 1 + (self.position - token.start()) // 50
            if count >= _TOKENS_AT_ONCE:
                count = 0
                yield
        if self._depth:
            self._fail(_("A variation is opened with ( and never closed."))
        return draft

    def _starts_next_game(self, token: re.Match[str]) -> bool:
        draft, kind = self._draft, token.lastgroup
        if draft.terminator:  # only a remark on the same line still belongs to it
            return kind not in ("comment", "word", "result", "mark") or bool(_line_breaks(token))
        if kind == "move" or not draft.is_game:
            return False
        begun = bool(draft.moves or draft.algebraic or draft.error)
        if tag := _tag(token):
            return begun or self._depth > 0 or _repeats_header(draft.tags, *tag, _line_breaks(token) > 1)
        if self._depth:
            return False
        if kind == "setup":
            draft.goes_on = begun
            return begun
        if kind == "fen":
            return begun or "FEN" in draft.tags
        if kind == "number" and int(token["number"]) == 1 and len(draft.moves) > 1:
            restarts = self._number > 1 or _line_breaks(token) > 1
            return restarts and bool(tokens.MOVE_AHEAD.match(self.text, token.end()))
        return False

    def _take(self, token: re.Match[str]) -> None:
        draft, kind, start = self._draft, token.lastgroup, token.end("gap")
        if kind == "comment":
            self._take_comment()
        elif kind == "open":
            self._variation_start = self._variation_start if self._depth else start
            self._depth += 1
            if self._depth > MAX_DEPTH:
                self._fail(_("Variations are nested more than {depth} deep.").format(depth=MAX_DEPTH))
        elif self._depth:
            if kind == "loose_tag":
                self.position = start + 1  # mere brackets, which must not swallow the variation's end
            self._depth -= kind == "close"
            if not self._depth:
                self._note(self._variation_start, self.position)
        elif kind == "move" and draft.moves:
            self._take_move(token["move"])
        elif tag := _tag(token):
            if not draft.tags.get(tag[0]):
                draft.tags[tag[0]] = tag[1]
        elif kind != "ignored" and not self._take_heading(token):
            self._take_movetext(token)

    def _take_movetext(self, token: re.Match[str]) -> None:
        draft, kind, start = self._draft, token.lastgroup, token.end("gap")
        if kind == "move":
            self._take_move(token["move"])
        elif kind == "number":
            self._number = int(token["number"])
        elif kind == "result":
            draft.terminator = token["result"]
        elif kind in ("fen", "setup"):
            draft.tags["FEN"] = plain(token["fen"] or token["setup_fen"]).strip(tokens.QUOTES)
        elif kind == "algebraic":
            draft.algebraic = True
        elif kind == "remark":
            self._note(*token.span("remark"))
        elif kind == "digits" and token["digits"].isdigit() and tokens.MOVE_AHEAD.match(self.text, self.position):
            self._number = int(token["digits"])
        elif self._prose_end == token.start() and (kind != "digits" or not _line_breaks(token)):
            self._prose_end = self.position
            self._note(draft.notes.pop()[1], self.position)
        elif kind == "digits" and (draft.tags or draft.moves) and not _YEAR.match(token["digits"]):
            self._fail(_("“{text}” is not a move: write 11-15 or 9x18x27.").format(text=excerpt(token["digits"])))
        elif kind in ("word", "loose_tag", "date"):
            self._prose_end = self.position
            self._note(start, self.position)

    def _take_move(self, text: str) -> None:
        moves = self._draft.moves
        if len(moves) >= MAX_PLIES:
            self._fail(_("The game is longer than {count} moves.").format(count=MAX_PLIES // 2))
        elif moves and _continues_chain(moves[-1], text):
            moves[-1] += text[text.index("x") :]
        else:
            moves.append(text)
            self._draft.numbers.append(self._number)

    def _take_heading(self, token: re.Match[str]) -> bool:
        """Pass over a line of prose that stands above a game, or apart from its moves."""
        draft, start, breaks = self._draft, token.end("gap"), _line_breaks(token)
        if draft.moves or draft.algebraic:
            placed = breaks > 1 and token.lastgroup == "word"
        else:
            placed = (breaks > 0 or token.start() == 0) and not (draft.tags and token.lastgroup in ("move", "result"))
        line = tokens.HEADING.match(self.text, start) if placed else None
        if not line or not tokens.WORD.search(line[0]) or tokens.SIGN_OF_GAME.search(line[0]):
            return False
        self.position = max(self.position, line.end())
        if draft.is_game:
            self._note(start, self.position)
        else:
            draft.heading = draft.heading or plain(line[0])
        return True

    def _take_comment(self) -> None:
        text, start = self.text, self.position
        if self._next_brace < start:
            found = text.find("}", start)
            self._next_brace = found if found >= 0 else len(text)
        end = self._next_brace
        tag = tokens.TAG_LINE.search(text, start, end)
        # A brace that lies beyond the next game's tags and a later `{` closes that game's comment, not this one.
        if end == len(text) or (tag and text.find("{", tag.end(), end) >= 0):
            self._fail(_("A comment is opened with a brace and never closed."))
            self._draft.terminator = "*"
            self.position = tag.start() if tag else end
            return
        self.position = end + 1
        if not self._depth:
            self._note(start, end)

    def _note(self, start: int, end: int) -> None:
        self._draft.notes.append((len(self._draft.moves), start, end))

    def _fail(self, message: str) -> None:
        self._draft.error = self._draft.error or message


def _line_breaks(token: re.Match[str]) -> int:
    return len(tokens.LINE_BREAK.findall(token["gap"]))


def _tag(token: re.Match[str]) -> tuple[str, str] | None:
    """A tag's name and value. Brackets without quotes are a tag only around a name that we know."""
    if token.lastgroup == "tag":
        name, value = token["name"], _ESCAPE.sub(r"\1", token["value"])
    elif token.lastgroup == "loose_tag":
        name, value = token["loose_name"], token["loose_value"].strip().lstrip(":= ")
        if value[:1] and value[0] in tokens.QUOTES:
            value = value[1:-1] if value[-1] in tokens.QUOTES else value[1:]
        elif name.lower() not in STANDARD_TAGS or not (token.start() == 0 or _line_breaks(token)):
            return None
    else:
        return None
    return STANDARD_TAGS.get(name.lower(), name[0].upper() + name[1:]), plain(value)


def _repeats_header(tags: dict[str, str], name: str, value: str, after_blank_line: bool) -> bool:
    """Whether a tag opens the next game although this one has had neither moves nor a terminator."""
    if name == "FEN":
        return tags.get("FEN", "") not in ("", value)
    return name == next(iter(tags), "") and ("FEN" in tags or ("Result" in tags and after_blank_line))


def _continues_chain(last: str, text: str) -> bool:
    """`9x18 18x27` is one move, typed jump by jump: no reply can start where the mover's piece stands."""
    return "x" in last and "x" in text and len(last) < 60 and last.rpartition("x")[2] == text.partition("x")[0]
