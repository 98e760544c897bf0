"""A sweep on Dask distributed, which places the openers and reruns those of a lost worker."""

import asyncio
import concurrent.futures
import functools
import itertools
import logging
import pickle
import queue
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from bitsleft.errors import BitsleftError, CancelledError, ClusterError, import_extra
from bitsleft.studies.sweeps.job import Job, Value, Valuer
from bitsleft.studies.sweeps.ledger import Ledger
from bitsleft.version import VERSION
from bitsleft.work import Work

CONNECT_SECONDS = 10.0
_POLL_SECONDS = 0.2
# Enough openers under way to hide the network, and few enough that their cutoffs are fresh.
_AHEAD_PER_THREAD = 4


def value_on_cluster(job: Job, ledger: Ledger, address: str, work: Work) -> None:
    """Value a ledger's pending words on the workers of a scheduler, waiting for some if need be."""
    if job.strategy is not None:
        # Loaded here to travel with the game, so that every worker breaks ties alike.
        _ = job.game.preference
    with _connected(address, work) as client:
        _check_workers(client)
        run = uuid.uuid4().hex
        try:
            _farm_out(client, run, job, ledger, work)
        finally:
            if client.status == "running":
                with suppress(Exception):
                    client.run(_end_run, run, on_error="ignore")


def _farm_out(client: Any, run: str, job: Job, ledger: Ledger, work: Work) -> None:
    # Sent once. As a task's result it reaches late workers too, and outlives any that hold it.
    # Dask's pickle can also send a user's lambda.
    dumps = import_extra("distributed.protocol.pickle", "cluster").dumps
    pickled_job = client.submit(bytes, dumps(job), key=f"bitsleft-job-{run}")
    value = functools.partial(_value, run, VERSION)
    words = iter(ledger.pending)
    running: dict[Any, str] = {}
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    while ledger.done < ledger.count:
        work.check()
        if client.status != "running":
            raise ConnectionError("the connection closed")
        threads = sum(client.nthreads().values())
        label = "Valuing openers" if threads else "Waiting for a worker"
        work.report(label, ledger.done, ledger.count)
        room = _AHEAD_PER_THREAD * max(threads, 1) - len(running)
        for word in itertools.islice(words, max(room, 0)):
            key = (f"bitsleft-opener-{run}", job.game.lists.index[word])
            future = client.submit(value, pickled_job, word, ledger.cutoff, key=key)
            running[future] = word
            future.add_done_callback(finished.put)
        with suppress(queue.Empty):
            first = finished.get(timeout=_POLL_SECONDS)
            for future in [first, *(finished.get() for _ in range(finished.qsize()))]:
                ledger.record(running.pop(future), future.result())


@contextmanager
def _connected(address: str, work: Work) -> Iterator[Any]:
    """Yield a client, and turn whatever goes wrong on the cluster into one message."""
    distributed = import_extra("distributed", "cluster")
    try:
        if not address.strip():
            raise ValueError("the address is empty")
        stop = threading.Event()
        # On a thread of its own, since a notebook's thread already runs an event loop.
        work.part(2).run(
            lambda where: asyncio.run(_greet(distributed, where, stop)),
            [address],
            lambda *_: True,
            work.check,
            stop=stop.set,
        )
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except CancelledError:
        raise
    except Exception as error:
        raise ClusterError(
            f"Cannot reach a Dask scheduler at {address!r} ({error}). Give the address that "
            "`dask scheduler` prints, or leave out `scheduler` to run on this machine."
        ) from error
    try:
        yield client
    except BitsleftError:
        raise
    except Exception as error:
        lost = isinstance(error, OSError | concurrent.futures.CancelledError)
        failure = f"reports a failure ({type(error).__name__}: {error})"
        what = "was lost" if lost or client.status != "running" else failure
        raise ClusterError(
            f"The scheduler at {address} {what}. "
            "Mend the cluster and run the same command again: a `journal` keeps what was finished."
        ) from error
    finally:
        # Closing a client that is trying to reconnect logs a needless traceback.
        log = logging.getLogger("distributed.client")
        was_disabled, log.disabled = log.disabled, True
        try:
            client.close()
        finally:
            log.disabled = was_disabled


async def _greet(distributed: Any, address: str, stop: threading.Event) -> None:
    """Raise unless Dask answers at an address.

    A client would hang on a malformed address, or on a silent port such as a dashboard's.
    """
    security = distributed.Security().get_connection_args("client")
    greeting = asyncio.ensure_future(distributed.comm.connect(address, CONNECT_SECONDS, **security))
    deadline = time.monotonic() + CONNECT_SECONDS
    while not greeting.done():
        if stop.is_set() or time.monotonic() > deadline:
            raise TimeoutError(f"no answer in {CONNECT_SECONDS:g} s")
        await asyncio.wait([greeting], timeout=_POLL_SECONDS)
    await greeting.result().close()


def _check_workers(client: Any) -> None:
    # Nested, so that it travels as code and can run where there is no bitsleft.
    def version() -> str | None:
        try:
            return str(__import__("bitsleft").__version__)
        except ImportError:
            return None

    for worker, found in client.run(version, on_error="ignore").items():
        _check_version(worker, found, VERSION)


def _check_version(worker: str, found: str | None, wanted: str) -> None:
    if found != wanted:
        has = "no bitsleft" if found is None else f"bitsleft {found}"
        raise ClusterError(
            f"The worker at {worker} has {has}, but this is version {wanted}. "
            "Install the same version on every worker."
        )


class _WorkerState(NamedTuple):
    """What a worker's thread keeps between the openers of a run."""

    run: str
    work: Work
    valuer: Valuer


# By thread, and outside Dask's data, which it may drop or spill at any time. A thread has one,
# so a run that was killed before it could end holds memory only until the next begins.
_states: dict[int, _WorkerState] = {}
_ended_runs: set[str] = set()


def _value(run: str, version: str, pickled_job: bytes, word: str, cutoff: float) -> Value:
    """Value an opener on a worker."""
    state = _states.get(threading.get_ident())
    if state is None or state.run != run:
        if run in _ended_runs:
            raise CancelledError("The sweep has ended.")
        worker = import_extra("distributed", "cluster").get_worker()
        # Again, for a worker that joined late.
        _check_version(worker.address, VERSION, version)
        job, work = pickle.loads(pickled_job), Work(1)
        valuer = replace(job, memory=job.memory // worker.state.nthreads).valuer(work)
        state = _states[threading.get_ident()] = _WorkerState(run, work, valuer)
    return state.valuer(word, cutoff)


def _end_run(run: str) -> None:
    """On a worker, stop the openers in hand, which Dask cannot, and free their tables."""
    _ended_runs.add(run)
    for thread, state in list(_states.items()):
        if state.run == run:
            state.work.cancel()
            _states.pop(thread, None)
