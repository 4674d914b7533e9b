"""Work shared among processes that end with their parent, however it ends."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any

from dicecalc.core.errors import DiceError
from dicecalc.core.work import cores


@contextmanager
def results(work: Callable[[int], Any], tasks: range, share: bool) -> Iterator[Iterator[Any]]:
    """Each task's result, in order."""
    if cores() == 1 or not share:
        yield map(work, tasks)
        return
    import loky  # unlike Python's own pool, it does not run the user's script again

    lifeline, held = loky.backend.get_context().Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(cores(), initializer=_leave_with_parent, initargs=[lifeline])
    with lifeline, held:
        try:
            jobs = [pool.submit(work, task) for task in tasks]
            yield (job.result() for job in jobs)
        except BrokenExecutor:
            raise DiceError(
                "One of the processes that play was killed, perhaps for lack of memory. Try again."
            ) from None
        finally:
            pool.shutdown(kill_workers=True)


def _leave_with_parent(lifeline: Any) -> None:
    def wait() -> None:
        with suppress(EOFError, OSError):  # nothing is sent, so this ends when the parent does
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    Thread(target=wait, daemon=True).start()
