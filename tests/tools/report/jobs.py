"""The totals of whole jobs, as the library writes them."""

from itertools import count

from logs import ReportTest
from records import frame

START = 1790000000
RUNS = count()


def gpu(number, **changes):
    fields = {"uuid": f"uuid-{number}", "name": "NVIDIA H200", "bus_id": f"0000:0{number}:00.0", "memory": 140 << 30}
    return {**fields, **changes}


FOUR = [gpu(number) for number in range(4)]


def use(number, kind="work", visible=FOUR, interface="cuda"):
    return {"record": "gpu", "number": number, "use": kind, "interface": interface, "visible": visible}


def state(where, names=(), call=None, seconds=3400, signal="SIGTERM", stack=()):
    fields = {"in": where, "names": list(names), "call": call, "seconds": seconds, "signal": signal}
    return {"record": "state", **fields, "stack": list(stack), "site": 0}


def in_kernel(*names, **changes):
    launch = [frame(41, "solver::step", "/src/app/step.f90")]
    return state("kernel", names or ["equilibrate"], **{"call": "cudaDeviceSynchronize", "stack": launch, **changes})


def in_mpi(line=88, call="MPI_Allreduce", **changes):
    return state("call", call=call, stack=[frame(line, "solver::residual", "/src/app/norm.f90")], **changes)


def end(signal=None):
    incomplete = signal and f"it was ended by {signal}"
    return {"record": "end", "findings": 0, "lost": 0, "errors": 0, "incomplete": incomplete}


KILLED = end("SIGTERM")
WENT_ON = {"record": "state", "in": None, "time": None}


def totals(rank, *records, ranks=4, host="node0", at=0, step=1, **start):
    """A process that starts `at` seconds into the day, and writes a record after each `step`."""
    run = next(RUNS)
    process = {"schema": 1, "pid": 1000 + run, "host": host, "rank": rank, "run": f"{run:x}"}
    first = {"record": "start", "ranks": ranks, "program": "/src/app/solver", "log": "log", **start}
    begin = START + at + (rank or 0) % 100 / 1000
    return [{**process, "time": begin + i * step, **record} for i, record in enumerate([first, *records])]


class JobTest(ReportTest):
    def process(self, rank, *records, log="log", **how):
        """Appends to the log's totals, and gives the records."""
        path = self.folder / f"logs/{log}.totals"
        written = totals(rank, *records, **how)
        self.log(path, path.read_bytes() if path.exists() else b"", *written)
        return written

    def hung_job(self, **how):
        for rank in range(4):
            self.process(rank, in_kernel() if rank == 3 else in_mpi(seconds=3398 + rank), KILLED, **how)

    def clear(self):
        for file in self.folder.glob("logs/*"):
            file.unlink()
