"""A file as blocks of whole lines, so that a big one is never in memory at once."""

import codecs
import gzip
import zlib
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from irlearn._errors import InputError, suggestion

from .progress import progress

BLOCK_BYTES = 8 * 2**20
MAX_FILE_BYTES = 4 * 2**30
MAX_LINE_BYTES = 2**20
MAX_EXPANSION = 100  # real runs shrink by a factor of 3 to 20
_SMALL_BYTES = 16 * 2**20  # up to here, any expansion is harmless

_OTHER_FORMATS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "UTF-32 text",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "UTF-16 text",
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a spreadsheet or a zip archive",
    (b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"\x1f\x8b"): "compressed in another way",
    (b"PAR1",): "a Parquet file",
}


def read_chunks(path: Path) -> Generator[bytes, None, None]:
    """The file's bytes, unpacked if it is gzipped."""
    try:
        size = path.stat().st_size
        check_size(size, MAX_FILE_BYTES, str(path))
        with path.open("rb") as file, progress(f"Reading {path.name}", size, "B") as advance:
            packed = file.peek(2).startswith(b"\x1f\x8b")
            stream, total = gzip.GzipFile(fileobj=file) if packed else file, 0
            while chunk := stream.read(BLOCK_BYTES):
                total += len(chunk)
                done = file.tell() if packed else total
                check_size(total, MAX_FILE_BYTES, str(path))
                if total > max(_SMALL_BYTES, MAX_EXPANSION * done):
                    raise InputError(
                        f"{path} unpacks to over {MAX_EXPANSION} times its size, which is the "
                        "limit. If it really holds judgments or results, unpack it first."
                    )
                advance(done)
                yield chunk
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(
            f"{path} is a gzip file that is damaged or cut short. Download or pack it again."
        ) from None
    except OSError as error:
        raise InputError(_cannot_open(path, error)) from None


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise InputError(
            f"{name} holds more than {limit / 2**30:g} GiB, which is the limit for its format. "
            "Keep fewer results for each query, or split it by query."
        )


def whole_lines(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """The same bytes, cut at the ends of lines. Every line then ends with a line feed."""
    rest = b""
    for chunk in chunks:
        # A carriage return at the very end may be half of a Windows line end.
        end = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
        if end:
            yield _checked(_with_line_feeds(b"".join([rest, memoryview(chunk)[:end]])), name)
        rest = chunk[end:] if end else rest + chunk
        _checked(rest, name)
    if rest:
        yield _with_line_feeds(rest + b"\n")


def read_ahead(blocks: Iterator[bytes]) -> Generator[bytes, None, None]:
    """The same blocks, each read and unpacked while the one before it is being split."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, blocks, b"")
        while block := coming.result():
            coming = pool.submit(next, blocks, b"")
            yield block


def _checked(block: bytes, name: str) -> bytes:
    start = 0
    while len(block) - start > MAX_LINE_BYTES:
        start = block.rfind(b"\n", start, start + MAX_LINE_BYTES + 1) + 1
        if not start:
            raise InputError(
                f"{name} has a line of more than {MAX_LINE_BYTES // 2**20} MiB, which is the "
                "limit. Give each judgment or result a line of its own."
            )
    return block


def _with_line_feeds(block: bytes) -> bytes:
    if b"\r" not in block:
        return block
    # Python's csv module ends lines with \r\r\n on Windows unless it is told otherwise.
    return block.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def decode(block: bytes, name: str, first_line: int = 1) -> str:
    """UTF-8 as text, without byte-order marks: files joined end to end can hold several."""
    try:
        text = block.decode("utf-8")
        if "\0" not in text:
            return text.replace("\ufeff", "")
        position, found = block.index(0), "UTF-16 or binary data"
    except UnicodeDecodeError as error:
        position, found = error.start, "another encoding, such as Windows-1252"
    found = next((what for marks, what in _OTHER_FORMATS.items() if block.startswith(marks)), found)
    line = first_line + block.count(b"\n", 0, position)
    raise InputError(
        f"In {name}, line {line}: this is not UTF-8 text, but seems to be {found}. Save it as "
        "UTF-8 (in Excel, as 'CSV UTF-8'), plain or gzipped."
    )


def _cannot_open(path: Path, error: OSError) -> str:
    if not isinstance(error, FileNotFoundError):
        with suppress(OSError):
            if path.is_dir():
                return f"{path} is a folder. Pass the path of a file in it."
        return f"Cannot read {str(path)[:200]}: {error.strerror}. Pass the path of a readable file."
    neighbours = []
    with suppress(OSError):
        neighbours = sorted(entry.name for entry in path.parent.iterdir())
    start = "" if path.is_absolute() else f" The path is followed from {Path.cwd()}."
    return f"There is no file {path}.{suggestion(path.name, neighbours)}{start}"
