"""Usage: embed_page.py PAGE_FOLDER OUTPUT. Joins the page's files into the C++ strings that html.cpp includes."""

import base64
import hashlib
import re
import sys
from pathlib import Path

SCRIPTS = ("elements.js", "faults.js", "states.js", "memory.js", "main.js")


def permit(code: str) -> str:
    """The page's policy lets exactly this code run, and nothing else."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


def main(folder: Path, output: Path) -> None:
    style = (folder / "style.css").read_text("utf-8")
    script = '"use strict";\n' + "\n".join((folder / name).read_text("utf-8") for name in SCRIPTS)
    page = (folder / "index.html").read_text("utf-8")
    page = page.replace("@POLICY@", f"default-src 'none'; style-src {permit(style)}; script-src {permit(script)}")
    page = page.replace("@STYLE@", style).replace("@SCRIPT@", script)
    parts = ",\n".join(f'R"page({part})page"' for part in re.split("@TEXT@|@DATA@", page))
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(f"constexpr std::string_view page_parts[] = {{\n{parts}}};\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
