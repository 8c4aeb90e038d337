import random
import zlib
from itertools import islice

import pytest

from game.engine import LEVELS, Engine, loader
from game.engine.data import archive
from game.engine.data.downloads import LARGE, SWINGS
from game.engine.loader import WITH_LARGE_ENDINGS
from game.rules import AMERICAN, POOL, VARIANTS, Game, read_fen
from game.rules.variant import AT_HAND
from game.tasks import finish

DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "one bit": lambda path: path.write_bytes(path.read_bytes()[:-1] + bytes([path.read_bytes()[-1] ^ 1])),
    "another file": lambda path: path.write_bytes(archive.pack([zlib.compress(b"other")])),
}


def play_a_little(engine):
    level = LEVELS["master"]._replace(nodes=300)
    for game in Game.new(AMERICAN), Game(read_fen(AMERICAN, "B:WK32:BK1,K2")):
        assert finish(engine.choose(game, level, random.Random(0))).move in game.position.legal_moves()


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("kind", ["weights", "endings", LARGE, SWINGS, "book"])
def test_damaged_data_gives_one_message_and_play_goes_on(data_folder, kind, damage):
    DAMAGE[damage](data_folder / f"american-{kind}.bin")
    engine = Engine(AMERICAN)
    play_a_little(engine)
    assert "missing or damaged" in engine.take_problem()
    play_a_little(another := Engine(AMERICAN))
    assert engine.take_problem() is another.take_problem() is None


def test_sound_data_gives_no_message(data_folder):
    play_a_little(engine := Engine(AMERICAN))
    assert engine.take_problem() is None


@pytest.mark.parametrize("fate", ["cancelled", "resumed"])
def test_a_load_that_is_overtaken_part_way_leaves_the_same_evaluation(data_folder, fate):
    def tables():
        finish(loader.swing_by_sum(POOL))
        patterns = finish(loader.evaluation(POOL)).patterns
        return [patterns[number] for number in range(len(patterns.sizes))]

    steps, expected = sum(1 for _ in loader.swing_by_sum(POOL)), tables()
    loader._loaded.clear()
    first = loader.swing_by_sum(POOL)
    list(islice(first, steps - 20))
    assert tables() == expected
    if fate == "resumed":
        finish(first)
        assert tables() == expected


def test_low_levels_read_no_data(data_folder):
    for path in data_folder.iterdir():
        path.unlink()
    engine = Engine(AMERICAN)
    for name in "beginner", "easy", "medium":
        finish(engine.choose(Game.new(AMERICAN), LEVELS[name], random.Random(0)))
    assert engine.take_problem() is None


def test_the_data_that_comes_with_the_page_is_under_three_and_a_half_megabytes_and_any_other_variants_under_one():
    sizes = {
        variant: sum(archive.path_of(variant, kind).stat().st_size for kind in ("weights", "endings", "book"))
        for variant in VARIANTS.values()
    }
    large = {variant: archive.path_of(variant, LARGE).stat().st_size for variant in WITH_LARGE_ENDINGS}
    swings = {variant: archive.path_of(variant, SWINGS).stat().st_size for variant in VARIANTS.values()}
    known = [*sizes.values(), *large.values(), *swings.values()]
    assert sum(known) == sum(path.stat().st_size for path in archive.FOLDER.iterdir())
    assert max(large.values()) <= 4_000_000
    assert sum(sizes.pop(variant) for variant in AT_HAND) < 3_500_000
    assert max(size + swings[variant] for variant, size in sizes.items()) < 1_000_000
