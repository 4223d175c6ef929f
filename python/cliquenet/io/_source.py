"""A file's text, a piece at a time, so that no reader of rows holds all of it."""

import codecs
import errno
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import BinaryIO

import numpy as np

from cliquenet import _core
from cliquenet._support.paths import FilePath, name_of
from cliquenet._support.progress import OnProgress, progress_bar
from cliquenet.errors import FormatError
from cliquenet.io._archives import Unpacked, check_size
from cliquenet.io._formats import OTHER_FORMATS

MAX_LINE_BYTES = 2**26
MAX_NESTING = 100
MAX_VERTICES = 10**8

_OPENING_BYTES = 2**16
_LINE_END = re.compile(rb"[\r\n]")


def fault(line: int, cause: str) -> FormatError:
    return FormatError(f"line {line}: {cause}", line)


def shown(text: str) -> str:
    """A piece of the file, quoted and short enough for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


class Source:
    """An open file. Its `head` can be seen at any length before it is read, once."""

    def __init__(
        self, unpacked: Unpacked, size: int, encoding: str | None, on_progress: OnProgress | None
    ) -> None:
        self.member = unpacked.member
        self.encoding = encoding
        self.keeps_directions = False  # What the caller asks of it.
        self._on_progress = on_progress
        self.size = size  # Before unpacking. Zero where it is not known, as for a pipe.
        self._unpacked = unpacked
        blocks, first = unpacked.blocks(), b""
        while len(first) < _OPENING_BYTES and (block := next(blocks, None)):
            first += block
        self.opening = first[:_OPENING_BYTES].decode(encoding or "utf-8", "replace")
        self.opening = self.opening.removeprefix("\ufeff")
        self.raw_blocks = self._with_progress(chain([first], blocks))
        self._pieces = self._whole_lines()
        self._head = bytearray()

    def _with_progress(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        for block in blocks:
            if self._on_progress and self.size:
                self._on_progress(self._unpacked.position(), self.size)
            yield block

    def blocks(self) -> Iterator[bytes]:
        """The text, as valid UTF-8."""
        encoding = self.encoding or "utf-8"
        decoder = codecs.getincrementaldecoder(encoding)()
        line = 1
        for block in chain(self.raw_blocks, [None]):
            try:
                text = decoder.decode(block or b"", final=block is None).encode()
                end = text.find(b"\0")
            except UnicodeError as error:
                text, end = block or b"", getattr(error, "start", 0)
            if end >= 0:
                raise fault(
                    line + _count_lines(text[:end]),
                    f"this is not {encoding} text; name its encoding with encoding= (--encoding), "
                    f"such as utf-16 or cp1252, or if it is no text, {OTHER_FORMATS}",
                )
            yield text
            line += _count_lines(text)

    def head(self, n_bytes: int) -> tuple[bytes, bool]:
        """The first whole lines, of at least so many bytes, and whether they are all."""
        while len(self._head) <= n_bytes:
            if (piece := next(self._pieces, None)) is None:
                return bytes(self._head), True
            self._head += piece
        return bytes(self._head), False

    def pieces(self) -> Iterator[bytes]:
        """Valid UTF-8, in whole lines."""
        head, self._head = bytes(self._head), bytearray()
        return chain([head], self._pieces)

    def skip_fences(self) -> None:
        """From now on, the lines that Markdown puts around pasted text are blank."""
        fence = re.compile(rb"(?m)^[ \t]*(?:```|~~~)[`~]*\w*[ \t]*(?=\r?$)")
        self._head = bytearray(fence.sub(b"", self._head))
        self._pieces = (fence.sub(b"", piece) for piece in self._pieces)

    def text(self) -> str:
        """All of it, in lines of any length."""
        return b"".join(self.blocks()).decode().removeprefix("\ufeff")

    def _whole_lines(self) -> Iterator[bytes]:
        line = 1
        rest = bytearray()
        for block in chain(self.blocks(), [None]):
            if block is None:
                piece = bytes(rest)
            else:
                first_end = _LINE_END.search(block)
                if len(rest) + (first_end.start() if first_end else len(block)) > MAX_LINE_BYTES:
                    limit = f"{MAX_LINE_BYTES >> 20} MiB"
                    raise fault(line, f"the line is longer than the limit of {limit}")
                # A final \r may be half of a line end.
                end = max(block.rfind(b"\n"), block.rfind(b"\r", 0, -1)) + 1
                if not end:
                    rest += block
                    continue
                piece = b"".join([rest, memoryview(block)[:end]])
                rest[:] = block[end:]
            yield piece.removeprefix(codecs.BOM_UTF8)
            line += _count_lines(piece)


def _count_lines(data: bytes | bytearray) -> int:
    codes = np.frombuffer(data, np.uint8)
    return max((int(np.count_nonzero(codes == end)) for end in b"\n\r" if end in data), default=0)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before the message of any FormatError."""
    try:
        yield
    except _core.LineFault as error:
        line, cause, token = error.args
        raise FormatError(f"{name}: line {line}: {cause.format(shown(token))}", line) from None
    except FormatError as error:
        raise FormatError(f"{name}: {error}", error.line) from None


@contextmanager
def opened(
    file: FilePath | BinaryIO, encoding: str | None, progress: bool = False
) -> Iterator[Source]:
    if encoding is not None:
        try:
            b" ".decode(encoding, "replace")
        except LookupError:
            raise ValueError(f"unknown encoding {encoding!r}") from None
    with ExitStack() as closing:
        if isinstance(file, str | os.PathLike):
            if os.path.isdir(file):  # noqa: PTH112 (Windows would say that access is denied.)
                raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(file))
            file = closing.enter_context(open(file, "rb"))  # noqa: PTH123
        size = _size_of(file)
        check_size(size)
        caption = f"Reading {os.path.basename(name_of(file))}"  # noqa: PTH119
        on_progress = closing.enter_context(progress_bar(caption, progress))
        yield Source(Unpacked(file, closing), size, encoding, on_progress)


def _size_of(stream: BinaryIO) -> int:
    try:
        return os.fstat(stream.fileno()).st_size
    except (OSError, AttributeError):
        return 0
