"""Each hooked math routine passes on exactly the arguments that it got, and returns exactly the real one's result.

A program and a recording library are generated, and both are compiled against the vendor's prototypes.
"""

import os
import re

from harness import INCLUDE, SOURCE, ProcessTest, output_of
from vendor import FUNCTIONS, MATH_PROTOTYPES

PROGRAMS = SOURCE / "tests/process/programs"
ROUTINES = {f.symbol: MATH_PROTOTYPES[f.symbol] for f in FUNCTIONS if f.symbol in MATH_PROTOTYPES}
# cublas.h and cublas_v2.h exclude each other.
UNITS = {"legacy": ("cublas.h",), "modern": ("cublasLt.h", "cufftXt.h", "cusolverDn.h", "cusparse.h")}


def variables(prototype):
    """Declares the arguments a0, a1, ..., without a const of their own."""
    types = (re.sub(r"\bconst$", "", a.c_type) if a.stars else a.base for a in prototype.arguments)
    return [f"{c_type} a{index}" for index, c_type in enumerate(types)]


def recorder(symbol, prototype):
    noted = "".join(f" RECEIVE(a{index});" for index in range(len(prototype.arguments)))
    answer = "" if prototype.result == "void" else f" ANSWER({prototype.result});"
    return f"{prototype.result} {symbol}({', '.join(variables(prototype))}) {{ ARRIVE();{noted}{answer} }}\n"


def caller(symbol, prototype):
    sent = "".join(f" {variable}; SEND(a{index});" for index, variable in enumerate(variables(prototype)))
    call = f"{symbol}({', '.join(f'a{index}' for index in range(len(prototype.arguments)))})"
    if prototype.result != "void":
        call = f"EXPECT({prototype.result}, {call})"
    return f'  {{ begin_call("{symbol}");{sent} {call}; end_call(); }}\n'


class Forwarding(ProcessTest):
    def build(self):
        for unit, headers in UNITS.items():
            start = "".join(f"#include <{header}>\n" for header in headers) + '#include "forwarding.hpp"\n'
            chosen = [(s, p) for s, p in ROUTINES.items() if (p.header == "cublas.h") == (unit == "legacy")]
            (self.folder / f"record_{unit}.cpp").write_text(start + "".join(recorder(*routine) for routine in chosen))
            calls = "".join(caller(*routine) for routine in chosen)
            (self.folder / f"call_{unit}.cpp").write_text(f"{start}void call_{unit}() {{\n{calls}}}\n")
        compiler = (os.environ["CXX_COMPILER"], "-std=c++20", "-w", "-I", INCLUDE, "-I", PROGRAMS)
        library, program = self.folder / "librecorder.so", self.folder / "forwarding"
        output_of(*compiler, "-shared", "-fPIC", *self.folder.glob("record_*.cpp"), "-o", library)
        output_of(*compiler, PROGRAMS / "forwarding.cpp", *self.folder.glob("call_*.cpp"), library, "-o", program)
        return program

    def test_every_routine(self):
        program = self.build()
        for bits in ("zeros", "ones", "nans", "random"):
            with self.subTest(bits):
                self.assertEqual(self.plain(program, bits).stdout, f"{len(ROUTINES)} exact, 0 hooked\n")
                run = self.launched(program, bits)
                expected = f"{len(ROUTINES)} exact, {len(ROUTINES)} hooked\n"
                self.assertEqual((run.returncode, run.stdout), (0, expected), run.stderr[-2000:])

    def test_the_hard_cases_are_among_them(self):
        prototypes = ROUTINES.values()
        numbers = {"float", "double", "cuComplex", "cuDoubleComplex"}
        self.assertLessEqual(numbers, {a.base for p in prototypes for a in p.arguments if a.is_floating})
        self.assertLessEqual(numbers, {p.result for p in prototypes})
        self.assertGreater(max(len(p.arguments) for p in prototypes), 16)
