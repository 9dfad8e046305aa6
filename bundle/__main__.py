"""python -m bundle: build the double-click folder for this system, in dist/."""

import argparse
import subprocess
import sys

from bundle import environment
from bundle.steps import ROOT, BuildError


def main() -> int:
    parser = argparse.ArgumentParser("python -m bundle", description=__doc__)
    parser.add_argument("--python", metavar="3.N", help="the Python to put in the build")
    version = parser.parse_args().python
    try:
        python = environment.prepare(version)
        return subprocess.call([str(python), "-m", "bundle.freeze"], cwd=ROOT)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
