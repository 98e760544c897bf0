"""Sweeps on a real Dask scheduler and worker processes, all on loopback."""

import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import pytest
from support import sweeping
from support.sweeping import WORDS, child, command, hear, recorded

from bitsleft.errors import CancelledError
from bitsleft.rules import tagged
from bitsleft.studies.openers import openers
from bitsleft.studies.solving import solve
from bitsleft.studies.sweeps import cluster
from bitsleft.work import Work

distributed = pytest.importorskip("distributed")
NEVER_HELD = 10**9


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 120)


class Cluster:
    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        self.scheduler = stack.enter_context(child("scheduler"))
        self.address = hear(self.scheduler, "ready")

    def add_worker(self, held_after=NEVER_HELD):
        worker = self.stack.enter_context(child("worker", self.address, self.folder, held_after))
        hear(worker, "ready")
        return worker

    def kill_scheduler(self):
        """Its port is held from then on, so that a client that retries reaches nobody else."""
        if self.scheduler.poll() is None:
            self.scheduler.kill()
            self.scheduler.wait()
            held = self.stack.enter_context(socket.socket())
            held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            with suppress(OSError):
                held.bind(("127.0.0.1", int(self.address.rpartition(":")[2])))

    @contextmanager
    def sweep(self, work=None, **options):
        """A sweep on another thread, which does not outlive a test that fails."""
        work = work or Work()
        options |= {"top": None, "scheduler": self.address, "work": work}
        with ThreadPoolExecutor(1) as pool:
            try:
                yield pool.submit(openers, sweeping.game(), "optimal", **options)
            finally:
                work.cancel()

    def run_on_workers(self, function, *arguments):
        with distributed.Client(self.address, timeout=120, set_as_default=False) as client:
            client.run(function, *arguments)


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def test_one_of_two_workers_is_killed_midway(dask, tmp_path):
    # The victim is alone at first, so it is sure to get a fourth opener, which it never ends.
    victim, journal = dask.add_worker(held_after=3), tmp_path / "sweep.db"
    with dask.sweep(journal=journal) as sweep:
        in_hand = hear(victim, "held")
        survivor = dask.add_worker()
        assert not sweep.done()
        assert in_hand not in recorded(journal)
        victim.kill()
        assert sweep.result() == openers(sweeping.game(), "optimal", top=None)
    assert sorted(recorded(journal)) == sorted(WORDS)
    survivor.kill()
    said = survivor.stdout.read().splitlines()
    assert f"valuing {in_hand}" in said
    assert said.count("table") == 1


def test_results_equal_local_ones_until_a_worker_has_another_version(cli, dask, tmp_path):
    dask.add_worker()
    for arguments in (command(tmp_path, "simulated"), [*command(tmp_path), "--top", 2]):
        assert cli.json(*arguments, "--scheduler", dask.address) == cli.json(*arguments)

    def downgrade():
        sys.modules["bitsleft"].__version__ = "0.0.0"
        sys.modules["bitsleft.studies.sweeps.cluster"].VERSION = "0.0.0"

    dask.run_on_workers(downgrade)
    said = cli.refusal(*arguments, "--scheduler", dask.address)
    assert "has bitsleft 0.0.0, but this is version" in said
    with pytest.MonkeyPatch.context() as late:
        # As when the worker joins after the first check.
        late.setattr(cluster, "_check_workers", lambda client: None)
        assert cli.refusal(*arguments, "--scheduler", dask.address) == said

    dask.run_on_workers(lambda: sys.modules.update(bitsleft=None))
    assert "has no bitsleft" in cli.refusal(*arguments, "--scheduler", dask.address)


def test_a_users_own_rule_and_bot_reach_the_workers(dask):
    dask.add_worker()
    game = sweeping.game(rule=lambda guess, answer: tagged(guess, answer))
    options = {"top": None, "strategy": lambda position: position.words[-1]}
    remote = openers(game, "simulated", scheduler=dask.address, **options)
    assert remote == openers(game, "simulated", **options)


def test_a_sweep_waits_for_a_worker_and_frees_it_when_cancelled(dask):
    waiting = threading.Event()
    work = Work(progress=lambda label, *_: label == "Waiting for a worker" and waiting.set())
    with dask.sweep(work) as sweep:
        assert waiting.wait(300)
        worker = dask.add_worker(held_after=0)
        in_hand = hear(worker, "held")
        work.cancel()
        assert isinstance(sweep.exception(), CancelledError)
    assert hear(worker, "released") == in_hand


def test_a_proof_on_the_cluster_equals_a_local_one(dask, tmp_path):
    worker, game = dask.add_worker(), sweeping.game(max_guesses=3)
    for position, penalty in ((game, 1.5), (game.after("crane=bbbbb"), None)):
        shared = {"scheduler": dask.address, "journal": tmp_path / f"{penalty}.db"}
        assert solve(position, loss_penalty=penalty, **shared) == solve(
            position, loss_penalty=penalty
        )
    assert hear(worker, "valuing") in recorded(tmp_path / "1.5.db")


def test_a_proof_whose_workers_never_come_keeps_its_time_and_its_strategy(dask):
    result = solve(sweeping.game(), scheduler=dask.address, seconds=1)
    assert (result.stopped, result.solvable) == ("time", True)


def test_a_scheduler_that_dies(dask):
    work = Work(
        progress=lambda label, *_: label == "Waiting for a worker" and dask.kill_scheduler()
    )
    with dask.sweep(work) as sweep:
        assert f"The scheduler at {dask.address} was lost" in str(sweep.exception())


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_or_silent_scheduler(cli, tmp_path, monkeypatch, listens):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.1)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listens:
            held.listen()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        said = cli.refusal(*command(tmp_path), "--scheduler", address)
    assert f"Cannot reach a Dask scheduler at '{address}'" in said


@pytest.mark.parametrize(("address", "said"), [("", "is empty"), ("ftp://127.0.0.1", "scheme")])
def test_a_malformed_address(cli, tmp_path, address, said):
    assert said in cli.refusal(*command(tmp_path), "--scheduler", address)


def test_without_the_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in cli.refusal(*command(tmp_path), "--scheduler", "tcp://127.0.0.1:0")
