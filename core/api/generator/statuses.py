"""Writes each library's status names, as its header has them. A statically linked runtime cannot be asked."""

import re
from pathlib import Path

from .descriptors import array

ENUMERATORS = {
    "runtime": ("driver_types.h", r"cudaSuccess|cudaError\w+"),
    "driver": ("cuda.h", r"CUDA_SUCCESS|CUDA_ERROR_\w+"),
    "cublas": ("cublas_api.h", r"CUBLAS_STATUS_\w+"),
}


def tables(include: Path) -> str:
    text = ""
    for library, (header, names) in ENUMERATORS.items():
        found = re.findall(rf"^\s*({names})\s*=\s*(\d+)", (include / header).read_text(errors="replace"), re.MULTILINE)
        if not found:
            raise SystemExit(f"{include / header} holds no status names")
        text += array("Choice", f"{library}_statuses", [f'{{"{name}", {value}}}' for name, value in found])
    return text
