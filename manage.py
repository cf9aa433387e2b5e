#!/usr/bin/env python3
"""The `hyboria` command, for a checkout."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hyboria: Python 3.11 or later is needed. Install it, then run this again.")
    try:
        from hyboria.cli import main
    except ModuleNotFoundError as error:
        sys.exit(f"hyboria: {error}. Run scripts/install, then use .venv/bin/hyboria.")
    main()
