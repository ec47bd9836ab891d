"""An installed tree is complete, and can be moved."""

import os
import re

from harness import BUILD, SOURCE, STEPS, ProcessTest, output_of


class InstalledTree(ProcessTest):
    def install_and_move(self, name):
        output_of(os.environ["CMAKE"], "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / name)

    def test_runs_from_its_own_files(self):
        for name in ("moved", "with a space"):
            with self.subTest(name):
                tree = self.install_and_move(name)
                run = self.plain(tree / "bin/cusleuth", "sh", "-c", '"$0" overrun', STEPS, env={"LD_DEBUG": "files"})
                self.assertRegex(run.stderr, r"--> steps.c:\d+ in overrun")
                started = re.findall(r"calling init: (.*(?:cusleuth|libdw|libunwind).*)", run.stderr)
                self.assertIn(f"{tree}/lib/cusleuth/csldw.so.1", started)
                self.assertEqual([path for path in started if not path.startswith((str(tree), str(BUILD / "sim")))], [])

    def test_path_that_the_loader_cannot_take(self):
        run = self.plain(self.install_and_move("a:b") / "bin/cusleuth", "true")
        self.assertEqual(run.returncode, 2)
        self.assertIn("move it to a path without ':'", run.stderr)

    def test_contents(self):
        tree = self.install_and_move("moved")
        files = [path for path in tree.rglob("*") if not path.is_dir()]
        self.assertEqual({path.name for path in files} & {path.name for path in (BUILD / "sim").iterdir()}, set())
        for path in files:
            self.assertTrue(path.resolve(strict=True).is_relative_to(tree), path)
            if path.read_bytes().startswith(b"\x7fELF"):
                output_of("objcopy", "--strip-debug", path, self.folder / "stripped")
                self.assertNotIn(os.fsencode(BUILD), (self.folder / "stripped").read_bytes(), path)

    def test_notices_cover_every_private_copy(self):
        tree = self.install_and_move("moved")
        self.assertEqual((tree / "share/doc/cusleuth/LICENSE").read_text(), (SOURCE / "LICENSE").read_text())
        notice = (tree / "share/doc/cusleuth/THIRD_PARTY.md").read_text()
        copies = [path.name.split(".")[0] for path in tree.glob("lib/cusleuth/csl*")]
        self.assertIn("csldw", copies)
        self.assertEqual([name for name in copies if f"`{name}`" not in notice], [])
