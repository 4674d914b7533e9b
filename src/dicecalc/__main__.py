import sys

from dicecalc.core.errors import broken_library


def main() -> None:
    try:  # loading takes long enough to be interrupted too
        from dicecalc.cli import main as program

        program.main()
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if not (message := broken_library(error)):
            raise
        print(message, file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
