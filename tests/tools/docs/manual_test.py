#!/usr/bin/env python3
"""Usage: manual_test.py BUILD_DIR [--update]. Checks that the manual says what the build does, or makes it so."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
GENERATED = re.compile(r"(<!-- cusleuth (--manual=\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
BUILD = Path(sys.argv[1]).resolve()


def cusleuth(*arguments, check=True, **options):
    return subprocess.run([BUILD / "bin/cusleuth", *arguments], capture_output=True, text=True, check=check, **options)


def regenerated(page):
    text, count = GENERATED.subn(lambda part: part[1] + cusleuth(part[2]).stdout + part[3], page.read_text())
    assert count == 1, f"{page} has lost its generated part"
    return text


def blurred(report):
    """Addresses differ from run to run, and so do their widths. A loop's blocks differ between devices."""
    return re.sub(r"0x[0-9a-f]+ +|thread \d+ of block \d+", "SOME ", report)


class Manual(unittest.TestCase):
    maxDiff = None

    def test_options_are_the_launchers(self):
        page = SOURCE / "docs/usage.md"
        self.assertEqual(page.read_text(), regenerated(page))

    def test_functions_are_the_catalogues(self):
        page = SOURCE / "docs/functions.md"
        if f"CUDA {os.environ['CUDA_VERSION']}." not in page.read_text():
            self.skipTest("the list is for another toolkit's headers")
        self.assertEqual(page.read_text(), regenerated(page))

    def test_every_rule_has_its_severity(self):
        rules = re.findall(r'"([a-z-]+)", (\w+)\)', (SOURCE / "core/report/rules.def").read_text())
        page = (SOURCE / "docs/rules.md").read_text()
        listed = re.findall(r"^\| \[`([a-z-]+)`\]\(#\1\) \| (\w+) \|", page, re.MULTILINE)
        self.assertTrue(rules)
        self.assertCountEqual(listed, rules)

    def test_every_rule_has_its_section(self):
        rules = re.findall(r'"([a-z-]+)", \w+\)', (SOURCE / "core/report/rules.def").read_text())
        sections = re.findall(r"^## ([a-z-]+)$", (SOURCE / "docs/rules.md").read_text(), re.MULTILINE)
        self.assertCountEqual(sections, rules)

    def test_the_readmes_report_is_real(self):
        shown = re.search(r"\$ cusleuth \./(\w+)\n(.*?)```", (SOURCE / "README.md").read_text(), re.DOTALL)
        ran = cusleuth(BUILD / "examples" / shown[1], env={**os.environ, "LD_LIBRARY_PATH": str(BUILD / "sim")})
        self.assertIn(blurred(shown[2]), blurred(ran.stderr))

    def test_the_reports_about_a_kernel_are_real(self):
        solver = BUILD / "tests/application/shallow_water"
        if not solver.exists() or not (BUILD / "sim/tools").exists():
            self.skipTest("needs the application and CUPTI's headers")
        env = {"LD_LIBRARY_PATH": f"{BUILD}/sim/tools:{BUILD}/sim", "SIM_LINKER": "1", "GOMP_OPENACC_DIM": "4"}
        env |= {"OMPI_MCA_pml": "ob1", "OMPI_MCA_ess_singleton_isolated": "1"}
        for page, check, mistake, steps in (
            ("README.md", "kernels", "stencil-past-end", "12"),
            ("docs/kernels.md", "kernels", "stencil-past-end", "12"),
            ("docs/nans.md", "nans", "cell-dries-out", "42"),
            ("docs/threads.md", "threads", "missing-private", "12"),
        ):
            env["MISTAKE"] = mistake
            ran = cusleuth(f"--deep={check}", solver, "29", "16", steps, check=False, env={**os.environ, **env})
            shown = re.search(r"(cusleuth: \w+\[\S+ [a-z ]*a loop .*?)```", (SOURCE / page).read_text(), re.DOTALL)
            self.assertIn(blurred(shown[1]), blurred(ran.stderr))

    def test_links_lead_somewhere(self):
        pages = [SOURCE / "README.md", *(SOURCE / "docs").glob("*.md")]
        links = [page.parent / link for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
        self.assertTrue(links)
        self.assertEqual([link for link in links if not link.exists()], [])


if __name__ == "__main__":
    if "--update" in sys.argv:
        for name in ("usage.md", "functions.md"):
            (SOURCE / "docs" / name).write_text(regenerated(SOURCE / "docs" / name))
    else:
        unittest.main(argv=sys.argv[:1], verbosity=2)
