import random

import pytest

from game.cli import main
from game.pdn import Record, read_games, write_game
from game.pdn.studies import study_of, with_study
from game.rules import AMERICAN, VARIANTS, Game, Side
from game.rules.tree import Cursor, Study

RICH = (
    "{Before} 1. 11-15!? $14 {one} ({Or} 1. 9-14 {two} 22-17 (1... 22-18?? $4) 2. 11-15) (1. 10-14) "
    "1... 22-18 (!) 2. 15x22 25x18 *"
)


def movetext(record):
    return " ".join(write_game(record).partition("\n\n")[2].split())


def shape(node):
    return node.move, node.marks, node.preface, node.comment, [shape(child) for child in node.children]


def test_marks_comments_and_variations_come_back_as_they_were():
    [record] = read_games(RICH)
    study = study_of(record)
    assert [str(node.move) for node in study.root.children] == ["11-15", "9-14", "10-14"]
    assert study.main_line[1].marks == ("!?", "$14")
    assert movetext(record) == movetext(with_study(record, study)) == RICH


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("11-15 ! 22-18(22-17 is safer, then 8-11!)", "1. 11-15! 22-18 (1... 22-17 {is safer, then} 2. 8-11!)"),
        ("11-15 (22-17 8-11) 22-18", "1. 11-15 22-18 (1... 22-17 2. 8-11)"),
        ("11-15 22-18 (22-17 1-5 {no})", "1. 11-15 22-18 {(22-17 1-5 no )}"),
        ("11-15 22-18 (22-17 (22-19) 8-11 1-0)", "1. 11-15 22-18 (1... 22-17 {(22-19)} 2. 8-11 {1-0})"),
        ("11-15 22-18 (as in 22-17 lines)", "1. 11-15 22-18 {(as in 22-17 lines)}"),
        ("11-15 (22-18)", "1. 11-15 {(22-18)}"),
        ('[GameType "25"] 1. c3d4 (1. e3-f4 b6a5) f6g5', "1. c3-d4 (1. e3-f4 b6-a5) 1... f6-g5"),
    ],
)
def test_what_is_a_legal_line_is_a_variation_and_the_rest_stays_text(typed, clean):
    [record] = read_games(typed)
    assert movetext(record) == f"{clean} *"
    assert write_game(*read_games(write_game(record))) == write_game(record)


def test_a_program_that_changes_the_comments_or_the_game_gets_what_it_asked_for():
    [record] = read_games("11-15! {a} (9-14) 22-18")
    assert record.comments == {1: "a (9-14)"}
    assert movetext(record._replace(game=Game.new(AMERICAN).play("10-14"))) == "1. 10-14 {a (9-14)} *"
    record.comments[1] = "b"
    assert movetext(record) == "1. 11-15 {b} 22-18 *"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_any_tree_survives_writing_and_reading(variant):
    rng = random.Random(5)
    for _ in range(8):
        study = Study(Game.new(variant))
        cursor, nodes = Cursor(study), [study.root]
        for _ in range(60):
            cursor.enter(cursor.node if rng.random() < 0.8 else rng.choice(nodes))
            cursor.play(rng.choice(cursor.node.position.legal_moves()))
            cursor.keep_tried()
            nodes.append(node := cursor.node)
            node.marks = rng.choice([(), (), ("?!",), ("!", "$18")])
            node.comment = rng.choice(["", "", "9-14 (or not) *", "1-0 ñ"])
            if rng.random() < 0.1:
                node.promote()
        [record] = read_games(write_game(with_study(Record(Game.new(variant)), study)))
        assert shape(study_of(record).root) == shape(study.root)


def test_a_promoted_variation_keeps_its_preface_and_the_game_its_result():
    [record] = read_games(f'[Result "1-0"] [Termination "resignation"] {RICH}')
    study = study_of(record)
    study.root.children[1].promote()
    study.root.children[2].remove()
    [again] = read_games(write_game(with_study(record, study)))
    assert movetext(again).startswith(
        "{Before Or} 1. 9-14 {two} (1. 11-15!? $14 {one} 22-18 (!) 2. 15x22 25x18) 1... 22-17"
    )
    assert (again.game.outcome.winner, "10-14" in movetext(again)) == (Side.FIRST, False)


def test_a_second_rewrite_changes_nothing(tmp_path, capsysbinary):
    path = tmp_path / "game.pdn"
    path.write_bytes(f"[Event “Año”]\r\n{RICH}\r\n\r\n9-14 22-17".encode("cp1252"))
    assert main(["pdn", "--rewrite", str(path)]) == 0
    path.write_bytes(first := capsysbinary.readouterr().out)
    assert main(["pdn", "--rewrite", str(path)]) == 0
    assert capsysbinary.readouterr().out == first
    assert [movetext(record) for record in read_games(first)] == [RICH, "1. 9-14 22-17 *"]
