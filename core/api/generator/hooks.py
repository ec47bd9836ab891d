"""Writes the exported hooks. Every argument is taken as a whole machine word, and passed on as one."""

from catalogue.model import Function, Struct

from .descriptors import identifier
from .formulas import index_of

REGISTERS = 6


def word_count(function: Function) -> int:
    """A struct that is passed by value lies on the stack, behind all six registers."""
    on_stack = sum(a.words for a in function.arguments if isinstance(a, Struct))
    others = sum(1 for a in function.arguments if not (isinstance(a, Struct) and a.words))
    return max(others, REGISTERS) + on_stack if on_stack else others


def hook(function: Function, spelling: str) -> str:
    words = [f"w{index}" for index in range(word_count(function))]
    declared = ", ".join([f"Word {word}" for word in words] + (["..."] if function.variadic_count else []))
    passed = "".join(f", {word}" for word in words)
    per_thread = str(spelling.endswith(("_ptds", "_ptsz"))).lower()
    body = f"  return intercept(hook, __builtin_return_address(0){passed});\n"
    if function.variadic_count:
        body = (
            f"  std::va_list rest;\n  va_start(rest, {words[-1]});\n"
            f"  const Word result = intercept_variadic(hook, __builtin_return_address(0), {{{', '.join(words)}}}, "
            f"static_cast<int>(w{index_of(function, function.variadic_count)}), rest);\n"
            "  va_end(rest);\n  return result;\n"
        )
    return (
        f'[[gnu::visibility("default")]] Word hook_{spelling}({declared}) asm("{spelling}");\n'
        f"Word hook_{spelling}({declared}) {{\n"
        f'  static constinit Hook hook(api::{identifier(function)}, "{spelling}", {per_thread});\n{body}}}\n'
    )


def hooked(functions: list[Function]) -> list[Function]:
    """Programs reach the driver through dlopen, so only the tracer sees its functions."""
    return [function for function in functions if function.library != "driver"]


def definitions(functions: list[Function]) -> str:
    hooks = "\n".join(hook(function, spelling) for function in hooked(functions) for spelling in function.spellings)
    return f'#include "functions.hpp"\n#include "preload/intercept.hpp"\n\nnamespace cusleuth {{\n{hooks}}}\n'


def version_script(functions: list[Function], others: list[str]) -> str:
    names = [spelling for function in hooked(functions) for spelling in function.spellings] + others
    return "{\n  global:\n" + "".join(f"    {name};\n" for name in names) + "  local: *;\n};\n"
