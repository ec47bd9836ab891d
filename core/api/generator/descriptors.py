"""Writes each function's descriptor, and asserts that it agrees with the vendor's prototype."""

from catalogue.model import Argument, Function, Parameter, Struct

from .formulas import compiled, index_of, inputs

HEADER = """#include <cuda.h>
#include <cuda_runtime_api.h>

#include <cstddef>

#include "core/api/exact.hpp"
#include "core/api/prototype.hpp"
#include "functions.hpp"

// For the legacy prototypes, without the C++ overloads that cublas.h would bring in.
#define __CUDA_RUNTIME_H__
#include <cublas.h>

namespace cusleuth::api {
"""


def array(element: str, name: str, rows: list[str]) -> str:
    if not rows:
        return f"constexpr std::span<const {element}> {name};\n"
    return f"constexpr {element} {name}[] = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def argument_bytes(argument: Argument) -> int:
    if isinstance(argument, Struct):
        return 8 * max(argument.words, 1)
    return 8 if argument.width == "word" or argument.indirect else 4


def argument_row(argument: Argument) -> str:
    if isinstance(argument, Struct):
        passing = "struct_value" if argument.words else "pointer"
        fortran = f"type({argument.c_type})" if argument.words else "type(*)"
    else:
        passing, fortran = "pointer" if argument.indirect else "value", argument.fortran
    return f'{{"{argument.name}", "{fortran}", Passing::{passing}, {argument_bytes(argument)}}}'


def parameter_row(function: Function, parameter: Parameter, position: int) -> str:
    argument = function.arguments[position]
    offset = "0"
    if isinstance(argument, Struct):
        member = parameter.name.removeprefix(argument.name + ".")
        offset = f"offsetof({argument.c_type}, {member})"
    choices = f"choices_{index_of(function, parameter.name)}" if parameter.choices else "{}"
    return (
        f'{{"{parameter.name}", "{parameter.fortran}", {choices}, Role::{parameter.role}, Width::{parameter.width}, '
        f"Kind::{parameter.kind}, {str(parameter.nullable).lower()}, {parameter.minimum}, {position}, {offset}}}"
    )


def tables(function: Function) -> str:
    text, operands, bounds = "", [], []
    for index, parameter in enumerate(function.parameters):
        if parameter.choices:
            rows = [f'{{"{name}", {name}}}' for name in parameter.choices.enumerators]
            text += array("Choice", f"choices_{index}", rows)
        if operand := parameter.operand:
            offset = "nullptr" if operand.offset == "0" else compiled(function, operand.offset)
            operands.append(
                f"{{{index}, Access::{operand.access}, Side::{operand.side}, "
                f"{inputs(function, operand.bytes, operand.offset)}, {compiled(function, operand.bytes)}, {offset}}}"
            )
        if bound := parameter.bound:
            least = compiled(function, f"({bound.when}) ? Exact({bound.least}) : Exact(0)")
            bounds.append(f'{{{index}, {inputs(function, bound.least, bound.when)}, "{bound.least}", {least}}}')
    parameters = [
        parameter_row(function, parameter, position)
        for position, argument in enumerate(function.arguments)
        for parameter in (argument.members if isinstance(argument, Struct) else (argument,))
    ]
    text += array("Argument", "arguments", [argument_row(a) for a in function.arguments])
    text += array("Parameter", "parameters", parameters)
    return text + array("Operand", "operands", operands) + array("Bound", "bounds", bounds)


def first_index(function: Function, wanted: list[Parameter]) -> str:
    return str(function.parameters.index(wanted[0])) if wanted else "no_parameter"


def descriptor(function: Function) -> str:
    effect, space = function.effect, f"of_{function.symbol}"
    flat = all(isinstance(a, Parameter) and not a.indirect for a in function.arguments)
    directions = [p for p in function.parameters if p.choices and p.choices.name == "cudaMemcpyKind"]
    fields = {
        "name": f'"{function.name}"',
        "symbol": f'"{function.symbol}"',
        "binds": f'"{function.binds or function.symbol}"',
        "library": f"Library::{function.library}",
        "returns": f"Returns::{function.returns}",
        "flat": str(flat).lower(),
        **{table: f"{space}::{table}" for table in ("arguments", "parameters", "operands", "bounds")},
        "direction": first_index(function, directions),
        "stream": first_index(function, [p for p in function.parameters if p.kind == "stream" and p.nullable]),
        "effect": f"Effect::{effect.name}",
        "kind": f"Kind::{effect.kind}",
        "subject": str(index_of(function, effect.subject)) if effect.subject else "no_parameter",
        "accepts": " | ".join(f"bit(Kind::{kind})" for kind in effect.accepts) or "0",
        "asked": compiled(function, effect.asked),
        "granted": compiled(function, effect.granted or effect.asked),
    }
    text = f"namespace {space} {{\n{tables(function)}}}\n"
    text += f"static_assert({len(function.parameters)} <= max_parameters);\n"
    text += f"constinit const Function {identifier(function)} = {{\n"
    text += "".join(f"    .{name} = {value},\n" for name, value in fields.items()) + "};\n"
    if function.library != "openacc":
        sizes = ", ".join(str(argument_bytes(a)) for a in function.arguments)
        text += f"#if {function.declared_if}\n"
        text += f"static_assert(takes<{sizes}>(static_cast<decltype(&::{function.symbol})>(nullptr)));\n#endif\n"
    return text


def identifier(function: Function) -> str:
    """Not the bare symbol, which a vendor's header may define as a macro."""
    return f"the_{function.symbol}"


def declarations(functions: list[Function]) -> str:
    lines = "".join(f"extern const Function {identifier(function)};\n" for function in functions)
    return f'#pragma once\n\n#include "core/api/function.hpp"\n\nnamespace cusleuth::api {{\n{lines}}}\n'


def definitions(functions: list[Function]) -> str:
    listed = array("const Function*", "listed", [f"&{identifier(function)}" for function in functions])
    catalogue = "std::span<const cusleuth::Function* const> cusleuth::catalogue() { return api::listed; }\n"
    return HEADER + "\n".join(map(descriptor, functions)) + listed + "}\n" + catalogue
