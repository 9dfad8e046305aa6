"""Lists what goes into the build, and what stays out."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path, PurePath
from pkgutil import iter_modules

import PIL

from bundle.steps import ROOT, WORK, BuildError
from shadowbox import __version__, files
from shadowbox.vision.model import BUNDLED

Copy = tuple[str, str]  # These are a file and its folder in the build.

MODEL = WORK / BUNDLED.name
ICON = ROOT / "assets/art/icon.png"
# The wheel has its assets here too. Finding them there, the game knows that it is not in a
# checkout, and keeps the player's files in the player's own folders.
_ASSETS = PurePath("shadowbox/assets")
_PHONE_PAGE = PurePath("shadowbox/phones/page")

_OTHER_FORMAT = re.compile(r"(?!Gif)\w+ImagePlugin")
UNUSED_MODULES = [
    # The game never uses MediaPipe's drawing, audio or training tools.
    *("matplotlib", "sounddevice", "jax", "jaxlib", "scipy", "sentencepiece", "torch"),
    *("tkinter", "setuptools", "pkg_resources", "readline", "curses", "sqlite3", "numpy.f2py"),
    *("pydoc_data", "doctest", "pdb", "numpy.testing"),
    # The game uses Pillow only to write GIFs.
    *(f"PIL.{name}" for name in ("_avif", "_webp", "_imagingft", "_imagingcms", "_imagingtk")),
    *(f"PIL.{name}" for _, name, _ in iter_modules(PIL.__path__) if _OTHER_FORMAT.fullmatch(name)),
    # Python uses these only if it lacks their compiled versions.
    *("_pydecimal", "_pydatetime"),
]
if sys.version_info >= (3, 13):  # These Pythons get NumPy 2, which imports these on demand.
    UNUSED_MODULES += ["numpy.random", "numpy.fft", "numpy.polynomial"]
_UNUSED_FILES = re.compile(
    r"cv2/(data|qt)/"
    # This font is GPL, so a build draws its text in DejaVu instead.
    r"|pygame/freesansbold\.ttf"
    # The player's graphics driver needs the system's copies of these, which may be newer.
    r"|lib(stdc\+\+|gcc_s|GL\w*|EGL)\.so"
)

INFO_PLIST = {
    "CFBundleShortVersionString": __version__,
    "LSApplicationCategoryType": "public.app-category.games",
    "NSHighResolutionCapable": True,
    "NSCameraUsageDescription": "Shadowbox reads which way you turn your head, and shows your "
    "picture to the people you play with.",
    "NSCameraUseContinuityCameraDeviceType": True,
    "NSLocalNetworkUsageDescription": "Shadowbox finds and plays friends on your network.",
}


def wanted(destination: str) -> bool:
    return not _UNUSED_FILES.match(destination.replace("\\", "/"))


def game_modules() -> list[str]:
    """List every module, because PyInstaller would miss one that is imported only by name."""
    paths = (path.relative_to(ROOT) for path in (ROOT / "shadowbox").rglob("*.py"))
    names = (".".join(path.with_suffix("").parts) for path in paths if path.stem[:2] != "__")
    return sorted(names)


def assets() -> list[Copy]:
    copies = [(str(ROOT / "config.toml"), str(_ASSETS)), (str(MODEL), str(_ASSETS))]
    copies.append((str(ROOT / _PHONE_PAGE), str(_PHONE_PAGE)))
    for folder in sorted((ROOT / "assets").iterdir()):
        if folder.is_dir() and folder.name not in ("make", "__pycache__"):
            copies.append((str(folder), str(_ASSETS / folder.name)))
    for name in (files.PORTRAIT, files.BROAD_FONT):
        if (path := files.matplotlib_file(name)) is None:
            raise BuildError(f"matplotlib has no {name}. Delete {WORK} and build again.")
        copies.append((str(path), str(_ASSETS / "matplotlib" / PurePath(name).parent)))
    return copies


def mediapipe_files(*patterns: str) -> list[Copy]:
    """Find these files without importing MediaPipe, which would start audio."""
    spec = find_spec("mediapipe")
    assert spec and spec.origin
    package = Path(spec.origin).parent
    paths = (path for pattern in patterns for path in package.glob(pattern))
    return [(str(path), str(path.parent.relative_to(package.parent))) for path in paths]
