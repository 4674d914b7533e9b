"""Runs the command line as a user would."""

import io
import json
import os
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from fractions import Fraction
from typing import NamedTuple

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


def run(line):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = main.run(shlex.split(line) if isinstance(line, str) else line)
    out.flush()
    return Result(code, out.buffer.getvalue().decode(), err.getvalue())


def answer(line, code=0):
    result = run(f"{line} --format json")
    assert result.code == code, result.err
    return json.loads(result.out)


def refusal(line):
    result = run(line)
    assert (result.code, result.out) == (2, "")
    assert 1 <= len(result.err.splitlines()) <= 2
    return result.err


def exact(chance):
    value = Fraction(chance["fraction"])
    assert chance["value"] == float(value)
    return value


def spawn(line, **env):
    return subprocess.run(PROGRAM + shlex.split(line), capture_output=True, env=os.environ | env)
