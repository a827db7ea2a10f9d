"""`python -m bowling` is the `bowling` command."""

from bowling.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
