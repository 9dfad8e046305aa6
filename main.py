"""Play Shadowbox: python main.py. The first run installs what it needs into .venv."""

import sys

if __name__ == "__main__":
    if sys.version_info[:2] < (3, 9):
        sys.stderr.write(
            "Shadowbox needs Python 3.9 or later, and this is %d.%d.\n" % sys.version_info[:2]
            + "Try python3 main.py, or install Python from https://www.python.org/downloads/\n"
        )
        # The console that a double-click opens would close before anyone could read that.
        if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
            sys.stderr.write("Press Enter to close.\n")
            sys.stdin.readline()
        sys.exit(1)

    from shadowbox.shutdown import quieten_ctrl_c

    quieten_ctrl_c()

    from shadowbox.first_run.bootstrap import ensure_dependencies

    ensure_dependencies(__file__)

    from shadowbox.cli import launch

    launch()
