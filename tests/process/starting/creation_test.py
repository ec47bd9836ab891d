"""The failures that follow a failed creation of a handle fold under it."""

from building import stand_in
from starting import StartingTest


class Creations(StartingTest):
    def setUp(self):
        super().setUp()
        self.careless = self.program(
            "careless.c", "-DWITH_MATH", *map(stand_in, ("libcublas", "libcufft", "libcudart"))
        )

    def test_uses_of_what_was_left_fold(self):
        for failure, step, kind in (
            ("cublasCreate:1", "scale", "error"),
            ("cublasCreate:3", "scale", "warning"),
            ("cufftPlan1d:5", "transform", "error"),
            ("cudaStreamCreate:2", "queue", "warning"),
        ):
            with self.subTest(failure):
                words = f"summary.*{failure.split(':')[0]} at .*, and 2 later failures"
                self.finds(f"{kind}[api-error]", words, self.careless, step, env={"SIM_FAIL": failure})

    def test_another_bad_handle_keeps_its_finding(self):
        env = {"SIM_FAIL": "cudaStreamCreate:2"}
        self.finds("warning[api-error] error[bad-handle]", "0x4560", self.careless, "queue", "other-stream", env=env)
