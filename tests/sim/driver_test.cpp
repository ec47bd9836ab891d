// The driver's own allocators, copies and memsets.
#include <cuda.h>

#include <array>
#include <cstdint>

#include "tests/unit/catch.hpp"

namespace {

void start() {
  CUcontext context = nullptr;
  REQUIRE(cuInit(0) == CUDA_SUCCESS);
  REQUIRE(cuDevicePrimaryCtxRetain(&context, 0) == CUDA_SUCCESS);
  REQUIRE(cuCtxSetCurrent(context) == CUDA_SUCCESS);
}

}  // namespace

TEST_CASE("the driver fills and copies pitched rows") {
  start();
  CUdeviceptr rows = 0;
  size_t pitch = 0;
  REQUIRE(cuMemAllocPitch(&rows, &pitch, 8, 2, 4) == CUDA_SUCCESS);
  CHECK(cuMemsetD2D16(rows, pitch, 0x1234, 4, 2) == CUDA_SUCCESS);
  CHECK(cuMemsetD32(rows + pitch + 4, 0x00020001, 1) == CUDA_SUCCESS);
  CHECK(cuMemsetD32(rows + 2, 0, 1) == CUDA_ERROR_INVALID_VALUE);
  CHECK(cuMemsetD2D8(rows, pitch, 0, 8, 3) == CUDA_ERROR_INVALID_VALUE);

  std::array<std::uint16_t, 4> corner{};
  CUDA_MEMCPY2D copy{};
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.srcDevice = rows;
  copy.srcPitch = pitch;
  copy.srcXInBytes = copy.WidthInBytes = 4;
  copy.dstMemoryType = CU_MEMORYTYPE_HOST;
  copy.dstHost = corner.data();
  copy.Height = 2;
  CHECK(cuMemcpy2D(&copy) == CUDA_SUCCESS);
  CHECK(corner == std::array<std::uint16_t, 4>{0x1234, 0x1234, 1, 2});
  copy.srcY = 1;
  CHECK(cuMemcpy2D(&copy) == CUDA_ERROR_INVALID_VALUE);
  CHECK(cuMemFree(rows) == CUDA_SUCCESS);
}

TEST_CASE("reserved addresses have memory only while they are mapped") {
  start();
  constexpr size_t bytes = 2 << 20;
  const CUmemAllocationProp properties{};
  CUmemGenericAllocationHandle memory = 0;
  CUdeviceptr range = 0;
  REQUIRE(cuMemAddressReserve(&range, bytes, 0, 0, 0) == CUDA_SUCCESS);
  REQUIRE(cuMemCreate(&memory, bytes, &properties, 0) == CUDA_SUCCESS);
  CHECK(cuMemsetD8(range, 0, 1) == CUDA_ERROR_INVALID_VALUE);
  CHECK(cuMemMap(range, bytes, 0, memory, 0) == CUDA_SUCCESS);
  CHECK(cuMemsetD8(range, 0, 1) == CUDA_SUCCESS);
  CHECK(cuMemUnmap(range, bytes) == CUDA_SUCCESS);
  CHECK(cuMemsetD8(range, 0, 1) == CUDA_ERROR_INVALID_VALUE);
  CHECK(cuMemAddressFree(range, bytes) == CUDA_SUCCESS);
}

TEST_CASE("imported memory has the original's size, and is closed rather than freed") {
  start();
  CUdeviceptr original = 0;
  CUdeviceptr imported = 0;
  CUipcMemHandle handle{};
  REQUIRE(cuMemAlloc(&original, 100) == CUDA_SUCCESS);
  CHECK(cuIpcOpenMemHandle(&imported, handle, 1) == CUDA_ERROR_INVALID_VALUE);
  REQUIRE(cuIpcGetMemHandle(&handle, original) == CUDA_SUCCESS);
  REQUIRE(cuIpcOpenMemHandle(&imported, handle, 1) == CUDA_SUCCESS);
  CHECK(cuMemsetD8(imported, 0, 100) == CUDA_SUCCESS);
  CHECK(cuMemsetD8(imported, 0, 101) == CUDA_ERROR_INVALID_VALUE);
  CHECK(cuMemFree(imported) == CUDA_ERROR_INVALID_VALUE);
  CHECK(cuIpcCloseMemHandle(imported) == CUDA_SUCCESS);
  CHECK(cuMemFree(original) == CUDA_SUCCESS);
}
