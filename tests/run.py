"""Run the tests: python tests/run.py [pytest's arguments]. Installs what they need into .venv.

The quick tests run in parallel. The tests marked `slow` run only when -m names that marker, and
then one at a time, because they play in real time.
"""

import argparse
import os
import sys


def pytest_arguments(given):
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("-m", dest="markers")
    markers = parser.parse_known_args(given)[0].markers
    if markers and "slow" in markers.replace("not slow", ""):
        return given
    quick = ["-m", "(" + markers + ") and not slow" if markers else "not slow"]
    parallel = ["-n", "auto", "--dist", "worksteal"]
    # Of two values for an option, pytest takes the later, so the caller's -n wins.
    return parallel + given + quick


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
    sys.exit(pytest.main(pytest_arguments(sys.argv[1:])))
