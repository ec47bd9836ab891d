#!/usr/bin/env python3
"""Holds the product to its structure: includes point one way, and one folder knows the processor."""

import re
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
CORE = ["base", "symbols", "rewriter", "report", "operation", "state", "catalogue", "checks", "dispatch", "sources"]
FRONTS = ["preload", "cupti", "tools"]
LEVELS = {f"core/{name}": level for level, name in enumerate(CORE)} | dict.fromkeys(FRONTS, len(CORE))
# doctor says which library the plug-in would choose, so it asks the plug-in's own search.
SIDEWAYS = {("tools", "cupti")}
ARCH = "core/base/arch/"

INCLUDE = re.compile(r'^#include "((?:core|preload|cupti|tools)/[^"]+)"', re.MULTILINE)
COMMENT = re.compile(r"(?:^|\s)//.*")
PROCESSOR = re.compile(
    r"(?i:x86)|EM_386|\bREG_[A-Z]|\bgreg(?:s|_t)\b|__jmpbuf|__builtin_ia32|\b_mm\d*_|mmintrin|x86intrin"
    r"|\b(?:r[abcd]x|r[sd]i|r[sbi]p)\b|%e[abcd]x|%r1[0-5]\b|%[fg]s:|\b(?:endbr64|(?:mov|push|pop|add|sub)[ql])\b"
    # Assembly that starts with an instruction. A label and a directive such as .incbin are the same everywhere.
    r'|\basm\s+volatile\s*\(\s*"[^".]|\basm\s*\(\s*R"'
)


def product():
    files = [file for top in ("core", *FRONTS) for file in (SOURCE / top).rglob("*")]
    return {str(file.relative_to(SOURCE)): file.read_text() for file in files if file.suffix in (".cpp", ".hpp", ".cu")}


def folder_of(path):
    return "/".join(path.split("/")[: 2 if path.startswith("core/") else 1])


def wrong_includes(files):
    def is_wrong(user, used):
        return user != used and LEVELS[used] >= LEVELS[user] and (user, used) not in SIDEWAYS

    pairs = [(path, header) for path, text in files.items() for header in INCLUDE.findall(text)]
    return sorted(f"{path} includes {used}" for path, used in pairs if is_wrong(folder_of(path), folder_of(used)))


def processor_lines(files):
    outside = {path: text for path, text in files.items() if not path.startswith(ARCH)}
    lines = [(path, *line) for path, text in outside.items() for line in enumerate(text.splitlines(), 1)]
    return [f"{path}:{number}" for path, number, line in sorted(lines) if PROCESSOR.search(COMMENT.sub("", line))]


class Structure(unittest.TestCase):
    maxDiff = None

    def test_every_file_has_a_place(self):
        self.assertEqual({folder_of(path) for path in product()}, set(LEVELS))

    def test_includes_point_one_way(self):
        self.assertEqual(wrong_includes(product()), [])

    def test_only_arch_knows_the_processor(self):
        self.assertEqual(processor_lines(product()), [])

    def test_the_searches_find_what_they_look_for(self):
        self.assertTrue(wrong_includes({"core/base/a.cpp": '#include "core/report/b.hpp"'}))
        self.assertTrue(wrong_includes({"cupti/a.cpp": '#include "preload/b.hpp"'}))
        for line in ('asm volatile("pause");', "context.gregs[REG_RIP]", "here.rsp", "R_X86_64_64", "pushq %r11"):
            self.assertEqual(processor_lines({"core/base/a.cpp": line, ARCH + "a.cpp": line}), ["core/base/a.cpp:1"])


if __name__ == "__main__":
    unittest.main()
