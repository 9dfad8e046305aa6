# This is PyInstaller's recipe. Run it by `python -m bundle`, which first fetches the model.
import sys

from PyInstaller.utils.hooks import copy_metadata

from bundle import contents, licences
from bundle.steps import NAME, ROOT

found = Analysis(
    [str(ROOT / "bundle/start.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*contents.game_modules(), "mediapipe", "mediapipe.tasks.c"],
    excludes=contents.UNUSED_MODULES,
    binaries=contents.mediapipe_files("tasks/c/libmediapipe.*"),
    datas=contents.assets()
    + copy_metadata("mediapipe")  # The doctor command names MediaPipe's release.
    # Before 0.10.32, MediaPipe's models are in its wheel.
    + contents.mediapipe_files("modules/face_*/*.tflite", "modules/face_*/*.binarypb"),
    # MediaPipe stays as plain files, because the game imports parts of it by their folders.
    module_collection_mode={"mediapipe": "py"},
)
binaries = [entry for entry in found.binaries if contents.wanted(entry[0])]
datas = [entry for entry in found.datas if contents.wanted(entry[0])]
licences.collect(source for _, source, _ in [*found.pure, *binaries, *datas])

program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name=NAME,
    console=False,
    icon=None if sys.platform == "linux" else str(contents.ICON),
    upx=False,
)
folder = COLLECT(program, binaries, datas, name=NAME, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(contents.ICON),
        bundle_identifier="game.shadowbox.Shadowbox",
        info_plist=contents.INFO_PLIST,
    )
