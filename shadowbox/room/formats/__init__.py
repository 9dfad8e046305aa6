"""Who plays next. A party's format has `start`, `lost` and `settle`, each from party to party."""
