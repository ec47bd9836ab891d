"""What a report holds, in text and in JSON."""

import contextlib
import os
import pty
import signal

from harness import OVERRUN, PROGRAMS, STEPS, ProcessTest, line_of

OVERRUN_LINE = line_of("steps.c", 'show("overrun"')
ADVICE = "compile with -g"


class Contents(ProcessTest):
    def test_text(self):
        text = self.launched(STEPS, "overrun").stderr
        self.assertIn(f"cusleuth: {OVERRUN}: cudaMemcpy", text)
        self.assertIn(f"--> steps.c:{OVERRUN_LINE} in overrun\n", text)
        self.assertIn(f'{OVERRUN_LINE} |   show("overrun", cudaMemcpy(', text)
        self.assertRegex(text, r">  1 dst +0x")
        self.assertRegex(text, rf"stack:\n +#0 overrun +steps.c:{OVERRUN_LINE}\n +#1 main +steps.c:\d+\ncusleuth: ")
        self.assertNotIn(ADVICE, text)

    def test_json(self):
        self.unchanged(STEPS, "overrun", rules=["out-of-bounds"])
        (finding,) = self.findings()
        self.assertEqual([finding[key] for key in ("schema", "severity", "api")], [1, "error", "cudaMemcpy"])
        self.assertIn("3000", finding["message"])
        self.assertIn("dst", finding["culprits"])
        arguments = [(argument["position"], argument["name"]) for argument in finding["arguments"]]
        self.assertEqual(arguments, [(1, "dst"), (2, "src"), (3, "count"), (4, "kind")])
        self.assertEqual(finding["bounds"], {"allocation": 1000, "offset": 0, "bytes": 3000, "past_end": 2000})
        inner, outer = finding["stack"]
        self.assertEqual((inner["function"], inner["line"], outer["function"]), ("overrun", OVERRUN_LINE, "main"))
        self.assertTrue(inner["file"].endswith("/steps.c"))
        self.assertTrue(STEPS.samefile(inner["object"]))

    def test_written_before_a_crash_in_the_call(self):
        run = self.launched("--json=findings.json", "--log=log", STEPS, "crash")
        self.assertEqual(run.returncode, -signal.SIGSEGV)
        self.assertEqual([finding["api"] for finding in self.findings()], ["cudaMalloc"])
        self.assertIn("in crash_in_call", (self.folder / "log").read_text())

    def test_without_debug_info(self):
        faults, rules = ("overrun", "free-twice"), ["out-of-bounds", "bad-free"]
        self.unchanged(STEPS, *faults, rules=rules)
        culprits = [finding["culprits"] for finding in self.findings()]
        for program, function in (("steps_without_g", r"overrun\+0x\w+"), ("steps_stripped", r"\?")):
            with self.subTest(program):
                text = self.unchanged(PROGRAMS / program, *faults, rules=rules).stderr
                self.assertEqual([finding["culprits"] for finding in self.findings()], culprits)
                self.assertIsNone(self.findings()[0]["stack"][0]["line"])
                self.assertRegex(text, rf"#0 {function} +{program}\+0x")
                self.assertEqual(text.count(ADVICE), 1)

    def test_hostile_names_stay_text(self):
        source = os.fsencode(self.folder) + b'/evil\x1b[31m"\\\xff.c'
        with open(source, "wb") as file:
            file.write(b"line\x1b]0;title\x07 \xc2\x9b \xe2\x80\xae \xff caf\xc3\xa9\n")
        program = self.folder / 'a"\x1b[1m\t.out'
        program.write_bytes((PROGRAMS / "hostile_names").read_bytes())
        program.chmod(0o755)
        text = self.unchanged(program, rules=["out-of-bounds"]).stderr
        self.assertTrue(text.replace("\n", "").isprintable(), text)
        self.assertIn(r'evil\x1b[31m"\\xff.c:1', text)
        self.assertIn(r" \xc2\x9b \xe2\x80\xae \xff café", text)
        frame = self.findings()[0]["stack"][0]
        self.assertTrue(frame["file"].endswith('evil\x1b[31m"\\\ufffd.c'))
        self.assertIn(program.name, frame["object"])

    def test_hostile_symbol_stays_text(self):
        self.plain("objcopy", "--strip-debug", PROGRAMS / "hostile_names", "program")
        self.assertIn(r"evil\x1b[2J\xffname", self.unchanged("./program", rules=["out-of-bounds"]).stderr)
        self.assertEqual(self.findings()[0]["stack"][0]["function"], "evil\x1b[2J\ufffdname")


class Summary(ProcessTest):
    def test_counts_repeats_by_call_site(self):
        text = self.unchanged(STEPS, *["overrun"] * 3, "tiny-stack", rules=["out-of-bounds"] * 2).stderr
        heading, repeated, single = text.splitlines()[-3:]
        self.assertEqual(heading, "cusleuth: summary: 2 errors, 0 warnings")
        self.assertEqual(repeated, f"  {OVERRUN} cudaMemcpy at steps.c:{OVERRUN_LINE} in overrun, 3 times")
        self.assertTrue(single.endswith("in overrun_and_end"))

    def test_none_for_a_correct_program_or_a_note(self):
        self.assertEqual(self.launched("--tracer=off", STEPS, "correct").stderr, "")
        self.assertNotIn("summary", self.launched(STEPS, "count", env={"SIM_DEVICES": "0"}).stderr)

    def test_always_and_never(self):
        self.assertIn("calls seen: 8 by hooks", self.launched("--summary=always", STEPS, "correct").stderr)
        self.assertNotIn("summary", self.launched("--summary=never", STEPS, "overrun").stderr)


class Colour(ProcessTest):
    def on_terminal(self, *options, **env):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.launched(*options, STEPS, "overrun", env=env, stderr=terminal)
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # a terminal's end of file
            while chunk := os.read(screen, 4096):
                shown += chunk
        return shown.decode()

    def test_on_a_terminal(self):
        self.assertIn(f"\x1b[1;31m{OVERRUN}\x1b[0m", self.on_terminal())

    def test_nowhere_else(self):
        self.on_terminal("--log=log")
        texts = (self.on_terminal(NO_COLOR="1"), self.on_terminal(TERM="dumb"), self.launched(STEPS, "overrun").stderr)
        for text in (*texts, (self.folder / "log").read_text()):
            self.assertIn(OVERRUN, text)
            self.assertNotIn("\x1b", text)
