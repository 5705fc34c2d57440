"""The package's shape: imports run one way, and the models need NumPy alone."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from tests.helpers.project import ROOT, SOURCES, run_with_numpy_alone

# Each row may import only from the rows below it. A name that is missing here fails the test.
ROWS = [
    {"__init__"},
    {"course", "refresh", "languages", "showing"},
    {"lecturer"},
    {"widgets"},
    {"interactive"},
    {"paint", "practice"},
    {"scenes"},
    {"story", "tables", "datasets"},
    {"core"},
    {"inputs", "jupyter"},
    {"words", "numerics"},
]
DEPTH = {folder: depth for depth, row in enumerate(ROWS) for folder in row}


def imports(module):
    """Yield the package's modules that it imports, in a function or under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(SOURCES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = resolve_name(
                "." * node.level + (node.module or ""), module.rpartition(".")[0]
            )
            for name in node.names:
                inner = f"{base}.{name.name}"
                choices = inner, f"{inner}.__init__", base, f"{base}.__init__"
                yield next(choice for choice in choices if choice in SOURCES)


def test_imports_run_one_way():
    graph = {module: set(imports(module)) for module in SOURCES}
    TopologicalSorter(graph).prepare()  # a cycle raises CycleError
    for module, used in graph.items():
        folder = module.split(".")[1]
        for other in {name.split(".")[1] for name in used} - {folder}:
            assert DEPTH[other] > DEPTH[folder], f"{module} imports {other}"


def imported_names(path):
    """Yield the dotted name of all that a file imports. A relative one keeps its dots."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_tests_share_code_only_through_the_helpers():
    for path in (ROOT / "tests").rglob("*.py"):
        for name in imported_names(path):
            is_ours = re.match(r"\.|tests\b|test_|conftest\b", name)
            assert not is_ours or name.startswith("tests.helpers."), f"{path} imports {name}"


def test_the_tests_folders_mirror_the_packages():
    tested = {path.parent.name for path in ROOT.glob("tests/*/test_*.py")}
    assert tested - {"tools"} <= DEPTH.keys()


MODELS = {
    "scenes": """
from adaboost_teach.paint.page import page, saved_state
from adaboost_teach.scenes.replay import Replay
d, pool = ab.datasets, ab.Pool({"a": "P", "b": "Q", "c": "R"}, "PQR")
for data in d.textbook_1d(), d.moons(), d.job_applicants(), pool:
    run = Replay(ab.boost(data)), {"round": 1, "step": "vote", "show": "errors"}
    assert "Round 3 of" in str(saved_state(*run)) and b'data-packed="H4sI' in page(*run)
""",
    "playground": """
from adaboost_teach.scenes.sandbox import Sandbox
box = Sandbox("empty", 50, ab.ExactStumps())
box.click(None, (0.2, 0.2), +1)
box.click(None, (0.8, 0.21), -1)
assert box.trace.round(1).stump.feature == 0
box.drag(box.now.ids[1], (0.5, 0.5), same_drag=False)
box.drag(box.now.ids[1], (0.2, 0.9), same_drag=True)
assert "x₂ ≤" in box.scene(1)["stump"].formula
box.undo()
assert "x₁ ≤" in box.scene(1)["stump"].formula
box.undo()
assert box.trace is None and "both classes" in box.scene(0)["errors"].sentence
""",
    "drill": """
from adaboost_teach.interactive.drill import Drill, Form
drill = Drill(5, None, {})
drill.form = Form(error=f"{drill.problem.trace.round(1).error:.4f}", alpha="9")
drill.check()
error, alpha = drill.published["sheet"]["marks"].values()
assert "ab-right" in error and "ab-wrong" in alpha
drill.next_round()
drill.show_working()
assert "Round 2" in drill.published["working"] and ">D₂</th>" in drill.published["question"]
drill.new_problem()
assert "ab.drill(&quot;5/2&quot;)" in drill.published["question"]
""",
    "practice": """
assert ab.check_code(ab.vote_weight, "vote_weight").ok and "<img" in ab.problem(1)._repr_html_()
""",
}


@pytest.mark.parametrize("model", MODELS)
def test_the_models_need_numpy_alone(model):
    result = run_with_numpy_alone(MODELS[model])
    assert result.returncode == 0, result.stderr


def test_the_other_libraries_really_are_out_of_reach():
    plot = "ab.plot(ab.boost(ab.datasets.textbook_1d()))"
    assert "ModuleNotFoundError: matplotlib" in run_with_numpy_alone(plot).stderr
