"""Run the tests: python tests/run.py [pytest's arguments]. Installs what they need into .venv."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info[:2] < (3, 11):
        sys.exit("The tests need Python 3.11 to 3.14. Install one and run them with that.")
    root = Path(__file__).resolve().parents[1]
    sys.path[0] = str(root)

    from shadowbox.bootstrap import ensure_dependencies

    ensure_dependencies(__file__, dev=True)

    import pytest

    os.chdir(root)
    sys.exit(pytest.main())
