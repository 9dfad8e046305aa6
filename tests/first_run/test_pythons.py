import tomllib

import pytest

from shadowbox.first_run import pythons
from shadowbox.first_run.environment import ROOT
from shadowbox.first_run.pythons import Computer

LINUX, WINDOWS = Computer("linux", "x86_64"), Computer("windows", "x86_64")
MAC, OLDER_MAC = Computer("macos", "aarch64", (15, 4)), Computer("macos", "aarch64", (15, 3, 2))
INTEL_MAC, ARM_LINUX = Computer("macos", "x86_64", (15, 6)), Computer("linux", "aarch64")


@pytest.mark.parametrize(
    ("version", "build", "computer", "words"),
    [
        ((3, 9), "", MAC, "3.9 is too old"),
        ((3, 10), "", LINUX, "3.10 is too old"),
        ((3, 16), "", LINUX, "3.16 is too new"),
        ((3, 13), "", INTEL_MAC, "an Intel Mac"),
        ((3, 13), "", OLDER_MAC, "before 15.4"),
        ((3, 14), "", ARM_LINUX, "ARM Linux"),
        ((3, 12), "32-bit", WINDOWS, "32-bit Python"),
    ],
)
def test_an_unsupported_python_is_named_but_its_computer_is_not_refused(
    version, build, computer, words
):
    assert words in pythons.objection(version, build, computer)
    assert pythons.refusal(computer) is None


@pytest.mark.parametrize(
    ("version", "computer"),
    [((3, 15), LINUX), ((3, 11), WINDOWS), ((3, 13), MAC), ((3, 12), INTEL_MAC)],
)
def test_supported_pythons(version, computer):
    assert pythons.objection(version, "", computer) is None


@pytest.mark.parametrize(
    ("computer", "words"),
    [
        (Computer("musl Linux", "x86_64"), "glibc"),
        (Computer("linux", "armv7l"), "64-bit"),
        (Computer("windows", "x86"), "64-bit"),
        (Computer("macos", "aarch64", (12, 7)), "macOS 13"),
    ],
)
def test_a_computer_with_no_supported_python_is_refused(computer, words):
    assert words in pythons.refusal(computer)


@pytest.mark.parametrize(
    ("computer", "name"),
    [
        (Computer("windows", "aarch64"), "cpython-3.13-windows-x86_64-none"),
        (Computer("macos", "x86_64", (10, 16)), "cpython-3.12-macos-x86_64-none"),
        (OLDER_MAC, "cpython-3.12-macos-aarch64-none"),
        (ARM_LINUX, "cpython-3.12-linux-aarch64-gnu"),
    ],
)
def test_the_python_to_download(computer, name):
    assert pythons.refusal(computer) is None
    assert pythons.download_name(computer) == name


def test_the_package_allows_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    minors = [minor for _, minor in pythons.versions(LINUX)]
    assert project["requires-python"] == f">=3.{min(minors)},<3.{max(minors) + 1}"
