"""Writes each function's descriptor."""

import re

from entries import behaviour
from entries.headers import NUMBERS
from entries.model import FIELDS, Argument, Buffer, Choice, Function, Parameter, Store, Struct

from .formulas import Definitions, field_of, field_value, index_of, inputs, translated
from .layout import bytes_of, passing_of, slots, stream_word, word_count

VENDOR_HEADERS = ("cublasLt.h", "cuda.h", "cuda_runtime_api.h", "cufftXt.h", "cusolverDn.h", "cusparse.h")
NO_WARNINGS = '#pragma GCC diagnostic ignored "-Wdeprecated-declarations"\n'

# Programs make these by the million, so the quick check is compiled for their very tables. docs/cost.md has the gain.
FREQUENT = (
    *(f"cuda{name}{form}" for name in ("Memcpy", "Memset") for form in ("", "Async")),
    "cublasSetMatrix",
    "cublasGetMatrix",
)

# What a number stands for, by its name in the vendor's header.
MEANINGS = {
    "batch_count": r"batch.*",
    "leading_dimension": r"ld.*",
    "pitch": r".*itch",
    "slice_rows": r".*ysize",
    "element_bytes": r"elemSize",
    "beta": r"beta",
    "other": r".*",
}

# The parameters whose product is the bytes that a copy moves.
FACTORS = r"count|ByteCount|bytes|length|(extent\.)?(width|height|depth)|WidthInBytes|Height|Depth|n|rows|cols|elemSize"

# The members of Behaviour, in their order.
BEHAVIOUR = """step work blocking reply launch makes is_lookup is_query code sets_core_dumps construct
    queue_use queue awaited_queue wait_count task_flags is_task uploads downloads"""


def includes(*headers: str) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def identifier(function: Function) -> str:
    """Not the bare symbol, which a vendor's header may define as a macro."""
    return f"the_{function.symbol}"


def label_of(argument: Argument) -> str:
    return argument.label if isinstance(argument, Parameter) and argument.label else argument.name


def truth(value: bool) -> str:
    return str(value).lower()


def argument_row(argument: Argument) -> str:
    if isinstance(argument, Struct):
        fortran, by_value = (f"type({argument.c_type})", True) if argument.words else ("type(*)", False)
    else:
        fortran = argument.fortran
        by_value = argument.role != "result" and argument.passing != "scalar" and fortran != "type(*)"
    passing = f"Passing::{passing_of(argument)}"
    return f'{{"{label_of(argument)}", "{fortran}", {passing}, {bytes_of(argument)}, {truth(by_value)}}}'


def meaning_of(label: str) -> str:
    return next(meaning for meaning, names in MEANINGS.items() if re.fullmatch(names, label))


def precision_of(name: str) -> int:
    """By the letter in a routine's name. Others, such as cublasSetMatrix and cublasDotEx, only start with one."""
    letter = re.match(r"(?!.*(?:Set|Ex$|Ex_64$))(?:cublasI|cublas|cusolverDn|cufftExec)(.)", name)
    return 0 if letter is None else 4 if letter[1] in "SCRsc" else 8 if letter[1] in "DZdz" else 0


def real_bytes_of(parameter: Parameter) -> str | None:
    """By the header's type, or by the argument that gives the type."""
    typed = re.fullmatch(r"(?:(\S+) \? 8 : )?type_bytes\((\S+)\)(?: / \(.*\))?", parameter.element or "")
    if typed:
        return f"{typed[1] or 0} ? Exact(0) : real_bytes({typed[2]})"
    base = re.fullmatch(r"(?:const )?(\w+) ?\*", parameter.c_type)
    fortran = NUMBERS.get(base[1], (0, ""))[1] if base else ""
    return "4" if "c_float" in fortran else "8" if "c_double" in fortran else None


def behaviour_row(members: behaviour.Members) -> str:
    return "{" + ", ".join(f".{name} = {members[name]}" for name in BEHAVIOUR.split() if name in members) + "}"


def behaviour_of(function: Function) -> behaviour.Members:
    if function.library in ("runtime", "driver"):
        return behaviour.of_cuda_function(function.name, stream_word(function))
    if function.library in ("openacc", "openmp"):
        return behaviour.of_offload_function(function)
    return {} if function.library == "mpi" else behaviour.of_math_routine(function)


def choice_row(choice: Choice) -> str:
    aliases = ", ".join([*choice.aliases, "no_alias", "no_alias", "no_alias"][:3])
    return f'{{"{choice.name}", {choice.name}, {{{aliases}}}}}'


class Descriptor:
    def __init__(self, function: Function, shared: Definitions) -> None:
        self.function = function
        self.shared = shared

    def formula(self, text: "str | None") -> str:
        return self.shared.formula(self.function, text)

    def index(self, name: "str | None") -> str:
        return "no_parameter" if name is None else str(index_of(self.function, name))

    def parameter_row(self, parameter: Parameter, position: int) -> str:
        argument = self.function.arguments[position]
        label, slot, offset, derived = label_of(parameter), slots(self.function)[position], "0", "nullptr"
        if parameter.passing == "held":
            label = label_of(argument) + "." + parameter.name.partition(".")[2]
            derived = self.shared.expression(field_value(self.function, parameter.name))
        elif isinstance(argument, Struct):
            offset = f"offsetof({argument.c_type}, {parameter.name.removeprefix(argument.name + '.')})"
            slot += f" + {offset} / 8" if argument.words else ""
        choices = self.shared.array("Choice", [choice_row(choice) for choice in parameter.choices])
        return (
            f'{{"{label}", "{parameter.fortran}", {self.shared.choice_lists.place_of(choices)}, '
            f"{self.shared.held_formulas.place_of(derived)}, "
            f"Role::{parameter.role}, Meaning::{meaning_of(label)}, "
            f"Width::{parameter.width}, Kind::{parameter.kind}, {truth(parameter.lenient)}, {parameter.minimum}, "
            f"{position}, {slot}, {offset}}}"
        )

    def parameter_rows(self) -> list[str]:
        names = [argument.name for argument in self.function.arguments]
        rows = [
            self.parameter_row(parameter, position)
            for position, argument in enumerate(self.function.arguments)
            for parameter in (argument.members if isinstance(argument, Struct) else (argument,))
        ]
        return rows + [self.parameter_row(p, names.index(p.name.partition(".")[0])) for p in self.function.held]

    def operand_rows(self) -> list[str]:
        rows = []
        for index, parameter in enumerate(self.function.parameters):
            if operand := parameter.operand:
                extent = f"{parameter.name} ? Exact({operand.bytes}) : Exact(0)" if parameter.lenient else operand.bytes
                offset = None if operand.offset == "0" else operand.offset
                shape = (operand.alignment, operand.width, operand.pitch, operand.matters, operand.entry_bytes)
                formulas = (extent, offset, *shape, operand.query, real_bytes_of(parameter))
                touched = self.shared.shapes.place_of(translated(self.function, operand.shape or "nothing()"))
                reading = self.shared.readings.place_of(translated(self.function, operand.reading or "0"))
                rows.append(
                    f"{{{index}, Direction::{operand.access}, Side::{operand.side}, "
                    f"{inputs(self.function, operand.bytes, operand.offset)}, "
                    f"{', '.join(map(self.formula, formulas))}, {touched}, {reading}}}"
                )
        return rows

    def bound_rows(self) -> list[str]:
        return [
            f'{{{index}, {inputs(self.function, bound.least, bound.when)}, "{bound.least}", '
            f"{self.formula(f'({bound.when}) ? Exact({bound.least}) : Exact(unbounded())')}, "
            f"{truth(bound.from_query)}}}"
            for index, parameter in enumerate(self.function.parameters)
            if (bound := parameter.bound)
        ]

    def exclusion_rows(self) -> list[str]:
        operands = [parameter.name for parameter in self.function.parameters if parameter.operand]
        return [
            f"{{{operands.index(rule.written)}, {operands.index(rule.other)}, {self.formula(rule.may_be_same)}}}"
            for rule in self.function.exclusions
        ]

    def store_row(self, store: Store) -> str:
        if store.target.startswith("question("):
            key, field = self.formula(store.target), "no_field"
        else:
            handle, number = field_of(self.function, store.target)
            key, field = self.shared.expression(f"static_cast<Value>({handle})"), str(number)
        return f"{{{key}, {field}, {self.formula(store.value)}, {self.formula(store.when)}}}"

    def first(self, wanted: list[Parameter]) -> str:
        return self.index(wanted[0].name if wanted else None)

    def buffer_row(self, buffer: "Buffer | None", partner: str) -> str:
        if buffer is None:
            return "{}"
        names = (buffer.address, buffer.count, buffer.displacements, buffer.type)
        numbers = ", ".join([*map(self.index, names), self.named(partner)])
        return f"{{{numbers}, mpi::Amount::{buffer.amount}, mpi::Who::{buffer.who}, mpi::InPlace::{buffer.in_place}}}"

    def named(self, name: str) -> str:
        return self.first([p for p in self.function.parameters if p.name == name])

    def messages(self) -> str:
        if (messages := self.function.messages) is None:
            return "nullptr"
        buffers = f"{self.buffer_row(messages.sent, 'dest')}, {self.buffer_row(messages.received, 'source')}"
        row = f"{{{self.named('comm')}, {self.named('root')}, mpi::Mode::{messages.mode}, {buffers}}}"
        return self.shared.array("mpi::Routine", [row])

    def payload(self, members: behaviour.Members) -> str:
        factors = [p.name for p in self.function.parameters if re.fullmatch(FACTORS, label_of(p))]
        is_copy = members.get("work") == "Work::copy" and self.function.effect.name == "none"
        return self.formula(" * ".join(factors) if is_copy and factors else None)

    def text(self) -> str:
        function, effect, array = self.function, self.function.effect, self.shared.array
        parameters, members = function.parameters, behaviour_of(function)
        handles = [p for p in parameters if p.role == "handle"]
        results = {"status": "integer(c_int)", "address": "type(c_ptr)", "nothing": ""}
        has_dimensions = re.fullmatch(r"cufft(?!.*1d$).*|omp_target_memcpy_rect.*", function.name) is not None
        # In the order of Function's members.
        fields = (
            f'"{function.name}"',
            f'"{function.symbol}"',
            f'"{function.binds or function.symbol}"',
            f'"{results.get(function.returns, NUMBERS.get(function.c_result, (0, ""))[1])}"',
            f'"{function.title}"' if function.title else "nullptr",
            f"Library::{function.library}",
            f"Returns::{function.returns}",
            truth(all(passing_of(a) != "pointer" for a in function.arguments)),
            truth(function.checked),
            truth(function.library == "cublas" and function.symbol.endswith("_v2")),
            truth(function.library == "cublas" and not function.name.startswith("cublasLt")),
            truth(has_dimensions),
            str(precision_of(function.name)),
            str(FREQUENT.index(function.symbol) + 1 if function.symbol in FREQUENT else 0),
            self.shared.define(f"constexpr Behaviour $ = {behaviour_row(members)};\n"),
            array("Argument", [argument_row(a) for a in function.arguments]),
            array("Parameter", self.parameter_rows()),
            array("Operand", self.operand_rows()),
            array("Bound", self.bound_rows()),
            array("Exclusion", self.exclusion_rows()),
            array("Store", [self.store_row(store) for store in function.stores]),
            self.first([p for p in parameters if p.choices[:1] == (Choice("cudaMemcpyHostToHost"),)]),
            self.first([p for p in handles if p.kind == "stream" and p.lenient]),
            self.first([p for p in reversed(handles) if "mode" in FIELDS.get(p.kind, ())]),
            f"Effect::{effect.name}",
            f"Kind::{effect.kind}",
            self.index(effect.subject),
            " | ".join(f"bit(Kind::{kind})" for kind in effect.accepts) or "0",
            self.formula(effect.asked),
            self.formula(effect.granted or effect.asked),
            self.payload(members),
            self.messages(),
        )
        floats = sum(passing_of(a) == "floating" for a in function.arguments)
        return (
            f"static_assert({len(parameters)} <= max_parameters && {word_count(function) + floats} <= max_words);\n"
            f"constinit const Function {identifier(function)} = {{{', '.join(fields)}}};\n"
        )


def declarations(functions: list[Function]) -> str:
    lines = "".join(f"extern const Function {identifier(function)};\n" for function in functions)
    fields = "".join(
        f"namespace cusleuth::field::{kind} {{\n"
        + "".join(f"constexpr int {name} = {number};\n" for number, name in enumerate(names))
        + "}\n"
        for kind, names in FIELDS.items()
    )
    return f'#pragma once\n\n#include "core/operation/function.hpp"\n\nnamespace cusleuth::api {{\n{lines}}}\n{fields}'


def callback_rows(names: list[str]) -> str:
    rows = (f'{{"{name}", {behaviour_row(behaviour.of_cuda_function(name, None))}}},\n' for name in names)
    return "".join(rows)


def frequent_tables(functions: list[Function], shared: Definitions) -> str:
    """Repeats some of the tables that definitions() has put into `shared`."""
    cases = ""
    for number, symbol in enumerate(FREQUENT, 1):
        rows = Descriptor(next(function for function in functions if function.symbol == symbol), shared)
        tables = shared.array("Parameter", rows.parameter_rows()), shared.array("Operand", rows.operand_rows())
        cases += f"  case {number}: return visit(Fixed<{tables[0]}>(), Fixed<{tables[1]}>());\n"
    return (
        f"namespace api {{\n{shared.text_behind(cases)}}}\n"
        "bool with_tables(const Function& function, auto visit) {\n  using namespace api;\n"
        f"  switch (function.frequent) {{\n{cases}  }}\n  return visit(function.parameters, function.operands);\n}}\n"
    )


def definitions(functions: list[Function], shared: Definitions) -> str:
    descriptors = "".join(Descriptor(function, shared).text() for function in functions)
    listed = ", ".join(f"&{identifier(function)}" for function in functions if function.library != "mpi")
    return (
        f"{includes(*VENDOR_HEADERS, 'cstddef')}{NO_WARNINGS}"
        '#include "core/catalogue/descriptor_shapes.hpp"\n#include "core/catalogue/fft_shapes.hpp"\n'
        '#include "core/catalogue/footprint_formulas.hpp"\n#include "core/catalogue/formulas.hpp"\n'
        '#include "functions.hpp"\n'
        '#include "core/catalogue/catalogue.hpp"\n#include "core/operation/mpi.hpp"\n\n'
        f"namespace cusleuth::api {{\nnamespace {{\n{shared.text()}}}\n{descriptors}"
        f"constexpr const Function* listed[] = {{{listed}}};\n}}\n"
        "std::span<const cusleuth::Function* const> cusleuth::catalogue() { return api::listed; }\n"
        "namespace cusleuth {\nusing namespace api;\n"
        f"constinit const std::span<const Choice> choice_lists[] = {shared.choice_lists.text()};\n"
        f"constinit const Formula held_formulas[] = {shared.held_formulas.text()};\n"
        "Footprint Operand::shape(const Value* v) const {\n"
        f"  switch (shape_formula) {{\n{shared.shapes.cases()}  }}\n  return nothing();\n}}\n"
        "static Exact reading_by(int formula, const Value* v) {\n"
        f"  switch (formula) {{\n{shared.readings.cases()}  }}\n  return 0;\n}}\n"
        "Reading Operand::reading(const Value* v) const {\n"
        "  return static_cast<Reading>(reading_by(reading_formula, v).value());\n}\n}\n"
    )
