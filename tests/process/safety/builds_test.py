"""Programs that are built with a sanitizer, or against NVIDIA's own runtimes."""

import os
import re
import shutil
from pathlib import Path

from acting import ONE_OVERRUN
from harness import BUILD, INCLUDE, OVERRUN, SIM, SOURCE, ProcessTest, output_of

SOURCES = Path(__file__).parent / "programs"
CC = os.environ["C_COMPILER"]
HOST = BUILD / "tests/process/plugin_host"


class OwnAddressSanitizer(ProcessTest):
    def check(self, compiler, is_shared):
        (self.folder / "empty.c").write_text("int main(void) { return 0; }")
        if not shutil.which(compiler) or self.plain(compiler, "-fsanitize=address", "empty.c").returncode != 0:
            self.skipTest(f"no {compiler} with AddressSanitizer")
        sources = [SOURCES / f"{name}.c" for name in ("acts", "loader", "process", "threads")]
        flags = ("-g", "-fsanitize=address", "-D_GNU_SOURCE", "-pthread", f"-I{INCLUDE}", f"-L{SIM}")
        program = self.folder / "acts"
        output_of(compiler, *flags, *sources, "-lcudart", "-lcublas", "-ldl", f"-Wl,-rpath-link,{SIM}", "-o", program)
        self.assertEqual("libasan" in output_of("readelf", "--dynamic", program), is_shared)

        self.assertEqual(self.unchanged(program, "race", "dlerror_held").stderr, "")
        run = self.unchanged(program, "faulty", "race", "key_destructor", rules=ONE_OVERRUN)
        preloaded = self.preloaded(program, "faulty", "fill")
        self.assertEqual(preloaded.returncode, 0)
        self.assertIn(OVERRUN, preloaded.stderr)
        self.assertNotRegex(run.stderr + preloaded.stderr, r"==\d+==")
        own = self.unchanged(program, "fill", "overrun_on_host", status=1).stderr
        self.assertRegex(
            own, r"(?s)heap-buffer-overflow.*allocated by thread T0 here:\n +#0 [^\n]*\n +#1 [^\n]*process\.c"
        )

    def test_gccs_shared(self):
        self.check("gcc", is_shared=True)

    def test_clangs_static(self):
        self.check("clang", is_shared=False)


class OwnThreadSanitizer(ProcessTest):
    def check(self, compiler):
        program = self.folder / "sharing"
        flags = ("-g", "-fsanitize=thread", "-pthread", f"-I{INCLUDE}", f"-L{SIM}", f"-Wl,-rpath-link,{SIM}")
        command = (compiler, *flags, SOURCES / "sharing.c", "-lcudart", "-o", program)
        if not shutil.which(compiler) or self.plain(*command).returncode != 0 or "FATAL" in self.plain(program).stderr:
            self.skipTest(f"no {compiler} with a ThreadSanitizer that runs here")
        self.assertEqual(self.unchanged(program).stderr, "")
        self.assertIn("sharing.c", self.unchanged(program, "racing", status=66).stderr)

    def test_gccs_shared_one_reports_only_the_programs_races(self):
        self.check("gcc")

    def test_clangs_static_one_reports_only_the_programs_races(self):
        self.check("clang")


class RealRuntimes(ProcessTest):
    """Without a driver the calls fail, and must fail alike."""

    def plugin_for(self, major):
        toolkits = (INCLUDE.parent, SOURCE / f".deps/cudart-{major}/targets/x86_64-linux")
        libraries = [file for toolkit in toolkits for file in toolkit.glob(f"lib*/libcudart.so.{major}")]
        if not libraries:
            self.skipTest(f"no real libcudart.so.{major}")
        library, plugin = libraries[0], self.folder / f"user{major}.so"
        flags = ("-shared", "-fPIC", "-g", f"-I{library.parents[1]}/include", f"-Wl,-rpath,{library.parent}")
        output_of(CC, *flags, SOURCES / "runtime_user.c", library, "-o", plugin)
        return plugin

    def versions_reached(self, *words):
        env = {"LD_LIBRARY_PATH": ""}
        run = self.launched("--trace=cudaMalloc", "--json=findings.json", HOST, *words, env=env)
        self.assertEqual((run.returncode, run.stdout), (0, self.plain(HOST, *words, env=env).stdout), run.stderr)
        self.assertEqual(len(re.findall(r"trace: cudaMalloc\(", run.stderr)), words.count("use_runtime"), run.stderr)
        self.assertEqual([finding for finding in self.findings() if finding["severity"] != "note"], [])
        pairs = re.findall(r"built for (\d+), running on (\d+)", run.stdout)
        self.assertTrue(all(built == running for built, running in pairs), pairs)
        return [int(running) for _, running in pairs]

    def test_each_alone_and_again_after_dlclose(self):
        for major in (12, 13):
            with self.subTest(major):
                visit = (self.plugin_for(major), "use_runtime", "close")
                self.assertEqual(self.versions_reached(*visit, *visit), [major] * 2)

    def test_both_in_one_process(self):
        old, new = self.plugin_for(12), self.plugin_for(13)
        words = (f"+{new}", "use_runtime", old, "use_runtime", new, "use_runtime")
        self.assertEqual(self.versions_reached(*words), [13, 12, 13])
