"""The bytes that a file holds, unpacked as they are read and within the stated limits."""

import errno
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO

from cliquenet.errors import FormatError

MAX_BYTES = 2**34
# Real networks compress 3 to 50 times. A bomb shows itself within its first megabyte.
MAX_EXPANSION = 250
EXPANSION_ALLOWANCE = 2**27
BLOCK = 2**18

_NO_DATA = re.compile(r"(?i)(?:\A|/)(?:__MACOSX/|\.|readme|licen[cs]e)|/\Z")


class _Layer:
    """A stream that shows its first bytes before they are read, and counts what is."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self.n_read = 0
        self.opening: bytes = b""
        while len(self.opening) < 16 and (more := stream.read(16)):
            if isinstance(more, str):
                raise TypeError(f"open the file in binary mode, or pass its path, not {stream!r}")
            self.opening += more

    def read(self, size: int) -> bytes:
        data: bytes = self.opening[self.n_read : self.n_read + size]
        data += bytes(self._stream.read(size - len(data)))
        self.n_read += len(data)
        return data


class _Streams(io.RawIOBase):
    """Joined bzip2 or xz streams. BZ2File and LZMAFile stop without an error at a damaged one."""

    def __init__(self, layer: _Layer, new_decompressor: Callable[[], Any]) -> None:
        self._layer, self._new = layer, new_decompressor
        self._current = new_decompressor()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while True:
            data = b""
            if self._current.eof:
                data = self._current.unused_data.lstrip(b"\0")  # Streams may be padded.
                while not data and (more := self._layer.read(2**13)):
                    data = more.lstrip(b"\0")
                if not data:
                    return 0
                self._current = self._new()
            elif self._current.needs_input and not (data := self._layer.read(2**13)):
                raise EOFError("it ends in the middle of a stream")
            if unpacked := self._current.decompress(data, len(buffer)):
                buffer[: len(unpacked)] = unpacked
                return len(unpacked)


class Unpacked:
    """What is inside a gzip, bzip2, xz or zip file. These are known by their first bytes."""

    def __init__(self, stream: BinaryIO, closing: ExitStack) -> None:
        self.member: str | None = None  # Its name in a zip archive.
        self._layer = outermost = _Layer(stream)
        self.position: Callable[[], int] = lambda: outermost.n_read
        self._packing = ""
        if outermost.opening.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            self._packing = "zip"
            if not stream.seekable():
                stream = io.BytesIO(b"".join(self.blocks()))
            self.position = stream.tell
            with self._naming_damage():
                self._layer = _Layer(closing.enter_context(self._zip_member(stream)))
        elif found := _decompressor(outermost):
            self._packing, unpacked = found
            with self._naming_damage():
                self._layer = _Layer(closing.enter_context(unpacked))

    def blocks(self) -> Iterator[bytes]:
        held: list[bytes] = []  # What may be a bomb is not parsed until the doubt has passed.
        with self._naming_damage():
            while block := self._layer.read(BLOCK):
                check_size(self._layer.n_read)
                excess = self._layer.n_read - MAX_EXPANSION * self.position()
                if excess > EXPANSION_ALLOWANCE:
                    raise FormatError(
                        f"the decompressed size is past the limit of {EXPANSION_ALLOWANCE >> 20} "
                        f"MiB plus {MAX_EXPANSION} times the compressed size; if that is right, "
                        "unpack it first"
                    )
                held.append(block)
                if excess <= 0 or not (b"\n" in block or b"\r" in block):
                    yield from held
                    held.clear()
        yield from held

    def _zip_member(self, stream: BinaryIO) -> Any:
        import zipfile

        archive = zipfile.ZipFile(stream)
        members = archive.infolist()
        if len(members) > 1:
            members = [m for m in members if not _NO_DATA.search(m.filename)]
        if len(members) != 1:
            names = ", ".join(m.filename[-60:] for m in members[:20])
            raise FormatError(
                f"the zip archive holds {len(members)} data files ({names or 'none'}); unpack it, "
                "and read the one with the edges"
            )
        (member,) = members
        # zipfile unpacks its other methods without any bound on memory.
        if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise FormatError("the zip archive is encrypted or not deflated; unpack it first")
        self.member = member.filename
        return archive.open(member)

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._packing or not _is_damage(error):
                raise
            raise FormatError(
                f"the {self._packing} data is damaged or cut short ({error})"
            ) from None


def _is_damage(error: Exception) -> bool:
    from lzma import LZMAError
    from zipfile import BadZipFile

    if isinstance(error, OSError):
        return error.errno in (None, errno.EINVAL)  # The latter from a seek to a wrong offset.
    kinds = EOFError, zlib.error, LZMAError, BadZipFile, NotImplementedError, ValueError
    return isinstance(error, kinds) and not isinstance(error, FormatError)


def _decompressor(layer: Any) -> tuple[str, Any] | None:
    if layer.opening.startswith(b"\x1f\x8b"):
        import gzip

        return "gzip", gzip.GzipFile(fileobj=layer, mode="rb")
    if re.match(rb"BZh[1-9](?:1AY&SY|\x17rE8P)", layer.opening):
        import bz2

        return "bzip2", io.BufferedReader(_Streams(layer, bz2.BZ2Decompressor))
    if layer.opening.startswith(b"\xfd7zXZ\0"):
        import lzma

        return "xz", io.BufferedReader(
            _Streams(layer, lambda: lzma.LZMADecompressor(lzma.FORMAT_XZ))
        )
    return None


def check_size(n_bytes: int) -> None:
    if n_bytes > MAX_BYTES:
        raise FormatError(f"the size is past the limit of {MAX_BYTES >> 30} GiB")
