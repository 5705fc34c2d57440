"""Which code can run in a page, where Python has NumPy and this package, and nothing else."""

import ast
import symtable
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

KNOWN_AS = {"sklearn": "scikit-learn"}  # a library whose module has another name
IN_A_PAGE = {*sys.stdlib_module_names, "numpy", "adaboost_teach"}
NEEDS = {  # by the name of a function or method
    "load_table": "pandas",
    "upload": "pandas",
    "SklearnLearner": "scikit-learn",
    "slider": "matplotlib",
    "picture": "matplotlib",
    # These read or write files, and a page has none.
    **dict.fromkeys(["slides", "handout", "save"], "Jupyter"),
    **dict.fromkeys(["loadtxt", "genfromtxt", "read_text"], "Jupyter"),
}
BUILT_IN = {"get_ipython": {"Jupyter"}, "open": {"Jupyter"}, "display": {"IPython"}}
HIDDEN = "a hidden cell"
CHANGES_IN_PLACE = {"append", "extend", "insert", "update", "add", "pop", "sort", "fit"}


@dataclass(frozen=True)
class Code:
    needs: frozenset[str]  # the libraries that a page lacks
    usable: str  # its statements that need none, for later cells to build on
    has_blank: bool  # a `...` for the student to fill


class Reader:
    """Give it a notebook's cells in order. A name needs whatever its value was made from."""

    def __init__(self) -> None:
        self.needs: dict[str, set[str]] = dict(BUILT_IN)
        self.imported: set[str] = set()

    def read(self, source: str, is_hidden: bool = False) -> Code:
        """Find what a cell needs. Of a hidden cell, a page may have only the imports."""
        statements = _statements(source)
        needs = [self._read(statement, is_hidden) for statement in statements]
        usable = [each for each, lacks in zip(statements, needs, strict=True) if not lacks]
        nodes = (node for statement in statements for node in ast.walk(statement))
        blank = any(isinstance(node, ast.Constant) and node.value is ... for node in nodes)
        return Code(frozenset().union(*needs), "\n".join(map(ast.unparse, usable)), blank)

    def _read(self, statement: ast.stmt, is_hidden: bool) -> set[str]:
        """Return what one statement needs, and pass that on to the names that it sets."""
        top = symtable.symtable(ast.unparse(statement), "cell", "exec")
        made = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_local()}
        needs = set(_libraries(statement))
        used = (set(_used(top)) - _set_first(statement)) | _added_to(statement)
        needs = needs.union(*(self.needs.get(name, ()) for name in used))
        self.imported -= made
        if isinstance(statement, ast.Import | ast.ImportFrom):
            self.imported |= made
        elif is_hidden:
            needs.add(HIDDEN)
        self.needs |= dict.fromkeys(made, needs)
        # xs.sort() changes xs, but np.sort(xs) leaves NumPy as it was.
        for name in set(_changed(statement)) - self.imported:
            self.needs[name] = self.needs.get(name, set()) | needs
        return needs


def _statements(source: str) -> list[ast.stmt]:
    """A cell's statements, with each % magic as a call to get_ipython."""
    try:
        return ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError:  # a lesson may show one on purpose
        return []


def imports_of(source: str) -> str:
    imports = (s for s in _statements(source) if isinstance(s, ast.Import | ast.ImportFrom))
    return "\n".join(map(ast.unparse, imports))


def _libraries(statement: ast.stmt) -> Iterator[str]:
    """The libraries that a statement itself imports or calls on, and that a page lacks."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute) and node.attr in NEEDS:
            yield NEEDS[node.attr]
        elif isinstance(node, ast.Import | ast.ImportFrom):
            modules = [getattr(node, "module", None) or name.name for name in node.names]
            for top in {module.split(".")[0] for module in modules} - IN_A_PAGE:
                yield KNOWN_AS.get(top, top)


def _used(scope: symtable.SymbolTable) -> Iterator[str]:
    """The global names that are read in this scope, or in one inside it."""
    for symbol in scope.get_symbols():
        if symbol.is_global() and symbol.is_referenced():
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _used(inner)


def _set_first(statement: ast.stmt) -> set[str]:
    """The names that are set before they are read, such as a loop's own."""
    nodes = ast.walk(ast.parse(ast.unparse(statement)))  # written out again, an act to a line
    names = [node for node in nodes if isinstance(node, ast.Name)]
    names.sort(key=lambda name: (name.lineno, isinstance(name.ctx, ast.Store)))
    first_use = {name.id: name.ctx for name in reversed(names)}
    return {name for name, use in first_use.items() if isinstance(use, ast.Store)}


def _added_to(statement: ast.stmt) -> set[str]:
    """The names on the left of += and the like, which are read as well as set."""
    targets = (node.target for node in ast.walk(statement) if isinstance(node, ast.AugAssign))
    return {target.id for target in targets if isinstance(target, ast.Name)}


def _changed(statement: ast.stmt) -> Iterator[str]:
    """The names whose values are changed in place, as by xs.append(1) or xs[0] = 1."""
    if isinstance(statement, ast.FunctionDef):
        return
    for node in ast.walk(statement):
        match node:
            case ast.Attribute(ast.Name(name), method) if method in CHANGES_IN_PLACE:
                yield name
            case ast.Subscript(ast.Name(name), _, ast.Store()):
                yield name
