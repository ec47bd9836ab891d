"""The catalogue against the stand-ins, and against the vendor's libraries and headers."""

import os
import re
import sys
import unittest
from pathlib import Path

from harness import LIBRARY, SIM, SOURCE, exports

sys.path.insert(0, str(SOURCE / "core/api"))
from catalogue import load

INCLUDE = Path(os.environ["CUDA_INCLUDE"])
FUNCTIONS = load(INCLUDE)
HEADERS = {"runtime": ["cuda_runtime_api.h"], "cublas": ["cublas_api.h", "cublas.h"], "driver": ["cuda.h"]}


def spellings(library):
    return {name for function in FUNCTIONS if function.library == library for name in function.spellings}


def stem(symbol):
    return re.sub(r"(_v\d|_64|_ptds|_ptsz)+$", "", symbol)


def declared_names(library):
    """Each function's lists of parameter names. A header may declare one under several conditions."""
    text = "".join((INCLUDE / header).read_text(errors="replace") for header in HEADERS[library])
    text = re.sub(r"/\*.*?\*/|//[^\n]*|__dv\([^)]*\)", "", text, flags=re.DOTALL)
    declared = {}
    for name, parameters in re.findall(r"(?:CUDARTAPI|CUBLASWINAPI|CUDAAPI)\s+(\w+)\s*\(([^()]*)\)", text):
        declared.setdefault(name, []).append([n for n in re.findall(r"(\w+)\s*(?:,|$)", parameters) if n != "void"])
    return declared


class StandIns(unittest.TestCase):
    def test_export_every_spelling(self):
        for library, pattern in (
            ("runtime", "libcudart.so.*"),
            ("cublas", "libcublas.so.*"),
            ("driver", "libcuda.so.1"),
        ):
            files = list(SIM.glob(pattern))
            self.assertTrue(files)
            for file in files:
                with self.subTest(file.name):
                    self.assertEqual(spellings(library) - exports(file), set())

    @unittest.skipUnless(os.environ["LIBGOMP_DIR"], "no recent libgomp")
    def test_openacc_is_in_libgomp_or_pgis_runtime(self):
        offered = exports(Path(os.environ["LIBGOMP_DIR"]) / "libgomp.so.1") | exports(SIM / "libaccapi.so")
        self.assertEqual(spellings("openacc") - offered, set())


class Vendor(unittest.TestCase):
    def test_every_real_spelling_is_hooked(self):
        hooks = exports(LIBRARY)
        for library, name in (("runtime", "libcudart.so"), ("cublas", "libcublas.so")):
            with self.subTest(name):
                files = sorted(INCLUDE.parent.glob(f"lib*/{name}*"))
                if not files:
                    self.skipTest(f"{name} is not installed")
                offered, ours = exports(files[0]), spellings(library)
                variants = {
                    hook + wide + end for hook in ours for wide in ("", "_64") for end in ("", "_ptds", "_ptsz")
                }
                self.assertIn(min(ours), offered)
                self.assertEqual((variants & offered) - hooks, set())

    def test_arguments_have_the_headers_names(self):
        for library in HEADERS:
            declared = declared_names(library)
            for function in (function for function in FUNCTIONS if function.library == library):
                with self.subTest(function.symbol):
                    choices = declared.get(function.symbol, []) + declared.get(stem(function.symbol), [])
                    if not choices and function.declared_if != "1":
                        continue
                    self.assertIn([argument.name for argument in function.arguments], choices)
