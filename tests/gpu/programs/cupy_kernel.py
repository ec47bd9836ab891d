from pathlib import Path

import cupy
import numpy

weigh = cupy.RawKernel(Path(__file__).with_name("weighted.cu").read_text(), "weigh", options=("-lineinfo",))
# CuPy's pool rounds a block up to 512 bytes, which would hide the overrun.
cupy.cuda.set_allocator(None)
values, result = cupy.asarray(numpy.arange(100, dtype="f")), cupy.empty(100, dtype="f")
weigh((1,), (100,), (values, result, numpy.int32(0)))
print("sum", result.get().sum())
weigh((1,), (100,), (values, result, numpy.int32(1)))
cupy.cuda.Device().synchronize()
