import sys


def main() -> None:
    try:  # loading takes long enough to be interrupted too
        from dicecalc.cli import main as program

        program.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
