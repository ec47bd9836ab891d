"""Compiles the catalogue's formulas to C++."""

import re

from catalogue.model import Function

NAME = re.compile(r"[A-Za-z_][\w.]*(?![\w.(])")


def index_of(function: Function, name: str) -> int:
    names = [parameter.name for parameter in function.parameters]
    if name not in names:
        raise SystemExit(f"catalogue: {function.name} has no parameter '{name}'; it has {', '.join(names)}")
    return names.index(name)


def compiled(function: Function, formula: str) -> str:
    body = NAME.sub(lambda name: f"Exact(v[{index_of(function, name.group())}])", formula)
    return f"[]([[maybe_unused]] const Value* v) {{ return Exact({body}).value(); }}"


def inputs(function: Function, *formulas: str) -> int:
    """The mask of the parameters that the formulas read."""
    return sum({1 << index_of(function, name) for formula in formulas for name in NAME.findall(formula)})
