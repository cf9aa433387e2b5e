#!/usr/bin/env python
"""The `hyboria` command, for a checkout."""

from hyboria.cli import main

if __name__ == "__main__":
    main()
