#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <cusolverDn.h>
#include <cusparse.h>

#include "tests/unit/catch.hpp"

TEST_CASE("cuBLAS reads its scalars on the side that the pointer mode names") {
  cublasHandle_t handle;
  REQUIRE(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS);
  double values[] = {3, 5};
  double* device;
  REQUIRE(cudaMalloc(reinterpret_cast<void**>(&device), sizeof values) == cudaSuccess);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyDefault);
  CHECK(cublasDscal(handle, 1, &values[0], device + 1, 1) == CUBLAS_STATUS_SUCCESS);
  CHECK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE) == CUBLAS_STATUS_SUCCESS);
  CHECK(cublasDscal(handle, 1, device, device + 1, 1) == CUBLAS_STATUS_SUCCESS);
  cudaMemcpy(values, device, sizeof values, cudaMemcpyDefault);
  CHECK(values[1] == 45);
  cublasPointerMode_t mode{};
  CHECK(cublasGetPointerMode(handle, &mode) == CUBLAS_STATUS_SUCCESS);
  CHECK(mode == CUBLAS_POINTER_MODE_DEVICE);
  cublasAtomicsMode_t atomics;
  CHECK(cublasGetAtomicsMode(handle, &atomics) == CUBLAS_STATUS_NOT_SUPPORTED);
  cudaFree(device);
  cublasDestroy(handle);
}

TEST_CASE("a generated handle keeps its stream, answers size queries, and ends once") {
  cusolverDnHandle_t handle;
  REQUIRE(cusolverDnCreate(&handle) == CUSOLVER_STATUS_SUCCESS);
  cudaStream_t stream = nullptr;
  CHECK(cusolverDnSetStream(handle, cudaStreamPerThread) == CUSOLVER_STATUS_SUCCESS);
  CHECK(cusolverDnGetStream(handle, &stream) == CUSOLVER_STATUS_SUCCESS);
  CHECK(stream == cudaStreamPerThread);
  int sizes[2] = {};
  CHECK(cusolverDnDgetrf_bufferSize(handle, 4, 4, nullptr, 4, sizes) == CUSOLVER_STATUS_SUCCESS);
  CHECK((sizes[0] == 1024 && sizes[1] == 0));
  cusolverDeterministicMode_t mode;
  CHECK(cusolverDnGetDeterministicMode(handle, &mode) == CUSOLVER_STATUS_NOT_SUPPORTED);
  CHECK(cusolverDnDestroy(handle) == CUSOLVER_STATUS_SUCCESS);
  CHECK(cusolverDnDestroy(handle) == CUSOLVER_STATUS_NOT_INITIALIZED);
}

TEST_CASE("cuFFT's plans are small numbers, which are reused") {
  cufftHandle first, second, third;
  REQUIRE(cufftPlan1d(&first, 8, CUFFT_C2C, 1) == CUFFT_SUCCESS);
  REQUIRE(cufftCreate(&second) == CUFFT_SUCCESS);
  CHECK((first == 1 && second == 2));
  CHECK(cufftDestroy(first) == CUFFT_SUCCESS);
  CHECK(cufftSetStream(first, nullptr) == CUFFT_INVALID_PLAN);
  REQUIRE(cufftCreate(&third) == CUFFT_SUCCESS);
  CHECK(third == first);
}

TEST_CASE("descriptors are made, but their contents are not modelled") {
  cusparseDnVecDescr_t vector;
  REQUIRE(cusparseCreateDnVec(&vector, 4, nullptr, CUDA_R_64F) == CUSPARSE_STATUS_SUCCESS);
  void* values;
  CHECK(cusparseDnVecGetValues(vector, &values) == CUSPARSE_STATUS_NOT_SUPPORTED);
  CHECK(cusparseDestroyDnVec(vector) == CUSPARSE_STATUS_SUCCESS);
  cublasLtMatrixLayout_t layout;
  REQUIRE(cublasLtMatrixLayoutCreate(&layout, CUDA_R_64F, 2, 2, 2) == CUBLAS_STATUS_SUCCESS);
  CHECK(cublasLtMatrixLayoutDestroy(layout) == CUBLAS_STATUS_SUCCESS);
}
