import os
import runpy
import shutil
import subprocess
from pathlib import Path

import pygame
import pytest

from bundle import contents, debian_texts, libraries, licences
from bundle.steps import BuildError
from shadowbox.ui.draw import fonts


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Ship one file of a wheel with the given licence file, and return the file's notice."""
    monkeypatch.setattr(libraries, "DEBIAN_TEXTS", tmp_path / "texts")

    def notice(file, licence="Ours alone.", content=b""):
        (record := tmp_path / "toy-1.dist-info").mkdir()
        (record / "METADATA").write_text("Name: toy\nVersion: 1\n")
        (record / "RECORD").write_text(f"{file},,\nLICENSE,,\n")
        (tmp_path / "LICENSE").write_text(licence)
        (tmp_path / file).write_bytes(content)
        monkeypatch.syspath_prepend(tmp_path)
        licences.collect([str(tmp_path / file)], tmp_path / "out")
        last = (tmp_path / "out/NOTICES.txt").read_text().splitlines()[-1]
        assert last.startswith(f"{file} (toy-1): ")
        return last.partition(": ")[2]

    return notice


@pytest.mark.parametrize("file", ["libnew-0a1b.so.1.2", "libnew.1.dylib", "NEW.DLL"])
def test_a_library_with_no_notice_stops_the_build(ship, file):
    with pytest.raises(BuildError, match=f"{file} is in the build, and has no notice"):
        ship(file, "This text says new, but has no such section.")


@pytest.mark.parametrize(
    ("file", "heading"),
    [
        ("libgnutls.30.dylib", "Libbluray, libgnutls,\nand libsoxr are redistributed within"),
        ("libscipy_openblas64_-4b78795a.so", "Name: OpenBLAS"),
        ("libopenjp2-e530e1bf.so.2.5.4", "----\n\nOPENJPEG"),
        ("libpng16-16.dll", "===== libpng-1.6.58 ====="),
    ],
)
def test_a_library_is_found_among_its_wheels_sections(ship, file, heading):
    assert ship(file, f"Ours.\n\n{heading}\n\nTerms.") == "see toy-1/LICENSE"


def test_debians_text_is_copied_with_the_licence_that_it_points_to(ship, tmp_path):
    texts = {"libsdl2-dev/copyright": "See /usr/share/common-licenses/GPL-2."}
    texts |= {"common-licenses/GPL-2": "Terms.", "common-licenses/GPL-3": "Other terms."}
    for name, words in texts.items():
        (tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "texts" / name).write_text(words)
    notice = ship("libSDL2-2-50d19f93.0.so.0.3200.10")
    assert notice == "Zlib, from https://www.libsdl.org; see libsdl2-dev/copyright"
    assert [name for name in texts if (tmp_path / "out" / name).exists()] == [*texts][:2]


@pytest.mark.parametrize(
    ("file", "licence"),
    [("SDL2.dll", "Zlib"), ("libx265.215.dylib", "GPL-2.0"), ("msvcp140-a4c2.dll", "Microsoft")],
)
def test_a_notice_with_no_text_names_the_licence_and_is_reported(ship, capsys, file, licence):
    notice = ship(file)
    assert notice.startswith(licence) and notice.endswith("text is not in this build")
    assert f"no licence text: {file}" in capsys.readouterr().err


@pytest.mark.linux
@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs Debian's tools")
def test_a_text_is_taken_from_a_debian_package_and_a_missing_one_is_named(tmp_path, monkeypatch):
    files = {
        "toy/DEBIAN/control": "Package: toy\nVersion: 1\nArchitecture: all\n",
        "toy/usr/share/doc/toy/copyright": "Terms.",
        "apt-get": f'#!/bin/sh\ncp "{tmp_path}/$2.deb" .\n',
    }
    for name, words in files.items():
        (tmp_path / name).parent.mkdir(0o755, parents=True, exist_ok=True)
        (tmp_path / name).write_text(words)
    (tmp_path / "apt-get").chmod(0o755)
    subprocess.run(["dpkg-deb", "--build", tmp_path / "toy"], check=True, capture_output=True)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(debian_texts, "DEBIAN_TEXTS", tmp_path / "texts")
    known = {name: libraries.Known("MIT", "", name) for name in ("toy", "gone")}
    monkeypatch.setattr(debian_texts, "KNOWN", known)
    assert debian_texts.gather() == ["gone"]
    assert (tmp_path / "texts/toy/copyright").read_text() == "Terms."
    assert (tmp_path / "texts/common-licenses/GPL-2").is_file()


@pytest.mark.parametrize("stated", ["GPL version 3 or later", "LGPL version 2.1 or later"])
def test_ffmpegs_licence_is_read_from_its_binary(ship, capsys, stated):
    binary = f"\0libavcodec license: {stated}\0".encode()
    assert f'"{stated}"' in ship("libavcodec.61.dylib", "FFmpeg is redistributed", binary)
    assert ("before you share" in capsys.readouterr().err) == stated.startswith("GPL")


def test_a_python_extension_is_not_a_library_of_its_own():
    assert not libraries.is_shared(Path("library.cpython-313-x86_64-linux-gnu.so"))


def test_a_build_leaves_out_pygames_font_and_draws_in_dejavu(tmp_path, monkeypatch):
    assert not contents.wanted(str(Path("pygame", "freesansbold.ttf")))
    assert Path(fonts._BODY).name == "freesansbold.ttf"
    monkeypatch.setattr(pygame, "__file__", str(tmp_path / "__init__.py"))
    assert Path(runpy.run_path(fonts.__file__)["_BODY"]).name == "DejaVuSans-Bold.ttf"
