"""Read an answer as people write it: 0,21 or ½ ln 4 or 3/14 ≈ 0.2143. Nothing is run."""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ...inputs.typed_numbers import FRACTION, flat, plain, read_typed
from ...words.language import _

LONGEST_ANSWER = 200  # characters in one answer
UNSIGNED_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
SCIENTIFIC = re.compile(r"^([+-]?[\d.·]+) ?[×·⋅x*] ?10\^(\()?([+-]?\d+)(?(2)\))$")
# Li Hang's book writes log for the natural logarithm.
FUNCTIONS = {"ln": math.log, "log": math.log, "exp": math.exp, "sqrt": math.sqrt}
FUNCTION_NAME = f"(?:{'|'.join(FUNCTIONS)})"
AS_IN_PYTHON = str.maketrans(
    {**dict.fromkeys("×·⋅x", "*"), "÷": "/", "[": "(", "]": ")", "√": "sqrt"}
)
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


class TypedNumber(NamedTuple):
    value: float
    places: float  # decimal places; infinite for a fraction, which claims to be exact


def check_length(text: str) -> None:
    if len(text) > LONGEST_ANSWER:
        raise ValueError(_("An answer has at most {n} characters.", n=LONGEST_ANSWER))


@lru_cache(10_000)  # a class writes the same few numbers again and again
def read_value(text: str) -> TypedNumber:
    """Read a number or a formula, and how finely it is written."""
    check_length(text)
    typed = _tidied(text)
    if re.fullmatch("[+-]?inf(inity)?", typed):
        return TypedNumber(float(typed), math.inf)
    with suppress(ValueError):
        value, places = read_typed(typed)
        return TypedNumber(float(value), _places(typed) if "/" in typed else places)
    if re.search(rf"(ln|log|exp)[ √-]*({UNSIGNED_DECIMAL}|{FRACTION}) ?[/^]", typed):
        raise ValueError(_("Add brackets: ln 7/3 may be ln(7/3) or (ln 7)/3."))
    with suppress(ValueError, SyntaxError, ArithmeticError):
        formula = ast.parse(_spelled_out(typed), mode="eval")
        result = _value(formula.body)
        if math.isfinite(result):
            return TypedNumber(result, _places(typed))
    raise ValueError(
        _(
            "Cannot read {text!r}. Write a decimal, a fraction such as 3/14, "
            "or a formula such as 0.5 ln(7/3).",
            text=text.strip()[:30],
        )
    )


def _tidied(text: str) -> str:
    """Return only the answer itself, in one spelling."""
    typed = re.split("[=≈]", plain(text))[-1]  # a chain of equals ends in the answer
    typed = re.sub(r"^ ?[~约]? ?|(?<=[\d)%])[.。,;]+$", "", typed)  # ~0.21. is 0.21
    typed = re.sub(r"(?<=\d)[,。](?=\d)", ".", typed)  # 0,21 is 0.21
    typed = _with_carets(typed)
    typed = SCIENTIFIC.sub(r"\1e\3", typed)  # 2.143×10⁻¹ is a decimal, with four places
    typed = re.sub(r"(?<=^\d)·(?=\d+(e-?\d+)?$)", ".", typed)  # and so is 0·21
    if both := re.fullmatch(r"([^()]+)\(([^()]+)\)", typed):  # as in 3/14 (0.2143)
        with suppress(ValueError):
            if math.isclose(read_typed(both[1])[0], read_typed(both[2])[0], abs_tol=0.005):
                return both[1]
    return re.sub(rf"^(-?)(\d+) (\d+/\d+|{FRACTION})$", r"\1(\2+\3)", typed)  # 8 1/2


def _with_carets(typed: str) -> str:
    """Turn 10⁻¹ into 10^(-1). The top of ³⁄₁₄ is no power."""
    power = r"([⁺⁻]?[⁰¹²³⁴-⁹]+)"
    return re.sub(f"{FRACTION}|{power}", lambda m: f"^({flat(m[1])})" if m[1] else m[0], typed)


def _spelled_out(typed: str) -> str:
    """Return the formula in Python, with the brackets and times signs that people leave out."""
    # 8½ and ½ are one number each. In (…)½ it may be a power or a factor, so it is left.
    mixed = rf"(?<![\d.)])(?<![\d.)] )(\d*)({FRACTION})"
    typed = re.sub(mixed, lambda m: f"({m[1]}+{flat(m[2])})", typed)
    typed = "exp".join(
        part.translate(AS_IN_PYTHON) for part in typed.split("exp")
    )  # its x stays
    typed = re.sub(r"(?<![a-z])e\^", "exp(1)^", typed).replace("^", "**")
    unknown_signs = re.sub(rf"{FUNCTION_NAME}|[-+*/(). 0-9]", "", typed)
    has_base = re.search(r"log\d+ ?\(", typed)  # log2(4) is not ln 2 times 4
    if unknown_signs or has_base:
        raise ValueError(typed)
    typed = re.sub(rf"({FUNCTION_NAME}) ?(-?{UNSIGNED_DECIMAL})", r"\1(\2)", typed)  # ln 4
    typed = re.sub(r"(ln|log) ?(sqrt\([^()]*\))", r"\1(\2)", typed)  # ln √4
    return re.sub(rf"(?<=[\d)]) ?(?=\(|{FUNCTION_NAME})", "*", typed)  # 2 ln(4)


def _value(node: ast.expr) -> float:
    """Work out a formula that has only numbers, OPERATORS and FUNCTIONS."""
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](_value(argument))
    raise ValueError(node)


def _places(typed: str) -> float:
    """Return the places of a formula's roughest decimal. One place, as in 0.5, is exact."""
    return min(map(len, re.findall(r"\.(\d{2,})", typed)), default=math.inf)
