"""A Slurm cluster of one node, with daemons, key and ports of its own. It needs no set-up of the machine."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from contextlib import ExitStack
from pathlib import Path

PATH = f"{os.environ.get('PATH', os.defpath)}:/usr/sbin"
COMMANDS = ("munged", "slurmctld", "slurmd", "sinfo", "srun", "squeue", "scancel")
GPUS = 4

SETTINGS = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
TmpFS={folder}
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
GresTypes=gpu
KillWait=10
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs={gpus} Gres=gpu:{gpus}
PartitionName=all Nodes=node Default=YES State=UP
"""


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


class Slurm:
    """Raises SkipTest where Slurm is absent or cannot run. `cleanup` takes the functions that stop it."""

    def __init__(self, cleanup):
        if missing := [name for name in COMMANDS if not shutil.which(name, path=PATH)]:
            raise unittest.SkipTest(f"Slurm is not installed: there is no {missing[0]}")
        folder = tempfile.TemporaryDirectory()
        cleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.cleanup = cleanup
        self.daemons = {}
        # No variable of a real cluster's may lead a command there.
        self.variables = {"PATH": PATH, "SLURM_CONF": str(self.folder / "slurm.conf")}
        self.configure()
        files = [f"--{name}-file={self.folder}/munge.{name}" for name in ("key", "pid", "seed")]
        self.start("munged", "--foreground", f"--socket={self.folder}/munge.socket", *files)
        self.wait_until((self.folder / "munge.socket").exists)
        self.start("slurmctld", "-D")
        self.start("slurmd", "-D", "-N", "node")
        self.wait_until(lambda: self.ask("sinfo", "--noheader", "--format=%t") == "idle")
        cleanup(self.cancel_jobs)

    def configure(self):
        self.folder.chmod(0o755)
        (self.folder / "munge.key").touch(0o600)
        (self.folder / "munge.key").write_bytes(os.urandom(128))
        for name in ("state", "spool"):
            (self.folder / name).mkdir()
        controller_port, node_port = free_ports(2)
        values = {"host": socket.gethostname().split(".")[0], "user": getpass.getuser(), "folder": self.folder}
        settings = SETTINGS.format(controller_port=controller_port, node_port=node_port, gpus=GPUS, **values)
        (self.folder / "slurm.conf").write_text(settings)
        # Slurm numbers the GPUs by their files.
        for number in range(GPUS):
            (self.folder / f"gpu{number}").symlink_to(os.devnull)
        (self.folder / "gres.conf").write_text(f"Name=gpu File={self.folder}/gpu[0-{GPUS - 1}]\n")

    def start(self, name, *arguments):
        with open(self.folder / f"{name}.log", "w") as log:
            how = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "cwd": self.folder}
            self.daemons[name] = subprocess.Popen([name, *arguments], env=self.variables, **how)
        self.cleanup(self.stop, self.daemons[name])

    @staticmethod
    def stop(daemon):
        daemon.terminate()
        try:
            daemon.wait(10)
        except subprocess.TimeoutExpired:
            daemon.kill()
            daemon.wait()

    def ask(self, *command):
        run = subprocess.run(command, env=self.variables, capture_output=True, text=True, timeout=60, check=False)
        return (run.stdout + run.stderr).strip()

    def wait_until(self, is_ready):
        deadline = time.monotonic() + 60
        while not is_ready():
            ended = [name for name, daemon in self.daemons.items() if daemon.poll() is not None]
            if ended or time.monotonic() > deadline:
                name = (ended or list(self.daemons))[-1]
                last_words = " ".join((self.folder / f"{name}.log").read_text().splitlines()[-2:])
                raise unittest.SkipTest(f"Slurm cannot run here: {last_words}")
            time.sleep(0.1)

    def cancel_jobs(self):
        self.ask("scancel", "--partition=all")
        deadline = time.monotonic() + 20
        while self.ask("squeue", "--noheader") and time.monotonic() < deadline:
            time.sleep(0.2)
