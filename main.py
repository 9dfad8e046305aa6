"""Play Shadowbox: python main.py. The first run installs what it needs into .venv."""

import sys

if __name__ == "__main__":
    if sys.version_info[:2] < (3, 11):
        sys.exit(
            "Shadowbox needs Python 3.11 to 3.14, and this is %d.%d.\n" % sys.version_info[:2]
            + "Install Python 3.12 from https://www.python.org/downloads/ and run it with that."
        )

    from shadowbox.bootstrap import ensure_dependencies

    ensure_dependencies(__file__)

    from shadowbox.cli import launch

    launch()
