#!/usr/bin/env python3
"""Try games just inside and past each limit. Needs .venv's Python; see docs/dev/growth.md."""

from measure.limits import main

if __name__ == "__main__":
    main()
