"""Runs the command line as a user would."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from fractions import Fraction
from typing import NamedTuple
from unittest.mock import patch

from dicecalc.cli import main

PROGRAM = [sys.executable, "-m", "dicecalc"]


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def words(self):
        """The output with its line breaks undone."""
        return " ".join(self.out.split())


def run(line, typed=""):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.StringIO(typed)):
        code = main.run(shlex.split(line) if isinstance(line, str) else line)
    out.flush()
    return Result(code, out.buffer.getvalue().decode(), err.getvalue())


def answer(line, code=0, typed=""):
    result = run(f"{line} --format json", typed)
    assert result.code == code, result.err
    return json.loads(result.out)


def refusal(line):
    result = run(line)
    assert (result.code, result.out) == (2, "")
    assert 1 <= len(result.err.partition("\n\nSome questions")[0].splitlines()) <= 2
    return result.err


def exact(chance):
    value = Fraction(chance["fraction"])
    assert chance["value"] == float(value)
    return value


def spawn(line, **env):
    return subprocess.run(PROGRAM + shlex.split(line), capture_output=True, env=os.environ | env)


@contextmanager
def started(line, program=PROGRAM, **options):
    """A test that fails or times out must not then wait for its program."""
    with subprocess.Popen(program + line.split(), **options) as child:
        try:
            yield child
            child.wait()
        finally:
            child.kill()


def on_a_terminal(line, until, **env):
    """What a terminal shows up to some text, and the exit code after a Ctrl-C if it still runs."""
    import pty

    screen, line_end = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | env
    with started(line, stdout=line_end, stderr=line_end, env=env) as child:
        os.close(line_end)
        shown = b""
        while until not in shown:
            shown += os.read(screen, 4096)
        if until != b"Rules:":
            child.send_signal(signal.SIGINT)
    os.close(screen)
    return shown, child.returncode
