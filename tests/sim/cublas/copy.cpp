// The helpers that move matrices and vectors between the host and the device.
#include "cublas/call.hpp"
#include "model/sizes.hpp"
#include "model/transfer.hpp"

using namespace sim;

namespace {

enum Direction { upload, download };

struct Strided {
  const void* address;
  int64_t stride;  // in elements
};

// Whatever the runtime underneath would refuse becomes a mapping error.
cublasStatus_t move_columns(Direction direction, int64_t rows, int64_t columns, int64_t element_bytes, Strided from,
                            Strided to, cudaStream_t stream) {
  SIM_TRY(demand(element_bytes > 0 && from.stride > 0 && to.stride > 0));
  if (rows == 0 || columns == 0) return CUBLAS_STATUS_SUCCESS;
  SIM_TRY(demand(columns > 0 && from.stride >= rows && to.stride >= rows, CUBLAS_STATUS_MAPPING_ERROR));
  const Status status = copy({to.address, direction == upload, times(to.stride, element_bytes)},
                             {from.address, direction == download, times(from.stride, element_bytes)},
                             {times(rows, element_bytes), static_cast<size_t>(columns)}, {stream, any_owner});
  return demand(status == cudaSuccess, CUBLAS_STATUS_MAPPING_ERROR);
}

cublasStatus_t move_matrix(const char* function, Direction direction, int64_t rows, int64_t columns,
                           int64_t element_bytes, Strided from, Strided to, cudaStream_t stream = cudaStreamLegacy) {
  return blas_call(function, CUBLAS_STATUS_MAPPING_ERROR, [&] {
    SIM_TRY(demand(rows >= 0 && columns >= 0));
    return move_columns(direction, rows, columns, element_bytes, from, to, stream);
  });
}

cublasStatus_t move_vector(const char* function, Direction direction, int64_t count, int64_t element_bytes,
                           Strided from, Strided to, cudaStream_t stream = cudaStreamLegacy) {
  return blas_call(function, CUBLAS_STATUS_MAPPING_ERROR,
                   [&] { return move_columns(direction, 1, count, element_bytes, from, to, stream); });
}

}  // namespace

#define HELPERS(Verb, direction, suffix, Int)                                                                       \
  extern "C" cublasStatus_t cublas##Verb##Matrix##suffix(Int rows, Int cols, Int size, const void* a, Int lda,      \
                                                         void* b, Int ldb) {                                        \
    return move_matrix(__func__, direction, rows, cols, size, {a, lda}, {b, ldb});                                  \
  }                                                                                                                 \
  extern "C" cublasStatus_t cublas##Verb##MatrixAsync##suffix(Int rows, Int cols, Int size, const void* a, Int lda, \
                                                              void* b, Int ldb, cudaStream_t stream) {              \
    return move_matrix(__func__, direction, rows, cols, size, {a, lda}, {b, ldb}, stream);                          \
  }                                                                                                                 \
  extern "C" cublasStatus_t cublas##Verb##Vector##suffix(Int n, Int size, const void* x, Int incx, void* y,         \
                                                         Int incy) {                                                \
    return move_vector(__func__, direction, n, size, {x, incx}, {y, incy});                                         \
  }                                                                                                                 \
  extern "C" cublasStatus_t cublas##Verb##VectorAsync##suffix(Int n, Int size, const void* x, Int incx, void* y,    \
                                                              Int incy, cudaStream_t stream) {                      \
    return move_vector(__func__, direction, n, size, {x, incx}, {y, incy}, stream);                                 \
  }

HELPERS(Set, upload, , int)
HELPERS(Get, download, , int)
HELPERS(Set, upload, _64, int64_t)
HELPERS(Get, download, _64, int64_t)
