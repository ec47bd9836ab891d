"""The OpenACC runtime routines, with the specification's argument names, and libgomp's entries for directives."""

from dataclasses import replace

from .model import Argument, Effect, Function
from .words import (
    C_SIZE,
    Library,
    allocates,
    indirect,
    integer,
    memory,
    opaque,
    reads,
    released,
    releases,
    size,
    writes,
)

openacc = Library("openacc", returns="nothing")
FUNCTIONS = openacc.functions

BYTES = size("bytes")
QUEUE = integer("async_arg")
TO_DEVICE = writes("data_dev_dest", "device", "bytes")
FROM_DEVICE = reads("data_dev_src", "device", "bytes")
HOST_ARRAY = memory("data_arg", "covers", "host", "bytes")


def with_async_form(function: Function) -> None:
    openacc.variant(replace(function, returns="nothing"), "_async", QUEUE)


openacc("acc_malloc", BYTES, does=allocates("acc_block", None, "bytes"), returns="address")
openacc("acc_free", released("data_dev"), does=releases("data_dev", "acc_block", "acc_host_block"))
openacc("acc_deviceptr", opaque("data_arg"), does=Effect("locates", subject="data_arg"), returns="address")
BINDS = Effect("binds", subject="data_arg", asked="bytes")
openacc("acc_map_data", HOST_ARRAY, memory("data_dev", "covers", "device", "bytes"), BYTES, does=BINDS)
openacc("acc_unmap_data", memory("data_arg", "covers", "present", "1"), does=Effect("unbinds", subject="data_arg"))

with_async_form(openacc("acc_memcpy_to_device", TO_DEVICE, reads("data_host_src", "host", "bytes"), BYTES))
with_async_form(openacc("acc_memcpy_from_device", writes("data_host_dest", "host", "bytes"), FROM_DEVICE, BYTES))
device_copy = openacc("acc_memcpy_device", TO_DEVICE, FROM_DEVICE, BYTES)
with_async_form(device_copy)

# PGI's Fortran entry takes the pointers by reference and the count by value.
openacc.add(
    replace(
        device_copy,
        symbol="acc_memcpy_device_",
        arguments=(indirect(TO_DEVICE), indirect(FROM_DEVICE), BYTES),
        binds="acc_memcpy_device",
    )
)

# Exit routines may name data that is gone, and acc_create may name a host range that is only reserved.
ANY_ARRAY = opaque("data_arg")
MAPS = Effect("maps", subject="data_arg", asked="bytes")
for verb, array in (("copyin", HOST_ARRAY), ("create", ANY_ARRAY)):
    older = (f"acc_p{verb}", f"acc_present_or_{verb}")
    with_async_form(openacc(f"acc_{verb}", array, BYTES, does=MAPS, returns="address", aliases=older))
for verb in ("copyout", "delete"):
    with_async_form(openacc(f"acc_{verb}", ANY_ARRAY, BYTES, does=replace(MAPS, name="unmaps")))
    with_async_form(openacc(f"acc_{verb}_finalize", ANY_ARRAY, BYTES, does=replace(MAPS, name="finalizes")))

for side in ("device", "self"):
    with_async_form(openacc(f"acc_update_{side}", ANY_ARRAY, BYTES, does=replace(MAPS, name="updates")))
for verb, effect in (("attach", "attaches"), ("detach", "detaches"), ("detach_finalize", "detaches_finally")):
    with_async_form(openacc(f"acc_{verb}", opaque("ptr_addr"), does=Effect(effect, subject="ptr_addr")))

# These tell whether the user has chosen the host.
openacc("acc_init", integer("dev_type"))
openacc("acc_set_device_type", integer("dev_type"))
openacc("acc_set_device_num", integer("dev_num"), integer("dev_type"))
openacc("acc_shutdown", integer("dev_type"), does=Effect("shuts_down"))

# These have no operands. They put the queues' work in order.
WAITED = integer("wait_arg")
openacc("acc_wait", WAITED, aliases=("acc_async_wait",))
openacc("acc_wait_all", aliases=("acc_async_wait_all",))
openacc("acc_wait_async", WAITED, QUEUE)
openacc("acc_wait_all_async", QUEUE)
openacc.with_int_result("acc_async_test", WAITED)
openacc.with_int_result("acc_async_test_all")
openacc("acc_get_cuda_stream", QUEUE, returns="address")
openacc.with_int_result("acc_set_cuda_stream", QUEUE, opaque("stream"))

# The compiler writes these calls, so only their clauses can be wrong. core/sources/libgomp.cpp reads those.
CLAUSES = (opaque("mapnum", C_SIZE), opaque("hostaddrs"), opaque("sizes"), opaque("kinds"))


def directive(library: Library, name: str, title: str, effect: str, *arguments: Argument) -> None:
    """A compute construct launches kernels, or runs the user's code on the host, so no frame of ours may stay."""
    names = [argument.name for argument in arguments]
    does = Effect(effect, subject="mapnum" if "mapnum" in names else None)
    function = Function(library.name, name, name, arguments, does, "nothing", title=title)
    waits = "num_waits" if "num_waits" in names else None
    library.add(replace(function, variadic_count=waits, looks_ahead=effect == "computes"))


FLAGS = integer("flags")
WAITS = (integer("async"), integer("num_waits"))
directive(openacc, "GOACC_data_start", "a data region", "opens_data", FLAGS, *CLAUSES)
directive(openacc, "GOACC_data_end", "the end of a data region", "closes_data")
directive(openacc, "GOACC_declare", "declare", "applies_clauses", FLAGS, *CLAUSES)
for entry, title in (("enter", "enter data"), ("exit", "exit data"), ("enter_exit", "enter data or exit data")):
    directive(openacc, f"GOACC_{entry}_data", title, "applies_clauses", FLAGS, *CLAUSES, *WAITS)
directive(openacc, "GOACC_update", "update", "updates", FLAGS, *CLAUSES, *WAITS)
directive(openacc, "GOACC_parallel_keyed", "a compute construct", "computes", FLAGS, opaque("fn"), *CLAUSES)
directive(openacc, "GOACC_wait", "wait", "none", *WAITS)
