"""No write loses data, or leaves anything behind."""

import gzip
import os
import signal
import stat
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cliquenet._support import atomic
from cliquenet._support.atomic import require_writable, write_text
from cliquenet.cli.outputs import check_outputs
from cliquenet.plot._saving import save
from support import IS_WINDOWS, not_on_windows, only_on_linux


@pytest.fixture(params=["unnamed", "named"])
def old(request, tmp_path, monkeypatch):
    """A file to replace, on a file system with or without unnamed files."""
    if request.param == "named":
        monkeypatch.setattr(atomic, "_open_unnamed", lambda folder: None)
    (tmp_path / "old.txt").write_text("old")
    return tmp_path / "old.txt"


def contents(folder):
    return [path.read_text() for path in folder.iterdir()]


def test_an_interrupted_write_leaves_the_old_file(old):
    def pieces():
        yield "new" * 100_000
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_text(old, pieces())
    assert contents(old.parent) == ["old"]
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@not_on_windows("modes")
def test_a_write_keeps_permissions_and_links(old, monkeypatch):
    monkeypatch.setattr(atomic, "_WRITEBACK_BYTES", 2)
    old.chmod(0o640)
    old.with_name("link").symlink_to(old.name)
    write_text(old.with_name("link"), ["n", "ew", "er"])
    assert contents(old.parent) == ["newer", "newer"]
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


@pytest.mark.parametrize(
    ("death", "setup"),
    [
        pytest.param("SIGKILL", "", marks=only_on_linux("unnamed files")),
        ("SIGTERM", "atomic._open_unnamed = lambda folder: None"),
    ],
)
def test_a_killed_command_leaves_nothing(tmp_path, death, setup):
    (tmp_path / "old.txt").write_text("old")
    program = f"""
import signal
from cliquenet import cli
from cliquenet._support import atomic
{setup}
def execute():
    with atomic.staged("old.txt", [b"new"]), atomic.staged("other.txt", [b"new"]):
        signal.raise_signal(signal.{death})
cli.execute = execute
cli.main()
"""
    ended = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, timeout=60)
    assert ended.returncode == {"SIGKILL": -9, "SIGTERM": 128 + 15}[death]
    assert contents(tmp_path) == ["old"]


def test_the_null_device_is_written_in_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_outputs([os.devnull], os.devnull, os.devnull)
    write_text(os.devnull, ["new"])
    assert (contents(tmp_path), Path(os.devnull).read_text()) == ([], "")


@pytest.mark.skipif(not IS_WINDOWS, reason="only Windows locks a file that is open")
def test_a_file_that_another_program_has_locked_is_found_at_once(old):
    import _winapi

    handle = _winapi.CreateFile(str(old), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    with pytest.raises(PermissionError, match="old"):
        require_writable(old)
    _winapi.CloseHandle(handle)
    write_text(old, ["new"])
    assert contents(old.parent) == ["new"]


@not_on_windows("/dev/fd")
@pytest.mark.parametrize(
    "folder",
    [
        "/dev/fd",
        *(
            pytest.param(f"/proc/{name}/fd", marks=only_on_linux("/proc"))
            for name in ("self", "thread-self")
        ),
    ],
)
@pytest.mark.parametrize("mode", ["ab", "wb"])
def test_a_descriptor_is_written_where_it_stands(tmp_path, folder, mode):
    with (tmp_path / "log").open(mode, buffering=0) as log:
        log.write(b"1")
        (tmp_path / "link").symlink_to(f"{folder}/{log.fileno()}")
        write_text(f"{folder}/{log.fileno()}", ["2"])
        write_text(tmp_path / "link", ["3"])
        log.write(b"4")
    assert (tmp_path / "log").read_text() == "1234"


@not_on_windows("/dev/fd")
def test_a_descriptor_that_is_being_read_is_refused(old):
    with old.open() as file, pytest.raises(OSError, match="only for reading"):
        write_text(f"/dev/fd/{file.fileno()}", ["new"])
    assert contents(old.parent) == ["old"]


@not_on_windows("pipes among its files")
def test_a_named_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        write_text(tmp_path / "pipe", ["new"])
        assert pipe.read() == "new"


def test_a_place_that_cannot_be_written_is_found_at_once(old):
    for name in ".", "new/", "missing/file", "old.txt/file", "x" * 300:
        with pytest.raises(OSError, match=name):
            require_writable(f"{old.parent}/{name}")


@not_on_windows("symbolic links for every user")
@pytest.mark.parametrize("target", ["missing/file", "link"])
def test_a_link_that_leads_nowhere_is_found_at_once(old, target):
    old.with_name("link").symlink_to(target)
    with pytest.raises(OSError, match="link'"):
        require_writable(old.with_name("link"))


@not_on_windows("modes")
def test_a_writable_file_in_a_read_only_folder_is_found_at_once():
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").touch()
        Path(folder, "file").chmod(0o666)
        Path(folder).chmod(0o555)
        os.seteuid(user or 65534)  # Root may write anywhere.
        try:
            with pytest.raises(PermissionError, match="file"):
                require_writable(Path(folder, "file"))
        finally:
            os.seteuid(user)


def test_an_output_is_never_a_file_in_use(old, monkeypatch):
    old.with_name("hard").hardlink_to(old)
    with old.open("r+") as file:
        monkeypatch.setattr(sys, "stdin", file)
        for name in "-", old.with_name("hard"):
            with pytest.raises(ValueError, match="also an input"):
                check_outputs([str(name)], str(old))
        monkeypatch.setattr(sys, "stdout", file)
        with pytest.raises(ValueError, match="prints"):
            check_outputs([], str(old))
        monkeypatch.undo()
    with pytest.raises(ValueError, match="another output"):
        check_outputs([], f"{old.parent}/new", f"{old.parent}/./new")


@not_on_windows("/dev/fd")
def test_a_file_in_use_is_known_by_a_link_or_a_descriptor(old, monkeypatch):
    old.with_name("soft").symlink_to(old)
    with old.open("r+") as file:
        for name in f"/dev/fd/{file.fileno()}", old.with_name("soft"):
            with pytest.raises(ValueError, match="also an input"):
                check_outputs([str(name)], str(old))
        monkeypatch.setattr(sys, "stdout", file)
        check_outputs(["/dev/null"], f"/dev/fd/{file.fileno()}", "/dev/null", "/dev/null")
        monkeypatch.undo()


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("name", ["a.svg", "a.svgz", "a.svg.gz"])
def test_a_control_character_cannot_break_an_svg(tmp_path, name):
    from matplotlib.figure import Figure

    figure = Figure()
    figure.text(0, 0, "a\x01b -- <c>")
    save(figure, tmp_path / name)
    content = (tmp_path / name).read_bytes()
    root = ElementTree.fromstring(gzip.decompress(content) if name.endswith("z") else content)
    assert root.tag.endswith("svg")
