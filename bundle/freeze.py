"""Makes, checks and zips the build. Runs in the build's own environment."""

import platform
import shutil
import sys
from pathlib import Path

from bundle import contents, debian_texts, licences
from bundle.archive import write_zip
from bundle.check import check
from bundle.steps import NAME, ROOT, WORK, BuildError, run, say
from shadowbox import __version__
from shadowbox.commands.terminal import show_download
from shadowbox.errors import ShadowboxError
from shadowbox.files import write_atomically
from shadowbox.vision.model import load_model

_TARGET_MB = 100
_SAFE_TO_STRIP = (
    *("libpython*", "python3*/lib-dynload/*.so"),
    *("mediapipe/tasks/c/*.so", "cryptography/**/*.so", "msgpack/*.so"),
    *("aiohttp/**/*.so", "multidict/*.so", "propcache/*.so", "frozenlist/*.so", "msgspec/*.so"),
    *("PIL/_imaging.*.so", "numpy/**/*.so", "numpy.libs/libscipy_openblas*"),
    *(f"opencv_python_headless.libs/lib{name}*" for name in ("png", "crypto", "ssl", "vpx")),
)
_SYSTEM, _PROGRAM = {
    "win32": ("windows", f"{NAME}.exe"),
    "darwin": ("macos", f"{NAME}.app/Contents/MacOS/{NAME}"),
}.get(sys.platform, ("linux", NAME))


def build() -> None:
    write_atomically(contents.MODEL, load_model("", show_download))
    contents.MODEL.chmod(0o644)  # Every user can then read it, whoever unpacks the zip.
    machine = "x86_64" if sys.platform == "win32" else platform.machine()
    folder = ROOT / "dist" / f"{NAME}-{__version__}-{_SYSTEM}-{machine}"
    zipped = folder.with_name(f"{folder.name}.zip")
    zipped.unlink(missing_ok=True)
    if shutil.which("apt-get"):
        debian_texts.gather()  # The notices name any shipped library whose text did not come.
    say(f"Building {folder}.")
    _freeze(folder)
    say("Playing a match and tracking a face with it.")
    check(folder / _PROGRAM)
    # The zip is written elsewhere and then moved, so that dist never holds half of one.
    write_zip(folder, WORK / zipped.name)
    shutil.move(WORK / zipped.name, zipped)
    megabytes = zipped.stat().st_size / 1e6
    say(f"Built {zipped} ({megabytes:.1f} MB).")
    if megabytes > _TARGET_MB:
        say(f"That is over the target of {_TARGET_MB} MB. See bundle/contents.py.")


def _freeze(folder: Path) -> None:
    made = WORK / "made"
    run(
        *(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"),
        *("--workpath", Path(sys.prefix, "work"), "--distpath", made, "bundle/shadowbox.spec"),
        failure="PyInstaller failed; its reason is above.",
    )
    if folder.exists():
        shutil.rmtree(folder)
    folder.parent.mkdir(exist_ok=True)
    if sys.platform == "darwin":
        folder.mkdir()
        shutil.move(made / f"{NAME}.app", folder)
    else:
        shutil.move(made / NAME, folder)
    shutil.move(licences.FOLDER, folder)
    if sys.platform == "linux" and shutil.which("strip"):
        _strip(folder / "_internal")


def _strip(libraries: Path) -> None:
    """Stripping saves up to 15 MB zipped, but breaks some libraries, so only safe ones get it."""
    for path in (path for pattern in _SAFE_TO_STRIP for path in libraries.glob(pattern)):
        if b".symtab" in path.read_bytes():
            run("strip", "--strip-unneeded", path, failure=f"Cannot strip {path}. Check binutils.")


if __name__ == "__main__":
    try:
        build()
    except (BuildError, ShadowboxError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot build: {error}. Close any running build, and check free disk space.")
    except KeyboardInterrupt:
        sys.exit(130)
