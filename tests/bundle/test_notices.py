import runpy
from pathlib import Path

import pygame
import pytest

from bundle import contents, libraries, licences
from bundle.steps import BuildError
from shadowbox.ui.draw import fonts


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Ship one file of a wheel with the given licence file, and return the file's notice."""
    monkeypatch.setattr(libraries, "SYSTEM_DOCS", tmp_path / "doc")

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


def test_the_systems_text_is_copied_for_a_library_whose_wheel_has_none(ship, tmp_path):
    (tmp_path / "doc/libsdl2-2.0-0").mkdir(parents=True)
    (tmp_path / "doc/libsdl2-2.0-0/copyright").write_text("Terms.")
    assert ship("libSDL2-2-50d19f93.0.so.0.3200.10") == "see libsdl2-2.0-0/copyright"
    assert (tmp_path / "out/libsdl2-2.0-0/copyright").read_text() == "Terms."


def test_a_text_that_is_known_to_be_missing_is_reported(ship, capsys):
    assert ship("SDL2.dll") == "NO LICENCE TEXT WAS FOUND"
    assert "No licence text was found for SDL2.dll" in capsys.readouterr().err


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
