"""Starts the command line."""

import sys

_INTERRUPTED = 130  # the exit code that shells give to Ctrl-C


def main() -> None:
    try:  # loading takes long enough to be interrupted too
        from dicecalc.cli import main as program

        program.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
