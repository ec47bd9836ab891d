"""Runs a program under gdb and --on-error=trap."""

import re
import shutil
import subprocess

from harness import LAUNCHER


def under_gdb(test, commands, *command, env=None):
    """gdb runs the commands once the program has stopped. Standard output has all that both have printed."""
    gdb = [shutil.which("gdb") or test.skipTest("gdb is not installed"), "-nx", "-batch", "-ex", "run"]
    if "exited normally" not in test.plain(*gdb, "/bin/true").stdout:
        test.skipTest("gdb cannot trace here")
    asked = [word for each in commands for word in ("-ex", each)]
    run = test.plain(*gdb, *asked, "--args", LAUNCHER, "--on-error=trap", *command, env=env, stderr=subprocess.STDOUT)
    return run.stdout


def printed(output):
    """The values that `print` has shown."""
    return re.findall(r"^\$\d+ = (.*)", output, re.MULTILINE)


def selected_line(output):
    """The FILE:LINE of the first frame that `frame` or `up` has shown."""
    return re.findall(r"^#\d+ .* at \S*?([\w.]+:\d+)$", output, re.MULTILINE)[0]
