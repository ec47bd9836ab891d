"""Usage: generate.py CUDA_INCLUDE OUT_DIR [EXPORT...]. Writes the C++ that follows from the catalogue."""

import sys
from pathlib import Path

from catalogue import FUNCTIONS
from generator import descriptors, hooks, statuses


def main(include: str, folder: str, *other_exports: str) -> None:
    files = {
        "functions.hpp": descriptors.declarations(FUNCTIONS),
        "functions.cpp": descriptors.definitions(FUNCTIONS),
        "statuses.inc": statuses.tables(Path(include)),
        "hooks.cpp": hooks.definitions(FUNCTIONS),
        "exports.map": hooks.version_script(FUNCTIONS, list(other_exports)),
    }
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (Path(folder) / name).write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
