"""Writing PDN 3.0."""

import re
from collections.abc import Iterable, Iterator

from game.pdn.decoding import plain
from game.pdn.notes import Note, Variation
from game.pdn.record import (
    DERIVED_TAGS,
    DRAWN,
    FIRST_WON,
    NUMBERING_TAG,
    SECOND_WON,
    STANDARD_TAGS,
    TIME_FORFEIT,
    UNKNOWN,
    Record,
)
from game.rules import Position, Termination, short_text, write_fen
from game.rules.notation import Numbering

_WIDTH = 80
_NOTHING = Note()
_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)\d")  # names that Windows keeps for itself


def write_games(records: Iterable[Record]) -> str:
    """Save it as UTF-8."""
    return "\n".join(map(write_game, records))


def write_game(record: Record) -> str:
    """Tags and comments cannot break out of their place: each becomes one line, and a comment's braces brackets."""
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in _tags(record).items()]
    lines += ["", ""]
    for word in _movetext(record):
        if lines[-1] and len(lines[-1]) + 1 + len(word) > _WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines) + "\n"


def file_name(title: str) -> str:
    """A name that any system accepts and that can only mean a plain file in the chosen folder."""
    stem = "-".join(re.findall(r"[^\W_]+", title))[:60].rstrip("-")
    return f"{stem}.pdn" if stem and not _DEVICE.fullmatch(stem) else "crownhead.pdn"


def _tags(record: Record) -> dict[str, str]:
    game, outcome = record.game, record.game.outcome
    if record.result not in (FIRST_WON, SECOND_WON, DRAWN, UNKNOWN):
        raise ValueError(f"a result is 1-0, 0-1, 1/2-1/2 or *, not {record.result!r}")
    tags = {_tag_name(name): value for name, value in record.tags.items()}
    tags = {name: value for name, value in tags.items() if name not in (*DERIVED_TAGS, NUMBERING_TAG)}
    tags["Result"] = record.result
    if outcome and outcome.termination in (Termination.RESIGNATION, Termination.AGREEMENT):
        tags |= {"Result": Record.of(game).result, "Termination": outcome.termination.value}
    if outcome and outcome.termination is Termination.TIME_FORFEIT:
        tags["Result"] = Record.of(game).result
        if tags.get("Termination", "").lower() != TIME_FORFEIT:
            tags["Termination"] = TIME_FORFEIT
    tags["GameType"] = game.variant.game_type
    if game.start != Position.initial(game.variant):
        tags["FEN"] = write_fen(game.start)
    return tags


def _tag_name(name: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_]", "", name)[:70]
    name = name[0].upper() + name[1:] if name[:1].isalpha() else f"Tag{name}"
    return STANDARD_TAGS.get(name.lower(), name)


def _escaped(value: str) -> str:
    """A backslash at the end would take the closing quote for a part of the value."""
    text = plain(value).replace('"', '\\"')
    return f"{text} " if text.endswith("\\") else text


def _movetext(record: Record) -> Iterator[str]:
    yield from _line(record.game.start, 0, Variation(record.game.moves, record.notes), record.numbering)
    yield "*"


def _line(position: Position, played: int, line: Variation, numbering: Numbering) -> Iterator[str]:
    """After so many plies."""
    opening, resumed = line.notes.get(0, _NOTHING), True
    yield from (*opening.marks, *_comment(opening))
    for ply, move in enumerate(line.moves, played + 1):
        note, number = line.notes.get(ply - played, _NOTHING), numbering.number(ply)
        lead = f"{number}. " if numbering.opens_pair(ply) else f"{number}... " if resumed else ""
        marks = sorted(note.marks, key=lambda mark: mark[0] not in "!?")
        strength = marks.pop(0) if marks and marks[0][0] in "!?" else ""
        yield lead + short_text(position, move) + strength
        yield from (*marks, *_comment(note))
        for variation in note.variations:
            words = [*_line(position, ply - 1, variation, numbering)]
            words[0] = f"({words[0]}"
            words[-1] += ")"
            yield from words
        position, resumed = position.after(move), bool(note.variations)


def _comment(note: Note) -> list[str]:
    comment = plain(note.comment)
    if "}" in comment:
        comment = comment.replace("{", "(").replace("}", ")")
    return [f"{{{comment}}}"] if comment else []
