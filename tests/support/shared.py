import os
from pathlib import Path

from shadowbox.vision.model import cache_path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
HEADS = SHARED / "heads"


def model_path():
    cached = cache_path()
    fallback = cached if cached.exists() else SHARED / "models" / "face_landmarker.task"
    return Path(os.environ.get("SHADOWBOX_MODEL") or fallback)
