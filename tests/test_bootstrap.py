"""The installer's decisions. .ci/run makes a real first install, interrupted and then finished."""

import pytest

from shadowbox import bootstrap, environment, installer


@pytest.mark.parametrize(
    ("version", "system", "machine", "words"),
    [
        ((3, 15), "linux", "x86_64", "3.11 to 3.14"),
        ((3, 13), "darwin", "x86_64", "an Intel Mac"),
        ((3, 14), "linux", "aarch64", "ARM Linux"),
        ((3, 12), "win-arm64", "ARM64", "the x64 one"),
        ((3, 12), "win32", "32-bit", "64-bit Python"),
        ((3, 12), "musl", "x86_64", "glibc"),
        ((3, 11), "linux", "armv7l", "64-bit"),
    ],
)
def test_an_unsupported_platform_is_named_with_the_way_out(version, system, machine, words):
    assert words in bootstrap.unsupported(version, system, machine)


@pytest.mark.parametrize(
    "supported",
    [
        ((3, 14), "win-amd64", "AMD64"),
        ((3, 13), "darwin", "arm64"),
        ((3, 12), "darwin", "x86_64"),
        ((3, 11), "linux", "aarch64"),
    ],
)
def test_supported_platforms(supported):
    assert bootstrap.unsupported(*supported) is None


def test_an_old_macos_is_named():
    assert "macOS 13" in bootstrap.unsupported((3, 12), "darwin", "arm64", "12.7")
    assert bootstrap.unsupported((3, 12), "darwin", "arm64", "15.1") is None


def test_an_interrupted_install_starts_clean_and_only_ever_touches_the_venv(tmp_path, monkeypatch):
    venv, installs, online = tmp_path / ".venv", [], False

    def run(python, *arguments, show=False):
        if "venv" in arguments:
            environment.python_in(venv).parent.mkdir()
            environment.python_in(venv).touch()
        if "install" in arguments:
            installs.append(python)
            return online
        return python.exists()

    monkeypatch.setattr(installer, "_succeeds", run)
    with pytest.raises(installer.SetupError, match="run the same command again"):
        installer.install(venv, dev=False)
    assert not environment.is_stamped(venv, dev=False)
    (half_written := venv / "half-written").touch()
    online = True
    installer.install(venv, dev=False)
    assert not half_written.exists()
    assert (environment.is_stamped(venv, dev=False), environment.is_stamped(venv, dev=True)) == (
        True,
        False,
    )
    assert set(installs) == {environment.python_in(venv)}


def test_adding_the_test_tools_does_not_announce_the_whole_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(installer, "_succeeds", lambda *_, **__: True)
    installer.install(tmp_path / ".venv", dev=False)
    assert "550 MB" in capsys.readouterr().err
    installer.install(tmp_path / ".venv", dev=True)
    assert capsys.readouterr().err.startswith("The test tools are missing.")
