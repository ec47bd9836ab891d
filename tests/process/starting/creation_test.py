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
        for failure, step in (
            ("cublasCreate:1", "scale"),
            ("cufftPlan1d:5", "transform"),
            ("cudaStreamCreate:1", "queue"),
        ):
            with self.subTest(failure):
                words = f"summary.*{failure.split(':')[0]} at .*, and 2 later failures"
                self.finds("error[api-error]", words, self.careless, step, env={"SIM_FAIL": failure})

    def test_after_a_warning_the_first_use_is_the_error(self):
        for failure, step in (("cublasCreate:3", "scale"), ("cudaStreamCreate:2", "queue")):
            with self.subTest(failure):
                kinds = "warning[api-error] error[bad-handle]"
                self.finds(
                    kinds, "summary.*bad-handle.*, and 1 later failure", self.careless, step, env={"SIM_FAIL": failure}
                )

    def test_another_bad_handle_keeps_its_finding(self):
        env = {"SIM_FAIL": "cudaStreamCreate:1"}
        self.finds("error[api-error] error[bad-handle]", "0x4560", self.careless, "queue", "other-stream", env=env)
