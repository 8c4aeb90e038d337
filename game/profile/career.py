"""Ratings, crowns and counts. Like the statistics they follow from the stored games, in whatever order those came."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from game.engine.opponents import BY_LEVEL, LADDER, Opponent
from game.play.seats import Computer
from game.profile.documents import DamagedError, Document, field, time_field
from game.profile.entries import UNFINISHED, LibraryEntry
from game.profile.feats import BEHIND
from game.profile.match import read_opponent, read_variant
from game.profile.rating import Rating
from game.rules import Side, Variant
from game.tasks import Task

FORFEIT = "forfeit-"

_OPPONENT_DEVIATION = 30
_FLOOR = 100
_AT_ONCE = 50  # games between yields


class Result(NamedTuple):
    """One that counts for the rating."""

    time: float
    match: str
    variant: Variant
    level: str
    score: float


class Step(NamedTuple):
    match: str
    rating: Rating


def forfeit_document(entry: LibraryEntry) -> Document:
    """What is left of a game that was given up and then deleted."""
    return {"time": entry.time, "variant": entry.variant.name, "level": _opponent(entry).level.name}


def read_forfeit(match: str, document: Document) -> Result:
    if read_opponent(document).is_person:
        raise DamagedError("a forfeit has no level")
    return Result(time_field(document, "time"), match, read_variant(document), field(document, "level", str), 0)


def is_given_up(entry: LibraryEntry, feats: str | None) -> bool:
    """Whether it would be, were it left unfinished."""
    return entry.resumable and feats == BEHIND and not entry.assisted


def _opponent(entry: LibraryEntry) -> Opponent:
    assert isinstance(entry.opponent, Computer)
    return entry.opponent.character


class Career:
    def __init__(self) -> None:
        self.facts = Counter[str]()  # what the achievements count
        self._steps: dict[Variant, list[Step]] = {}
        self._results: dict[Variant, list[LibraryEntry]] = {}
        self._wins: dict[tuple[Variant, str], dict[Side | None, str]] = {}  # the first by each side; None with help

    def history(self, variant: Variant) -> list[Step]:
        return self._steps.get(variant, [])

    def rating(self, variant: Variant) -> Rating:
        return steps[-1].rating if (steps := self.history(variant)) else Rating()

    def change(self, variant: Variant, match: str) -> tuple[Rating, Rating] | None:
        """The rating before and after a match, if that counted."""
        steps = [Step("", Rating()), *self.history(variant)]
        found = next((number for number in range(len(steps) - 1, 0, -1) if steps[number].match == match), 0)
        return (steps[found - 1].rating, steps[found].rating) if found else None

    def results(self, variant: Variant) -> list[LibraryEntry]:
        """The first ending of each match since the last reset, oldest first."""
        return self._results.get(variant, [])

    def crowns(self, variant: Variant, opponent: Opponent, *, without: str = "") -> int:
        """One for a win, two for a win with no help, three for such a win from each side. A match can be left out."""
        wins = {side for side, match in self._wins.get((variant, opponent.name), {}).items() if match != without}
        return bool(wins) + len(wins - {None})

    def add_up(
        self, entries: Iterable[LibraryEntry], feats: Mapping[str, str], forfeits: Iterable[Result], cleared: Set[str]
    ) -> Task[None]:
        """`feats` has those of the games that were stored without them."""
        played = sorted((entry for entry in entries if not entry.imported), key=lambda entry: (entry.time, entry.id))
        first: dict[str, LibraryEntry] = {}
        for number, entry in enumerate(played):
            if entry.result != UNFINISHED:
                self._count(entry, entry.feats or feats.get(entry.id, ""), first.setdefault(entry.match, entry))
            if not number % _AT_ONCE:
                yield
        results = [self._result(entry) for entry in first.values() if entry.rated and not entry.assisted]
        latest = {entry.match: entry for entry in played}
        # A game left when a piece or more behind is lost from when another is played, until it is taken up again.
        results += [
            self._result(entry)._replace(score=0)
            for entry in latest.values()
            if entry.match not in first and entry is not played[-1]
            if is_given_up(entry, entry.feats or feats.get(entry.id))
        ]
        results += [result for result in forfeits if result.match not in latest]
        yield from self._rate(
            sorted((each for each in results if each.match not in cleared), key=lambda each: each[:2])
        )
        for entry in first.values():
            if entry.rated and entry.match not in cleared:
                self._results.setdefault(entry.variant, []).append(entry)
        yield
        self._sum_up([*first.values()])

    def _count(self, entry: LibraryEntry, feats: str, first_ending: LibraryEntry) -> None:
        self.facts.update(feats.split())
        if entry.rated and entry.winner is entry.near:
            side = None if entry.assisted or entry is not first_ending else entry.near
            self._wins.setdefault((entry.variant, _opponent(entry).name), {}).setdefault(side, entry.match)

    @staticmethod
    def _result(entry: LibraryEntry) -> Result:
        score = 0.5 if entry.winner is None else float(entry.winner is entry.near)
        return Result(entry.time, entry.match, entry.variant, _opponent(entry).level.name, score)

    def _rate(self, results: list[Result]) -> Task[None]:
        """Each game is a rating period of its own."""
        for number, result in enumerate(results):
            theirs = Rating(BY_LEVEL[result.level].rating(result.variant), _OPPONENT_DEVIATION)
            rating = self.rating(result.variant).after([(theirs, result.score)])
            rating = rating._replace(value=max(_FLOOR, rating.value))
            self._steps.setdefault(result.variant, []).append(Step(result.match, rating))
            self.facts["settled"] |= not rating.provisional
            if not number % _AT_ONCE:
                yield

    def _sum_up(self, finished: list[LibraryEntry]) -> None:
        facts, rated, streak = self.facts, [entry for entry in finished if entry.rated], 0
        facts["games"], facts["variants"] = len(finished), len({entry.variant for entry in finished})
        facts["friendly"] = sum(entry.opponent.is_person for entry in finished)
        facts["opponents"] = len({_opponent(entry).name for entry in rated})
        for entry in rated:
            won = entry.winner is entry.near
            facts["wins"] += won
            streak = streak + (not entry.assisted) if won else 0
            facts["streak"] = max(facts["streak"], streak)
            if entry.winner is not entry.near.other and not entry.assisted and _opponent(entry) is LADDER[-1]:
                facts["held"] = 1
        for variant, name in self._wins:
            rung, opponent = next((rung, each) for rung, each in enumerate(LADDER, 1) if each.name == name)
            crowns = self.crowns(variant, opponent)
            facts["crowns"], facts["rung"] = max(facts["crowns"], crowns), max(facts["rung"], rung * (crowns > 1))
