"""A record as a study to walk through and change, and a study as a record again."""

from collections.abc import Mapping

from game.pdn.notes import Comments, Note, Variation
from game.pdn.record import Record
from game.rules.tree import Node, Study


def study_of(record: Record) -> Study:
    study = Study(record.game)
    _annotate(study.main_line, record.notes)
    return study


def _annotate(nodes: list[Node], notes: Mapping[int, Note]) -> None:
    for ply, note in notes.items():
        if not 0 <= ply < len(nodes):
            continue
        nodes[ply].marks, nodes[ply].comment = note.marks, note.comment
        for moves, inner in note.variations:
            line = nodes[ply - 1].add(moves).onward()
            opening = inner.get(0, Note())
            line[0].preface = " ".join(filter(None, [*opening.marks, opening.comment]))
            _annotate([nodes[ply - 1], *line], {at: each for at, each in inner.items() if at})


def with_study(record: Record, study: Study) -> Record:
    """The tags and the result stay, unless the main line has come to an ending of its own."""
    game, tags, ending = study.main_line[-1].ended_game, dict(record.tags), record.game.outcome
    result = record.result
    if game.outcome and game != record.game:
        result = Record.of(game).result
        tags.pop("Termination", None)
    elif ending and record.game != record.game.until(len(record.game.moves)) and game != record.game:
        tags.setdefault("Termination", ending.termination.value)
    notes = _notes(study.main_line)
    notes[0] = notes.get(0, Note())._replace(marks=study.root.marks)
    texts = {ply: note.comment for ply, note in notes.items() if note.comment}
    return Record(game, tags, Comments(texts, notes, game.moves), result)


def _notes(line: list[Node]) -> dict[int, Note]:
    """Of the nodes after the first. A variation's rivals are written beside it, not within it."""
    notes = {}
    for ply, node in enumerate(line):
        is_fork = not ply and line[1:] and line[1] is not node.children[0]
        comment = " ".join(
            filter(None, ["" if is_fork else node.comment, *(each.preface for each in line[ply + 1 : ply + 2])])
        )
        rivals = line[ply - 1].children[1:] if ply and node is line[ply - 1].children[0] else []
        lines = ([line[ply - 1], *rival.onward()] for rival in rivals)
        variations = tuple(
            Variation(tuple(each.move for each in other[1:] if each.move), _notes(other)) for other in lines
        )
        if any(note := Note(node.marks if ply else (), comment, variations)):
            notes[ply] = note
    return notes
