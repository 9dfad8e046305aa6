"""python -m bundle.debian_texts: gather Debian's texts for the libraries whose wheels have none.

It needs Debian or Ubuntu, but not root, and installs nothing. A build on any system uses the
folder that it makes.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bundle.libraries import DEBIAN_TEXTS, KNOWN
from bundle.steps import say

_COMMON_LICENCES = Path("/usr/share/common-licenses")


def gather() -> list[str]:
    """Return the packages that could not be had."""
    shutil.copytree(_COMMON_LICENCES, DEBIAN_TEXTS / _COMMON_LICENCES.name, dirs_exist_ok=True)
    packages = sorted(known.debian for known in KNOWN.values() if known.debian)
    missing = [name for name in packages if not (DEBIAN_TEXTS / name / "copyright").exists()]
    if missing:
        say(f"Fetching {len(missing)} licence texts with apt-get, into {DEBIAN_TEXTS}.")
    return [name for name in missing if not _fetch(name)]


def _fetch(package: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", package], cwd=folder, capture_output=True)
        for archive in Path(folder).glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", archive, folder], capture_output=True)
        if not (text := Path(folder, "usr/share/doc", package, "copyright")).is_file():
            return False
        (DEBIAN_TEXTS / package).mkdir(exist_ok=True)
        shutil.copy(text, DEBIAN_TEXTS / package)
        return True


if __name__ == "__main__":
    if not shutil.which("apt-get"):
        sys.exit(f"Run this on Debian or Ubuntu, and copy its {DEBIAN_TEXTS.name} folder here.")
    if failed := gather():
        sys.exit(f"No text came for {', '.join(failed)}. Run sudo apt-get update and try again.")
