import subprocess
import sys
from datetime import date

import pytest

from game.pdn import read_games
from game.play.match import Match
from game.profile import MemoryStore, Profile, Settings, Statistics
from game.rules import AMERICAN, SPANISH, Game, Side, read_fen
from game.tasks import finish
from tests.profile.games import EASY, HARD, ended, play, random_game, unfinished

RECORD = read_games('[Event "Copa"][White "Núñez"][Black "Gil"][Date "1997.03.??"] 10-14 {¡Así!} 22-18 1-0', SPANISH)[0]


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def profile(store):
    return Profile(store)


def test_a_new_profile_writes_nothing_and_says_nothing(profile, store):
    assert (profile.settings, profile.current, profile.library()) == (Settings(), None, [])
    assert (store.texts, profile.take_notices()) == ({}, [])


def test_settings_are_remembered(profile, store):
    profile.change_settings(variant="spanish", sound=False)
    profile.change_settings(level="master")
    assert Profile(store).settings == profile.settings == Settings(variant="spanish", sound=False, level="master")


@pytest.mark.parametrize("change", [{"level": "god"}, {"sound": 1}, {"volume": 3}, {"language": None}])
def test_a_setting_that_does_not_exist_is_refused(profile, change):
    with pytest.raises(ValueError, match=next(iter(change))):
        profile.change_settings(**change)


def test_an_unfinished_game_resumes_with_its_redo_list(profile, store):
    game = random_game(2, 30, SPANISH)
    match = Match.begin(game.until(20), HARD, Side.SECOND)._replace(assisted=True, undone=game.moves[20:])
    profile.save_match(match)
    assert Profile(store).current == match


@pytest.mark.parametrize("how", ["win", "loss", "draw", "played out"])
@pytest.mark.parametrize("variant", [AMERICAN, SPANISH])
def test_a_finished_game_moves_to_the_library_as_it_ended(profile, store, how, variant):
    match = unfinished(variant=variant, human=Side.SECOND)
    profile.save_match(match)
    match = match._replace(game=random_game(1, variant=variant)) if how == "played out" else ended(match, how)
    game_id = profile.save_match(match)
    again = Profile(store)
    (entry,) = again.library()
    assert profile.current is again.current is None
    assert (entry.id, entry.variant, entry.opponent, entry.human) == (game_id, variant, EASY, Side.SECOND)
    assert (entry.winner, entry.date) == (match.game.outcome.winner, date.today().isoformat())
    assert again.record(game_id).game == match.game
    assert again.record(game_id).players == ("Crownhead (Easy)", "Player")


def test_statistics_count_results_and_streaks_by_variant_and_level(profile, store):
    play(profile, "win", "win", "win", "draw", "win", "loss", "win", "win", plies=9)
    play(profile, "loss", level="hard")
    play(profile, "loss", variant=SPANISH)
    assert Profile(store).statistics(AMERICAN, EASY) == Statistics(6, 1, 1, streak=2, best_streak=3, fastest_win=5)
    assert profile.statistics(SPANISH, EASY) == profile.statistics(AMERICAN, HARD) == Statistics(losses=1)


def test_the_fastest_win_counts_the_players_own_moves(profile):
    play(profile, "win", plies=9, human=Side.SECOND)
    assert profile.statistics(AMERICAN, EASY).fastest_win == 4


def test_an_assisted_win_counts_but_sets_no_record(profile):
    play(profile, "win", plies=9)
    profile.save_match(ended(unfinished(plies=3), "win")._replace(assisted=True))
    assert profile.statistics(AMERICAN, EASY) == Statistics(2, 0, 0, streak=1, best_streak=1, fastest_win=5)


def test_games_from_a_set_position_or_between_friends_are_kept_but_not_counted(profile):
    start = read_fen(AMERICAN, "B:W18:B14")
    game_id = profile.save_match(Match.begin(Game(start, ["14x23"]), EASY, Side.FIRST))
    play(profile, "win", level=None)
    assert (len(profile.library()), profile.statistics(AMERICAN, EASY)) == (2, Statistics())
    assert profile.record(game_id).game.start == start


def test_a_result_counts_once_after_undo_and_reload(profile, store):
    match = unfinished()
    first = profile.save_match(ended(match, "loss"))
    profile.save_match(match._replace(assisted=True))
    reloaded = Profile(store)
    assert reloaded.save_match(ended(reloaded.current, "loss")) == first
    assert profile.save_match(ended(match, "win")) != first
    assert len(Profile(store).library()) == 2
    assert Profile(store).statistics(AMERICAN, EASY) == Statistics(losses=1)


def test_a_game_that_was_displaced_counts_in_nothing_until_it_is_taken_up_and_finished(profile, store):
    first, second = unfinished(level="hard", human=Side.SECOND), unfinished(plies=6)
    game_id = profile.save_match(first)
    profile.save_match(second)
    assert (profile.current, profile.entry(game_id).resumable, profile.record(game_id).result) == (second, True, "*")
    assert profile.statistics(AMERICAN, HARD) == Statistics()
    profile.reset_statistics()
    backup = finish(profile.backup())
    assert profile.take_up(game_id) == first and Profile(store).entry(game_id)
    profile.save_match(first)
    assert [entry.match for entry in profile.library()] == [second.id]
    assert profile.take_up(profile.save_match(ended(first, "win"))) is None
    assert finish(profile.restore(backup)).games == 0
    assert profile.statistics(AMERICAN, HARD).best_streak == 1


def test_deleting_a_game_keeps_its_result_and_drops_its_review(profile, store):
    won, lost = play(profile, "win", "loss")
    profile.save_review(won, {"plies": [1]})
    assert Profile(store).review(won) == {"plies": [1]}
    before = profile.statistics(AMERICAN, EASY)
    profile.delete(won)
    for seen in (profile, Profile(store)):
        assert [entry.id for entry in seen.library()] == [lost]
        assert (seen.statistics(AMERICAN, EASY), seen.record(won), seen.review(won)) == (before, None, None)
    assert sum('"moves"' in text for text in store.texts.values()) == 2


def test_resetting_the_statistics_keeps_the_games(profile, store):
    play(profile, "win", "loss")
    profile.reset_statistics()
    play(profile, "draw")
    assert (Profile(store).statistics(AMERICAN, EASY), len(profile.library())) == (Statistics(draws=1), 3)


def test_an_imported_game_is_kept_once_and_leaves_no_trace_when_deleted(profile, store):
    game_id = profile.keep(RECORD)
    assert profile.keep(profile.record(game_id)) == game_id
    (entry,) = Profile(store).library()
    assert (entry.players, entry.event, entry.date, entry.winner) == (("Núñez", "Gil"), "Copa", "1997-03", Side.FIRST)
    assert Profile(store).record(game_id) == RECORD
    profile.delete(game_id)
    assert (profile.library(), store.texts) == ([], {})


def test_the_library_lists_newest_first_and_exports_oldest_first(profile):
    ids = [*play(profile, "win", "draw"), profile.keep(RECORD)]
    assert [entry.id for entry in profile.library()] == ids[::-1]
    assert read_games(finish(profile.export())) == [profile.record(game_id) for game_id in ids]
    assert read_games(finish(profile.export(ids[2:]))) == [RECORD]


def test_the_daily_streak_lives_until_a_whole_day_is_missed(profile, store):
    for day in (date(2027, 12, 28), date(2027, 12, 30), date(2027, 12, 31), date(2028, 1, 1)):
        profile.solve_puzzle(f"p{day.day}", daily=day)
    profile.finish_lesson("american-moving")
    again = Profile(store)
    assert [again.daily_streak(date(2028, 1, day)) for day in (1, 2, 3)] == [3, 3, 0]
    assert (again.solved_puzzles(), again.lessons_done()) == ({"p28", "p30", "p31", "p1"}, {"american-moving"})


def test_start_up_reads_the_same_two_keys_however_many_games_there_are(profile, store, monkeypatch):
    play(profile, *["win"] * 20)
    reads = []
    monkeypatch.setattr(store, "read", reads.append)
    monkeypatch.setattr(store, "keys", None)
    Profile(store)
    assert reads == ["settings", "current"]


def test_importing_the_profile_does_not_load_the_file_reader():
    code = "import sys, game.profile; sys.exit('game.pdn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_two_windows_lose_nothing_of_each_others(store):
    one, two = Profile(store), Profile(store)
    one.library(), two.library()
    one.change_settings(sound=False)
    two.change_settings(theme="slate")
    one.solve_puzzle("a"), two.solve_puzzle("b")
    won, _ = play(one, "win") + play(two, "loss")
    two.refresh()
    two.library()
    one.delete(won)
    for window in (one, two):
        window.refresh()
        assert window.settings == Settings(sound=False, theme="slate")
        assert (window.solved_puzzles(), len(window.library())) == ({"a", "b"}, 1)
        assert window.statistics(AMERICAN, EASY)[:3] == (1, 0, 1)


def test_a_game_finished_in_two_windows_counts_once(profile, store):
    profile.save_match(unfinished())
    other = Profile(store)
    match = other.current
    profile.save_match(ended(profile.current, "loss"))
    other.save_match(ended(match, "loss"))
    assert Profile(store).statistics(AMERICAN, EASY) == Statistics(losses=1)


def test_finishing_a_game_leaves_the_other_windows_game_to_continue(profile, store):
    mine, theirs = unfinished(), unfinished(plies=6)
    profile.save_match(mine)
    Profile(store).save_match(theirs)
    profile.save_match(ended(mine, "win"))
    assert Profile(store).current == theirs
