"""Work shared among processes that print nothing, and end with their parent however it ends."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import Any

from dicecalc.core.work import cores


@contextmanager
def results(work: Callable[[int], Any], tasks: range, share: bool) -> Iterator[Iterator[Any]]:
    """Each task's result, in order."""
    count = cores()
    if count == 1 or not share:
        yield map(work, tasks)
        return
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with ExitStack() as stack:
        workers: list[Any] = []
        for _ in range(count):
            worker = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env)
            workers.append(stack.enter_context(worker))
            stack.callback(worker.kill)
        for n, each in enumerate(workers):
            with suppress(OSError), open(each.stdin.fileno(), "wb", closefd=False) as orders:
                pickle.dump((work, tasks[n::count]), orders)
        yield (_result(workers[n % count], work, task) for n, task in enumerate(tasks))


def _result(worker: Any, work: Callable[[int], Any], task: int) -> Any:
    try:
        return pickle.load(worker.stdout)
    except EOFError:  # the worker has died: if of an error, doing its task here will show that
        return work(task)


def serve() -> None:
    def leave_with_parent() -> None:
        os.read(0, 1)  # nothing more is sent, so this returns when the pipe closes
        os._exit(0)

    work, tasks = pickle.load(sys.stdin.buffer)
    Thread(target=leave_with_parent, daemon=True).start()
    for task in tasks:
        pickle.dump(work(task), sys.stdout.buffer)
        sys.stdout.buffer.flush()
