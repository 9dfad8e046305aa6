"""The real release 1: getting a copy of it, and running code inside that copy."""

import hashlib
import io
import json
import subprocess
import sys
import zipfile

COMMIT = "aa7ff18"
SOURCE_DIGEST = "dcbb75b2f30fc5bea8d59e3a3267c43e0a1405f10e2aa18d181884ef460b0d51"

_PREFERENCES = """
import dataclasses, json, pathlib, sys
from shadowbox.config import Settings
from shadowbox.preferences import Preferences
from shadowbox.profile import Profile

path, choices, mirrors, results = json.loads(sys.argv[1])
preferences = Preferences(Settings(), {}, Profile(pathlib.Path(path)))
preferences.choose(**choices)
for camera, mirrored in mirrors.items():
    preferences.set_mirrors(camera, mirrored)
for name, won in results:
    preferences.add_result(name, won)
data = preferences.profile.data
print(json.dumps({
    "settings": dataclasses.asdict(preferences.settings),
    "mirrors": {camera: preferences.mirrors(camera) for camera in data["mirrored_cameras"]},
    "record": {name: preferences.record(name) for name in data["record"]},
    "notices": preferences.profile.notices,
}))
"""


def unpack(repository, folder):
    command = ["git", "-C", repository, "archive", "--format=zip", COMMIT]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(folder)


def source_digest(package):
    """The same on every system, whatever git did to the line endings."""
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        digest.update(name.encode() + (package / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def run_python(root, code, *arguments):
    """What `code` prints when `shadowbox` is the package in `root`."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_preferences(release_1, profile, choices=(), mirrors=(), results=()):
    """Release 1 opens `profile`, makes these changes, and says what it then holds.

    `choices` is {setting: value}, `mirrors` is {camera: bool} and `results` is [(name, won)].
    The answer has `settings`, `mirrors`, `record` ({name: [won, lost]}) and `notices`.
    """
    request = json.dumps([str(profile), dict(choices), dict(mirrors), list(results)])
    return json.loads(run_python(release_1, _PREFERENCES, request))
