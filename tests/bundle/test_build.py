import hashlib
import stat
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import certifi
import pytest

from bundle import contents, licences
from bundle.archive import write_zip
from bundle.check import check_phones
from bundle.environment import python_for
from bundle.steps import BuildError
from shadowbox import files
from shadowbox.errors import ShadowboxError
from shadowbox.first_run.pythons import Computer
from shadowbox.phones.routes import PAGE
from shadowbox.vision import model

WINDOWS = Computer("windows", "x86_64")
INTEL_MAC = Computer("macos", "x86_64", (15, 6))


@pytest.mark.parametrize(
    ("computer", "running", "chosen"),
    [
        (WINDOWS, (3, 12), "3.13"),
        (WINDOWS, (3, 14), "3.14"),
        (Computer("linux", "x86_64"), (3, 9), "3.13"),
        (Computer("linux", "aarch64"), (3, 13), "3.12"),
        (Computer("macos", "aarch64", (15, 4)), (3, 9), "3.13"),
        (Computer("macos", "aarch64", (15, 3)), (3, 13), "3.12"),
        (INTEL_MAC, (3, 13), "3.12"),
    ],
)
def test_the_later_mediapipe_is_used_wherever_it_is_supported(computer, running, chosen):
    assert python_for(computer, running, None) == chosen


def test_a_python_can_be_asked_for_only_if_it_is_supported():
    assert python_for(WINDOWS, (3, 13), "3.12") == "3.12"
    with pytest.raises(BuildError, match=r"takes 3\.11, 3\.12; not '3\.13'"):
        python_for(INTEL_MAC, (3, 13), "3.13")


def test_trimming_keeps_ffmpeg():
    assert contents.wanted("cv2\\opencv_videoio_ffmpeg4110_64.dll")
    assert contents.wanted("opencv_python_headless.libs/libavcodec-76c43bf0.so.59.37.100")
    assert not contents.wanted("cv2\\data\\haarcascade_eye.xml")
    assert not contents.wanted("libstdc++.so.6")


def test_the_game_finds_matplotlibs_files_where_the_build_puts_them(tmp_path, monkeypatch):
    for source, folder in contents.assets():
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / Path(source).name).touch()
    monkeypatch.setattr(files, "ASSETS", tmp_path / "shadowbox/assets")
    monkeypatch.setattr(files, "find_spec", lambda name: None)
    for name in (files.PORTRAIT, files.BROAD_FONT):
        assert files.matplotlib_file(name).is_relative_to(tmp_path)
    assert files.matplotlib_file("absent.ttf") is None


def test_a_build_uses_its_own_model_and_reports_damage(tmp_path, monkeypatch):
    download = model.Download("http://127.0.0.1:1/", 5, hashlib.sha256(b"model").hexdigest())
    monkeypatch.setattr(model, "BUNDLED", tmp_path / "face_landmarker.task")
    model.BUNDLED.write_bytes(b"model")
    assert model.load_model("", pytest.fail, download) == b"model"
    model.BUNDLED.write_bytes(b"mode")
    with pytest.raises(ShadowboxError, match="Unpack the game's zip again"):
        model.load_model("", pytest.fail, download)


def test_licences_are_those_of_what_is_shipped(tmp_path):
    licences.collect([certifi.__file__, None], tmp_path)
    ours = tmp_path / f"certifi-{metadata.version('certifi')}"
    assert "Mozilla Public License" in (ours / "LICENSE").read_text()
    assert list(tmp_path.glob("Python-*/LICENSE*"))
    assert not list(tmp_path.glob("numpy*"))


def test_a_package_with_no_licence_stops_the_build(tmp_path, monkeypatch):
    record = tmp_path / "bare-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: bare\nVersion: 1\n")
    (record / "RECORD").write_text("bare.py,,\n")
    (tmp_path / "bare.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BuildError, match="bare-1 is in the build, and has no licence"):
        licences.collect([str(tmp_path / "bare.py")], tmp_path / "licences")


@pytest.mark.parametrize(
    "part", ["core", "framework-AVFoundation", "framework-CoreAudio", "framework-CoreMedia"]
)
def test_a_pyobjc_wheel_with_no_licence_uses_cocoas(tmp_path, monkeypatch, part):
    for name, file in {f"pyobjc-{part}": "bare.py", "pyobjc-framework-Cocoa": "LICENSE"}.items():
        record = tmp_path / f"{name.replace('-', '_')}-1.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (record / "RECORD").write_text(f"{file},,\n")
        (tmp_path / file).write_text(name)
    monkeypatch.syspath_prepend(tmp_path)
    licences.collect([str(tmp_path / "bare.py")], tmp_path / "out")
    assert (tmp_path / f"out/pyobjc-{part}-1/LICENSE").read_text() == "pyobjc-framework-Cocoa"


@pytest.mark.linux
def test_the_zip_keeps_links_and_the_right_to_run(tmp_path):
    folder = tmp_path / "Game"
    folder.mkdir()
    (folder / "program").touch(0o700)
    (folder / "link").symlink_to("program")
    write_zip(folder, tmp_path / "game.zip")
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        assert archive.getinfo("Game/program").external_attr >> 16 & stat.S_IXUSR
        assert stat.S_ISLNK(archive.getinfo("Game/link").external_attr >> 16)
        assert archive.read("Game/link") == b"program"


def test_the_phones_page_goes_where_the_web_server_looks():
    assert (str(PAGE), str(PAGE.relative_to(files.CHECKOUT))) in contents.assets()


def test_the_check_passes_a_program_that_serves_phones_and_fails_one_that_does_not(tmp_path):
    (config := tmp_path / "config.toml").touch()
    check_phones([sys.executable, "-m", "shadowbox"], config)
    with pytest.raises(BuildError, match="phones' page"):
        check_phones([sys.executable, "-c", "pass"], config)
