"""The earlier releases that the game must keep working with, and how to run each one.

`python releases.py REPOSITORY FOLDER` unpacks them all, for tests that run where there is no git.
"""

import hashlib
import io
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Release:
    number: int
    commit: str
    version: str  # This is what the release calls itself.
    source_digest: str  # This proves that an unpacked copy is this commit.
    features: frozenset[str] = frozenset()  # Release 1 lacks all of these.

    def __str__(self):
        return f"release_{self.number}"


PINNED = (
    Release(
        1, "aa7ff18", "1.0.0", "dcbb75b2f30fc5bea8d59e3a3267c43e0a1405f10e2aa18d181884ef460b0d51"
    ),
    Release(
        2,
        "253a3b7",
        "1.0.0",
        "f8dc36fd3065d7fee80e83431b68c2f4758ff5c7ea4c94c3b1b64e56b2c5969c",
        frozenset({"encryption", "party", "ladder", "recordings"}),
    ),
)


def having(feature):
    releases = [release for release in PINNED if feature in release.features]
    assert releases, f"no pinned release has '{feature}'"
    return releases


def lacking(feature):
    return [release for release in PINNED if release not in having(feature)]


@dataclass(frozen=True)
class Checkout:
    """An unpacked release. `Game(..., root=checkout.root)` runs its program."""

    release: Release
    root: Path

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def run_python(self, code, *arguments):
        """Return what `code` prints when `shadowbox` and `tests` are this release's packages."""
        command = [sys.executable, "-c", code, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout


def unpack(release, repository, folder):
    command = ["git", "-C", repository, "archive", "--format=zip", release.commit]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(folder)


def source_digest(package):
    """The digest is the same on every system, whatever git did to the line endings."""
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        digest.update(name.encode() + (package / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


if __name__ == "__main__":
    for release in PINNED:
        folder = Path(sys.argv[2], str(release))
        unpack(release, sys.argv[1], folder)
        print(release, source_digest(folder / "shadowbox"))
