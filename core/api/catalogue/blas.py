"""cuBLAS: the handle's state, and the BLAS routines."""

from .model import Effect, Exclusion, Store
from .routines import MathLibrary
from .shapes import (
    auto,
    batched,
    length,
    matrix,
    on_device,
    operation,
    reshaped,
    scalar,
    scaled,
    strided,
    vector,
)
from .words import count, creates, destroys, handle, integer, result, size, stream

blas = MathLibrary("cublas")
ROUTINES = blas.routines

HANDLE = handle("handle", "cublas")
ALPHA, BETA = scalar("alpha"), scalar("beta")

blas("cublasCreate", result("handle"), does=creates("cublas", "handle"), stores=[Store("handle.mode", "1")])
blas("cublasDestroy", HANDLE, does=destroys("handle"), queues=False)
blas("cublasSetStream", HANDLE, stream("streamId"), stores=[Store("handle.stream", "streamId")])
blas("cublasSetPointerMode", HANDLE, auto("mode"), stores=[Store("handle.mode", "mode + 1")], queues=False)
blas("cublasGet(Stream|PointerMode|MathMode|AtomicsMode)", HANDLE, result("setting"), queues=False)
blas("cublasSet(MathMode|AtomicsMode)", HANDLE, integer("mode"), queues=False)
WORKSPACE = reshaped(on_device("workspace", "covers", "bytes", element="1", lenient=True), alignment="256")
blas("cublasSetWorkspace", HANDLE, WORKSPACE, size("bytes"), queues=False)
blas("cublasGetError", does=Effect("recalls"))

blas(
    "cublas(S|D|Sc|Dz)(nrm2|asum)|cublasI[sdcz]am(ax|in)",
    *(HANDLE, length("n"), vector("x", "reads", "n", "incx", when="incx > 0"), integer("incx")),
    scalar("result", "writes"),
)
blas("cublas([SDCZ]|Cs|Zd)scal", HANDLE, length("n"), ALPHA, vector("x", "writes", "n", "incx", "incx > 0"), integer("incx"))
blas(
    "cublas[SDCZ]axpy",
    *(HANDLE, length("n"), ALPHA, scaled(vector("x", "reads", "n", "incx")), integer("incx")),
    *(scaled(vector("y", "writes", "n", "incy")), integer("incy")),
)

SHAPE = (HANDLE, operation("transa"), operation("transb"), count("m"), count("n"), count("k"), ALPHA)
A, LDA = matrix("A", "reads", "plain(transa) ? m : k", "plain(transa) ? k : m", "lda", when="m && n")
B, LDB = matrix("B", "reads", "plain(transb) ? k : n", "plain(transb) ? n : k", "ldb", when="m && n")
C, LDC = matrix("C", "writes", "m", "n", "ldc")
A, B = scaled(A), scaled(B)
blas("cublas[HSDCZ]gemm(3m)?", SHAPE, A, LDA, B, LDB, BETA, C, LDC, apart=[Exclusion("C", "A"), Exclusion("C", "B")])
blas(
    "cublas[HSDCZ]gemm(3m)?Batched",
    *(SHAPE, batched(A, "batch"), LDA, batched(B, "batch"), LDB, BETA, batched(C, "batch"), LDC, count("batch")),
)
blas(
    "cublas[HSDCZ]gemm(3m)?StridedBatched",
    *(SHAPE, strided(A, "strideA", "batch"), LDA, auto("strideA"), strided(B, "strideB", "batch"), LDB, auto("strideB")),
    *(BETA, strided(C, "strideC", "batch"), LDC, auto("strideC"), count("batch")),
)
