import json
from datetime import date
from pathlib import Path

import pytest

from game.host.folder import FolderStore
from game.pdn import read_games
from game.profile import BackupError, MemoryStore, Profile, Restored, Settings, Statistics, is_backup
from game.rules import AMERICAN, SPANISH, Side, Termination
from game.tasks import finish
from tests.profile.games import EASY, HARD, ended, play, unfinished

FIXTURES = Path(__file__).parent / "formats"


def test_restoring_merges_and_a_second_time_changes_nothing(tmp_path):
    phone, store = Profile(FolderStore(tmp_path)), MemoryStore()
    desk = Profile(store)
    phone.save_review(play(phone, "win", "draw")[0], {"a": 1})
    phone.keep(read_games("11-15")[0])
    phone.solve_puzzle("a"), phone.finish_lesson("b"), phone.change_settings(sound=False, theme="slate")
    phone.save_match(unfinished())
    play(desk, "loss"), desk.solve_puzzle("c"), desk.change_settings(theme="contrast")
    assert finish(desk.restore(finish(phone.backup()))) == Restored(games=4, puzzles=1, lessons=1)
    assert desk.statistics(AMERICAN, EASY)[:3] == (1, 1, 1)
    assert (desk.solved_puzzles(), desk.lessons_done(), desk.current) == ({"a", "c"}, {"b"}, phone.current)
    assert desk.settings == Settings(sound=False, theme="contrast")
    assert desk.review(phone.library()[-1].id) == {"a": 1}
    before = dict(store.texts)
    assert finish(desk.restore(finish(phone.backup()))) == finish(desk.restore(finish(desk.backup()))) == Restored()
    assert store.texts == before


def test_restoring_brings_back_deleted_games_and_reset_statistics():
    profile = Profile(MemoryStore())
    (game_id,) = play(profile, "win")
    backup, statistics, record = finish(profile.backup()), profile.statistics(AMERICAN, EASY), profile.record(game_id)
    profile.delete(game_id)
    profile.reset_statistics()
    assert finish(profile.restore(backup)).games == 1
    assert (profile.statistics(AMERICAN, EASY), profile.record(game_id)) == (statistics, record)


def test_restoring_never_takes_away_a_game_or_a_result():
    here, there = Profile(MemoryStore()), Profile(MemoryStore())
    (game_id,) = play(here, "win")
    finish(there.restore(finish(here.backup())))
    play(there, "loss")
    there.delete(game_id)
    there.reset_statistics()
    for _ in range(2):
        finish(here.restore(finish(there.backup())))
        assert (here.statistics(AMERICAN, EASY)[:3], len(here.library())) == ((1, 0, 0), 2)


def test_restoring_neither_replaces_a_game_in_progress_nor_reopens_a_finished_one():
    profile, match, other = Profile(MemoryStore()), unfinished(), unfinished(plies=6)
    profile.save_match(match)
    backup = finish(profile.backup())
    profile.save_match(other)
    finish(profile.restore(backup))
    assert profile.current == other
    profile.save_match(ended(other, "win")), profile.save_match(ended(match, "win"))
    finish(profile.restore(backup))
    assert profile.current is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'[Event "crownhead backup"] 11-15', "not a Crownhead backup"),
        (b'{"format":1,"crownhead":"backup","documents":{"settings":{', "damaged or incomplete"),
        (b'{"format":3,"crownhead":"backup"}', "newer version"),
    ],
)
def test_a_file_that_cannot_be_restored_is_refused_with_the_cause(data, cause):
    store = MemoryStore()
    with pytest.raises(BackupError, match=cause):
        finish(Profile(store).restore(data))
    assert store.texts == {}


def test_a_backup_is_told_from_a_game_file_even_after_an_editor_has_saved_it():
    backup = json.dumps(json.loads(finish(Profile(MemoryStore()).backup())), indent=4).replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert is_backup(backup.encode(encoding))
        assert finish(Profile(MemoryStore()).restore(backup.encode(encoding))) == Restored()
    assert not is_backup(b"{A comment first} 1. 11-15")


def opened(version, source):
    store = MemoryStore()
    if source == "store":
        store.texts = json.loads((FIXTURES / f"{version}-store.json").read_text())
    else:
        finish(Profile(store).restore((FIXTURES / f"{version}-backup.json").read_bytes()))
    return Profile(store)


@pytest.mark.parametrize("source", ["store", "backup"])
def test_format_2_opens(source):
    profile = opened(2, source)
    assert (profile.current.game.variant.name, [*map(str, profile.current.game.moves)]) == ("international", ["33-29"])
    [kept] = [profile.record(entry.id) for entry in profile.library() if entry.variant.name == "russian"]
    assert (kept.event, kept.players[0]) == ("C:\\games", "Иванов")
    unfinished = [(entry.variant.name, entry.plies) for entry in profile.library() if entry.resumable]
    assert (unfinished, len(profile.library())) == ([("international", 2), ("spanish", 4)], 8)
    assert (profile.statistics(AMERICAN, EASY)[:3], profile.take_notices()) == ((2, 1, 0), [])


@pytest.mark.parametrize("source", ["store", "backup"])
def test_format_1_opens(source):
    profile = opened(1, source)
    assert profile.settings == Settings(variant="spanish", level="hard", sound=False)
    current = profile.current
    assert (current.game.variant, len(current.game.moves), len(current.undone)) == (SPANISH, 4, 2)
    assert (current.opponent, current.human, current.assisted) == (HARD, Side.SECOND, True)
    assert profile.statistics(AMERICAN, EASY) == Statistics(2, 1, 0, streak=0, best_streak=2, fastest_win=2)
    imported, custom, drawn, won, cleared = profile.library()
    assert profile.record(imported.id).comments == {1: "¡Así!"}
    assert profile.record(custom.id).game.outcome.termination is Termination.ALL_CAPTURED
    assert [profile.record(entry.id).winner for entry in (drawn, won, cleared)] == [None, Side.FIRST, Side.SECOND]
    assert profile.review(won.id) == {"version": 0}
    assert (profile.daily_streak(date(2026, 12, 25)), profile.lessons_done()) == (1, {"american-moving"})
    assert (profile.solved_puzzles(), profile.take_notices()) == ({"a1"}, [])
