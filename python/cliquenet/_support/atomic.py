"""Writes that leave the old file whole unless the new one is complete."""

import errno
import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple, cast

from cliquenet._support.paths import (
    FilePath,
    archive_of,
    is_stream,
    name_of,
    open_stream,
    require_open_to_writing,
    status_of,
)

_WRITEBACK_BYTES = 2**24
_LONGEST_NAME = 255
_OWN_DESCRIPTORS = Path("/proc/self/fd")


def require_writable(path: FilePath) -> None:
    """Raise the OSError that writing would meet, before any long work is done."""
    with _naming(path):
        if Path(path).is_dir() or os.fspath(path).endswith((os.sep, "/")):
            raise _error(errno.EISDIR)
        if is_stream(path):
            require_open_to_writing(path)
            return
        target = Path(path).resolve()
        if len(target.name) > _LONGEST_NAME:  # Windows says only that there is no such file.
            raise _error(errno.ENAMETOOLONG)
        if target.exists():
            _require_replaceable(target)
        with draft_in(target.parent):  # Only a trial knows all the reasons why a folder refuses.
            pass


def write_text(path: FilePath, pieces: Iterable[str]) -> None:
    """Write UTF-8, compressed if the name ends as an archive's does."""
    write_bytes(path, map(str.encode, pieces))


def write_bytes(path: FilePath, pieces: Iterable[bytes]) -> None:
    with staged(path, pieces):
        pass


@contextmanager
def staged(path: FilePath, pieces: Iterable[bytes]) -> Iterator[None]:
    """Write the whole file to disk now, and put it in place if the block ends well.

    A stream cannot wait: it gets the pieces at once.
    """
    require_writable(path)
    if is_stream(path):
        with _naming(path), open_stream(path) as stream, _packing(stream, path) as packed:
            packed.writelines(pieces)
        yield
        return
    target = Path(path).resolve()
    with ExitStack() as stack:
        with _naming(path):
            draft = stack.enter_context(draft_in(target.parent))
            _inherit_access(draft.stream, target)
            with _packing(draft.stream, path) as packed:
                packed.writelines(_with_writeback(pieces, draft.stream))
            draft.stream.flush()
            os.fsync(draft.stream.fileno())
        yield
        with _naming(path):
            draft.publish(target)


@contextmanager
def _packing(stream: BinaryIO, path: FilePath) -> Iterator[IO[bytes]]:
    """No archive holds a time, so that the same network gives the same bytes."""
    import bz2
    import gzip
    import lzma
    import zipfile

    match archive_of(name_of(path)):
        case ".gz":
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) as zipped:
                yield cast(IO[bytes], zipped)
        case ".bz2":
            with bz2.BZ2File(stream, "wb") as bzipped:
                yield bzipped
        case ".xz":
            with lzma.LZMAFile(stream, "wb", preset=1) as squeezed:
                yield squeezed
        case ".zip":
            member = zipfile.ZipInfo(Path(path).stem)
            member.compress_type = zipfile.ZIP_DEFLATED
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            with (
                zipfile.ZipFile(stream, "w") as archive,
                archive.open(member, "w", force_zip64=True) as inside,
            ):
                yield inside
        case _:
            yield stream


def _with_writeback(pieces: Iterable[bytes], file: BinaryIO) -> Iterator[bytes]:
    """Set the disk to work while the rest is formatted, so that the last sync finds little left."""
    start = n_pending = 0
    for piece in pieces:
        yield piece
        n_pending += len(piece)
        if sys.platform == "linux" and n_pending >= _WRITEBACK_BYTES:
            # Linux starts to write out the pages that it is told it need not keep.
            os.posix_fadvise(file.fileno(), start, 0, os.POSIX_FADV_DONTNEED)
            start, n_pending = file.tell(), 0


def _require_replaceable(file: Path) -> None:
    """A read-only file is left alone. In a folder such as /tmp, only an owner can replace one."""
    if sys.platform == "win32":
        file.open("r+b").close()  # Also fails while a spreadsheet has it open.
    else:
        folder = file.parent.stat()
        is_owner = os.geteuid() in (0, folder.st_uid, file.stat().st_uid)
        if not os.access(file, os.W_OK) or (folder.st_mode & stat.S_ISVTX and not is_owner):
            raise _error(errno.EACCES)


def _inherit_access(file: BinaryIO, replaced: Path) -> None:
    """On Windows, a file takes its access from its folder."""
    if sys.platform != "win32" and (old := status_of(replaced)):
        for owner, group in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):  # Few users may give a file away.
                os.fchown(file.fileno(), owner, group)
        os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))


def _error(code: int) -> OSError:
    return OSError(code, os.strerror(code))


@contextmanager
def _naming(path: FilePath) -> Iterator[None]:
    """An error names the user's path, and never the draft."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


class Draft(NamedTuple):
    stream: BinaryIO
    name: Path | None

    def publish(self, target: Path) -> None:
        if self.name is not None:
            self.stream.close()  # Windows renames no open file.
            self.name.replace(target)
            return
        # A link cannot replace a file, so the draft has a temporary name for an instant.
        with _temporary_name(target.parent) as name:
            number = self.stream.fileno()
            # Only with a src_dir_fd, unused here, does Python ask the system to follow the link.
            os.link(_OWN_DESCRIPTORS / str(number), name, src_dir_fd=number)
            name.replace(target)


@contextmanager
def draft_in(folder: Path) -> Iterator[Draft]:
    """The draft has no name if the file system allows that, and then not even SIGKILL leaves it."""
    number = _open_unnamed(folder)
    if number is not None:
        with os.fdopen(number, "wb") as stream:
            yield Draft(stream, None)
    else:
        with _temporary_name(folder) as name, name.open("xb") as stream:
            yield Draft(stream, name)


def _open_unnamed(folder: Path) -> int | None:
    if sys.platform == "linux" and _OWN_DESCRIPTORS.is_dir():
        with suppress(OSError):  # NFS, for one, has no unnamed files.
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None


@contextmanager
def _temporary_name(folder: Path) -> Iterator[Path]:
    name = folder / f".cliquenet-{secrets.token_hex(8)}.tmp"
    try:
        yield name
    finally:
        with suppress(OSError):
            name.unlink()
