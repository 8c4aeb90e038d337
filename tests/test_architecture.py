"""The shape of the code, where import-linter does not hold it."""

import ast
import inspect
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

import game
from game.ui import routes
from game.ui.shell.destinations import Destination

GAME = Path(game.__file__).parent


def check_for_circles(imports):
    """Among modules, and among the packages at each depth. Late imports and those for types count too."""
    for depth in range(2, 2 + max(name.count(".") for name in imports)):
        graph = {}
        for module, imported in imports.items():
            source, *targets = (".".join(name.split(".")[:depth]) for name in (module, *imported))
            graph.setdefault(source, set()).update(set(targets) - {source})
        TopologicalSorter(graph).prepare()


def test_no_imports_go_round_in_a_circle():
    graph = grimp.build_graph("game", cache_dir=None)
    assert len(graph.modules) > 100
    check_for_circles({module: graph.find_modules_directly_imported_by(module) for module in graph.modules})


@pytest.mark.parametrize(
    "imports", [{"g.a.x": {"g.a.y"}, "g.a.y": {"g.a.x"}}, {"g.a.x": {"g.b.x"}, "g.b.y": {"g.a.y"}}]
)
def test_a_circle_of_modules_or_of_packages_would_be_found(imports):
    with pytest.raises(CycleError):
        check_for_circles(imports)


def test_the_screens_have_few_loose_modules():
    assert len(list((GAME / "ui").glob("*.py"))) <= 4


def test_no_function_has_more_than_ten_parameters():
    nodes = [node for path in GAME.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    counts = [(sum(isinstance(each, ast.arg) for each in ast.walk(node.args)), node.name) for node in functions]
    assert max(counts)[0] <= 10, max(counts)


@pytest.mark.parametrize("destination", Destination.__subclasses__(), ids=lambda each: each.__name__)
def test_each_destination_has_a_scene_that_takes_its_fields(destination):
    fields = destination.__annotations__
    assert list(inspect.signature(routes.scene_type(destination)).parameters) == ["stage", *fields]
