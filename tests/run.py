"""Run the tests: python tests/run.py [pytest's arguments]. Installs what they need into .venv."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info[:2] < (3, 9):
        sys.exit("The tests need Python 3.9 or later. Install one and run them with that.")
    from pathlib import Path

    root = Path(__file__).resolve().parents[1]
    sys.path[0] = str(root)

    from shadowbox.first_run.bootstrap import ensure_dependencies

    ensure_dependencies(__file__, dev=True)

    import pytest

    os.chdir(root)
    sys.exit(pytest.main())
