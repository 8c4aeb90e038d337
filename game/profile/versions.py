"""The one rule for two versions of a match, from two windows, devices or backups: compare their moves.

The longer continuation wins, versions that diverge are both kept, and a finished match is not offered to continue
unless it has been reopened since. Every version stays stored until a player replaces or deletes it, and the rule only
says which to show, so versions can arrive in any order.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Version(NamedTuple):
    id: str
    moves: tuple[str, ...]
    finished: bool
    time: float  # of its saving; later than that of any version that it was played on from

    def continues(self, other: "Version") -> bool:
        return self.moves[: len(other.moves)] == other.moves

    def ends(self, other: "Version") -> bool:
        return self.finished and not other.finished and self.time >= other.time


def shown(versions: Sequence[Version]) -> list[Version]:
    """Each ending, and each unfinished version that has a move of its own."""
    live = [each for each in versions if not any(other.ends(each) and other.continues(each) for other in versions)]

    def is_outgrown(version: Version) -> bool:
        return any(other != version and not other.finished and other.continues(version) for other in live)

    return [each for each in live if each.finished or not is_outgrown(each)]


def successor(version: Version, versions: Sequence[Version]) -> Version:
    """What has become of a version: itself, the furthest that it has been played on, or else the latest of them."""
    candidates = shown(versions)
    if not candidates or any(each.id == version.id for each in candidates):
        return next((each for each in candidates if each.id == version.id), version)
    return max(candidates, key=lambda each: (each.continues(version), each.time, each.id))


def is_over(version: Version, versions: Sequence[Version]) -> bool:
    return version.finished or any(other.ends(version) for other in versions)
