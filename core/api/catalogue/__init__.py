"""Every function that cusleuth knows, each described once. docs/architecture.md says how to add one."""

from . import cublas, driver, openacc, runtime_control, runtime_copies, runtime_memory
from .model import Function

FUNCTIONS: list[Function] = [
    *runtime_memory.FUNCTIONS,
    *runtime_copies.FUNCTIONS,
    *runtime_control.FUNCTIONS,
    *driver.FUNCTIONS,
    *cublas.FUNCTIONS,
    *openacc.FUNCTIONS,
]
