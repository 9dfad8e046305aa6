"""Zips a build. Python's own tools would turn each symbolic link into a second copy."""

import stat
import zipfile
from pathlib import Path

_UNIX = 3


def write_zip(folder: Path, target: Path) -> None:
    with zipfile.ZipFile(
        target, "w", zipfile.ZIP_DEFLATED, compresslevel=9, strict_timestamps=False
    ) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.create_system, link.external_attr = _UNIX, (stat.S_IFLNK | 0o755) << 16
                archive.writestr(link, path.readlink().as_posix())
            else:
                archive.write(path, name)
