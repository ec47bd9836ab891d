#pragma once

// The CUDA major version that this copy of cudart or cuBLAS poses as. It also marks the handles that the copy makes.
extern const int library_major;
