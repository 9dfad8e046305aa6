"""Asks the operating system why a camera will not open, since OpenCV says only that it did not."""

import errno
import os
import struct
import sys
from contextlib import suppress
from enum import Enum

from shadowbox.errors import ShadowboxError

_PERMISSION = {
    "darwin": "Allow the camera in System Settings > Privacy & Security > Camera, for the app that "
    "you started the game from.",
    "win32": "Allow desktop apps in Settings > Privacy & security > Camera.",
}
_LINUX_PERMISSION = "To get permission, run sudo usermod -aG video $USER and log in again."
_CONSENT = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
# These numbers and layouts are from linux/videodev2.h.
_QUERYCAP, _REQBUFS = 0x80685600, 0xC0145608
_CAPABILITY = struct.Struct("88xI12x")  # The one field that is read is device_caps.
_VIDEO_CAPTURE = 1
_NO_BUFFERS = struct.pack("5I", 0, _VIDEO_CAPTURE, 1, 0, 0)


class Trouble(Enum):
    BUSY = "{name} is in use by another program. Close video calls."
    FORBIDDEN = "The game is not allowed to use {name}. {permission}"
    UNPLUGGED = "{name} is not connected. Plug it in."
    NOT_A_CAMERA = "{name} is a device that gives no pictures. Choose another camera."
    UNKNOWN = "{name} will not open. Close video calls, or unplug it and plug it in again."


class UnavailableError(ShadowboxError):
    """A camera will not open, for a reason that no smaller picture can cure."""

    def __init__(self, name: str, trouble: Trouble, platform: str = sys.platform) -> None:
        super().__init__(trouble.value.format(name=name, permission=permission_advice(platform)))


def permission_advice(platform: str) -> str:
    return _PERMISSION.get(platform, _LINUX_PERMISSION)


if sys.platform == "win32":
    import winreg

    def diagnose(index: int, listed: bool) -> Trouble:
        user, machine = winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE
        for root, path in (machine, _CONSENT), (user, _CONSENT), (user, _CONSENT + r"\NonPackaged"):
            with suppress(OSError), winreg.OpenKey(root, path) as key:
                if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                    return Trouble.FORBIDDEN
        return Trouble.UNKNOWN if listed else Trouble.UNPLUGGED

elif sys.platform == "darwin":

    def diagnose(index: int, listed: bool) -> Trouble:
        """Programs share a camera on macOS, so only a lack of permission keeps one closed."""
        return Trouble.FORBIDDEN if listed else Trouble.UNPLUGGED

else:
    import fcntl

    _BY_ERRNO: dict[int | None, Trouble] = {
        errno.EBUSY: Trouble.BUSY,
        errno.ENOTTY: Trouble.NOT_A_CAMERA,
        **dict.fromkeys((errno.EACCES, errno.EPERM), Trouble.FORBIDDEN),
        **dict.fromkeys((errno.ENOENT, errno.ENODEV, errno.ENXIO), Trouble.UNPLUGGED),
    }

    def diagnose(index: int, listed: bool) -> Trouble:
        try:
            node = os.open(f"/dev/video{index}", os.O_RDWR | os.O_NONBLOCK)
            try:
                answer = fcntl.ioctl(node, _QUERYCAP, bytes(_CAPABILITY.size))
                if not _CAPABILITY.unpack(answer)[0] & _VIDEO_CAPTURE:
                    return Trouble.NOT_A_CAMERA
                # Asking for no buffers changes nothing, and fails if another program has some.
                fcntl.ioctl(node, _REQBUFS, _NO_BUFFERS)
            finally:
                with suppress(OSError):
                    os.close(node)
        except OSError as error:
            return _BY_ERRNO.get(error.errno, Trouble.UNKNOWN)
        return Trouble.UNKNOWN
