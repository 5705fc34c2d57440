"""Read an answer as people write it: 0,21 or ½ ln 4 or 3/14 ≈ 0.2143. Nothing is run."""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress

from ...inputs.typed_numbers import FRACTION, flat, plain, read_typed
from ...words.language import _

LONGEST_ANSWER = 200  # characters in one answer
NUMBER = r"(?:\d+\.?\d*|\.\d+)"
SCIENTIFIC = re.compile(r"^([+-]?[\d.·]+) ?[×·⋅x*] ?10\^(\()?([+-]?\d+)(?(2)\))$")
FUNCTIONS = {"ln": math.log, "log": math.log, "exp": math.exp, "sqrt": math.sqrt}  # as Li Hang
FUNCTION = f"(?:{'|'.join(FUNCTIONS)})"
SIGNS = str.maketrans({**dict.fromkeys("×·⋅x", "*"), "÷": "/", "[": "(", "]": ")", "√": "sqrt"})
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def check_length(text: str) -> None:
    if len(text) > LONGEST_ANSWER:
        raise ValueError(_("An answer has at most {n} characters.", n=LONGEST_ANSWER))


def read_value(text: str) -> tuple[float, float]:
    """The value, and its decimal places: infinitely many if it claims to be exact."""
    check_length(text)
    typed = _tidied(text)
    if re.fullmatch("[+-]?inf(inity)?", typed):
        return float(typed), math.inf
    with suppress(ValueError):
        value, places = read_typed(typed)
        return float(value), _places(typed) if "/" in typed else places
    if re.search(rf"(ln|log|exp)[ √-]*({NUMBER}|{FRACTION}) ?[/^]", typed):
        raise ValueError(_("Add brackets: ln 7/3 may be ln(7/3) or (ln 7)/3."))
    with suppress(ValueError, SyntaxError, ArithmeticError):
        if math.isfinite(result := _value(ast.parse(_spelled_out(typed), mode="eval").body)):
            return result, _places(typed)
    raise ValueError(
        _(
            "Cannot read {text!r}. Write a decimal, a fraction such as 3/14, "
            "or a formula such as 0.5 ln(7/3).",
            text=text.strip()[:30],
        )
    )


def _tidied(text: str) -> str:
    typed = re.split("[=≈]", plain(text))[-1]  # a chain of equals ends in the answer
    typed = re.sub(r"^ ?[~约]? ?|(?<=[\d)%])[.。,;]+$", "", typed)
    typed = re.sub(r"(?<=\d)[,。](?=\d)", ".", typed)
    typed = _with_carets(typed)
    typed = SCIENTIFIC.sub(r"\1e\3", typed)  # 2.143×10⁻¹ is a decimal, with four places
    typed = re.sub(r"(?<=^\d)·(?=\d+(e-?\d+)?$)", ".", typed)
    if both := re.fullmatch(r"([^()]+)\(([^()]+)\)", typed):  # as in 3/14 (0.2143)
        with suppress(ValueError):
            if math.isclose(read_typed(both[1])[0], read_typed(both[2])[0], abs_tol=0.005):
                return both[1]
    return re.sub(rf"^(-?)(\d+) (\d+/\d+|{FRACTION})$", r"\1(\2+\3)", typed)  # 8 1/2


def _with_carets(typed: str) -> str:
    """10⁻¹ becomes 10^(-1). The top of ³⁄₁₄ is no power."""
    power = r"([⁺⁻]?[⁰¹²³⁴-⁹]+)"
    return re.sub(f"{FRACTION}|{power}", lambda m: f"^({flat(m[1])})" if m[1] else m[0], typed)


def _spelled_out(typed: str) -> str:
    """With the brackets and the times signs that people leave out."""
    # 8½ and ½ are one number each. In (…)½ it may be a power or a factor, so it is left.
    mixed = rf"(?<![\d.)])(?<![\d.)] )(\d*)({FRACTION})"
    typed = re.sub(mixed, lambda m: f"({m[1]}+{flat(m[2])})", typed)
    typed = "exp".join(part.translate(SIGNS) for part in typed.split("exp"))
    typed = re.sub(r"(?<![a-z])e\^", "exp(1)^", typed).replace("^", "**")
    if re.sub(rf"{FUNCTION}|[-+*/(). 0-9]", "", typed) or re.search(r"log\d+ ?\(", typed):
        raise ValueError(typed)
    typed = re.sub(rf"({FUNCTION}) ?(-?{NUMBER})", r"\1(\2)", typed)
    typed = re.sub(r"(ln|log) ?(sqrt\([^()]*\))", r"\1(\2)", typed)
    return re.sub(rf"(?<=[\d)]) ?(?=\(|{FUNCTION})", "*", typed)


def _value(node: ast.expr) -> float:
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
    """A formula is as fine as its roughest decimal. One place, as in 0.5, is no rounding."""
    return min(map(len, re.findall(r"\.(\d{2,})", typed)), default=math.inf)
