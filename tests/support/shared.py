import os
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
HEADS = SHARED / "heads"


def model_path():
    cached = platformdirs.user_cache_path("shadowbox", False) / "face_landmarker.task"
    fallback = cached if cached.exists() else SHARED / "models" / "face_landmarker.task"
    return Path(os.environ.get("SHADOWBOX_MODEL") or fallback)
