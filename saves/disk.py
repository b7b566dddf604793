"""The one writer of files, for saves and content alike.

Whenever the program or the machine dies, a file is either as it was or wholly new.
Every failure is an OSError whose `strerror` can be shown to the GM.
"""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from fracas.rules.core.basics import limits

T = TypeVar("T")

# Windows refuses to replace a file that anything has open. A reader gets a second to finish.
_RETRIES = 200
_PAUSE_SECONDS = 0.005
_PIECE_BYTES = 64 * 1024


def real_path(path: Path) -> Path:
    """Return the path with its links followed. Unlike `Path.resolve`, it accepts a loop."""
    return Path(os.path.realpath(path))


def write_file(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Make or replace a file. Unless `durable`, it does not wait for the disk."""
    with replacing(path, data, durable=durable):
        pass


def create_file(path: Path, data: bytes) -> bool:
    """Make a file unless its name is taken, and return whether it was made."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.touch(exist_ok=False)  # Of two programs that want one name, only one gets it.
    except FileExistsError:
        return False
    try:
        write_file(path, data)
    except OSError:
        path.unlink()
        raise
    return True


@contextmanager
def replacing(path: Path, *parts: bytes, durable: bool = True) -> Iterator[None]:
    """Write the parts as a draft, run the block, and then put the draft in the file's place.

    The block has the last look at the old file, and spares it by raising.
    The file keeps its mode, and a link to it stays a link.
    """
    if sum(map(len, parts)) > limits.FILE_BYTES:
        raise OSError(errno.EFBIG, f"A file has at most {limits.FILE_BYTES:,} bytes")
    target = real_path(path)
    require_writable(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(_draft_name(target, str(os.getpid())))
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # The file may be new, and some disks have no modes.
                shutil.copymode(target, draft)
            file.writelines(parts)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield
        patiently(lambda: draft.replace(target))
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if durable:
        _flush_folder(target.parent)


def holds(path: Path, *parts: bytes) -> bool:
    """Return whether a file is exactly these parts. It is read in pieces, as it may be large."""
    with path.open("rb") as file:
        for part in parts:
            for start in range(0, len(part), _PIECE_BYTES):
                size = min(_PIECE_BYTES, len(part) - start)
                piece = file.read(size)
                if len(piece) < size or not part.startswith(piece, start):
                    return False
        return not file.read(1)


def require_writable(path: Path) -> None:
    """Raise OSError if the file is marked read-only, or if no file can have that path."""
    try:
        path.stat()
    except FileNotFoundError:
        return
    # Replacing needs only the folder's leave, but a read-only file is meant to stay as it is.
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")


def remove_drafts(path: Path) -> None:
    """Remove the drafts that killed writers left. The caller must be the file's only writer."""
    target = real_path(path)
    with suppress(OSError):
        for draft in target.parent.glob(_draft_name(target, "*")):
            draft.unlink()


def _draft_name(target: Path, process: str) -> str:
    # A sum stands for the file's name, which may already be as long as a name can be.
    return f".fracas-{crc32(os.fsencode(target.name)):08x}-{process}.tmp"


def patiently(act: Callable[[], T]) -> T:
    """Return what a file operation gives, trying again for a moment if it is denied.

    Windows denies replacing a file that is being read, and reading one that is being replaced.
    """
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return act()
        time.sleep(_PAUSE_SECONDS)
    return act()


def _flush_folder(folder: Path) -> None:
    """Put the folder's new entry on the disk, on the systems that let a folder be flushed."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
