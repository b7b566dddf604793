"""The JSON and text files in a folder, in a zip, or alone."""

import json
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, is_zipfile

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import printable

# The largest real file is under 2 MB, but a hero's portrait can add several.
_FILE_BYTES = 32_000_000
TOTAL_BYTES = 256_000_000
_FILES = 20_000
_ZIP_START = b"PK"
_TEXT_SUFFIXES = (".md", ".markdown", ".txt")
_SUFFIXES = (".json", ".ds-hero", ".drawsteel-hero", *_TEXT_SUFFIXES)


@frozen
class SourceFile:
    """A file that has been read. Its `data` is its JSON, or its words if it `is_text`."""

    # What a problem calls it.
    label: str
    # Where it is, with a zip taken for a folder.
    place: PurePosixPath
    data: object
    is_text: bool = False


@frozen
class _UnreadFile:
    name: str
    size: int
    read: Callable[[], bytes]


def source_files(path: Path, problems: list[str]) -> Iterator[SourceFile]:
    """Yield the files at a path, and add those that cannot be read to `problems`.

    Raises Refused if the path itself cannot be read, or holds too much.
    """
    try:
        if path.is_char_device() or path.is_block_device():
            raise Refused(printable(f"{path}: This is a device, not a file."))
        if path.is_dir():
            yield from _parsed(path, _in_folder(path), problems)
        elif is_zipfile(path):
            with ZipFile(path) as archive:
                yield from _parsed(path, _in_zip(archive), problems)
        else:
            alone = _UnreadFile(path.name, path.stat().st_size, path.read_bytes)
            yield from _parsed(path.parent, [alone], problems)
    except (OSError, ValueError, NotImplementedError, BadZipFile) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refused(printable(f"{path}: {reason}.")) from None


def downloaded_files(path: Path, address: str, problems: list[str]) -> Iterator[SourceFile]:
    """Yield the files in what came from a web address, as `source_files` does."""
    with path.open("rb") as file:
        is_a_zip = file.read(len(_ZIP_START)) == _ZIP_START
    if not is_a_zip:
        folder, _, name = address.rpartition("/")
        alone = _UnreadFile(name, path.stat().st_size, path.read_bytes)
        yield from _parsed(folder, [alone], problems)
        return
    try:
        with ZipFile(path) as archive:
            yield from _parsed(address, _in_zip(archive), problems)
    except (OSError, ValueError, NotImplementedError, BadZipFile):
        problem = "The zip was cut off, or is damaged. Nothing was imported."
        raise Refused(printable(f"{address}: {problem}")) from None


def is_address(text: str) -> bool:
    """Return whether the text is a web address, and no path."""
    return text.lower().startswith(("http://", "https://"))


def _in_folder(folder: Path) -> list[_UnreadFile]:
    files = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if _is_wanted(name) and path.is_file():
            files.append(_UnreadFile(name, path.stat().st_size, path.read_bytes))
    return files


def _in_zip(archive: ZipFile) -> list[_UnreadFile]:
    return [
        _UnreadFile(member.filename, member.file_size, partial(archive.read, member))
        for member in archive.infolist()
        if _is_wanted(member.filename)
    ]


def _is_wanted(name: str) -> bool:
    """Return whether a file is JSON or text, and not one that macOS or git has left about."""
    if any(part.startswith((".", "__MACOSX")) for part in name.split("/")):
        return False
    return name.lower().endswith(_SUFFIXES)


def _parsed(
    root: Path | str, files: list[_UnreadFile], problems: list[str]
) -> Iterator[SourceFile]:
    """Yield the files that are under a folder or a web address, read."""
    total_bytes = sum(file.size for file in files if file.size <= _FILE_BYTES)
    if len(files) > _FILES or total_bytes > TOTAL_BYTES:
        limit = f"An import takes at most {_FILES:,} files and {TOTAL_BYTES:,} bytes."
        raise Refused(printable(f"{root}: {limit}"))
    top = PurePosixPath(root if isinstance(root, str) else root.resolve().as_posix())
    for file in files:
        label = f"{root}/{file.name}"
        if file.size > _FILE_BYTES:
            problems.append(f"{label}: A file has at most {_FILE_BYTES:,} bytes.")
            continue
        is_text = file.name.lower().partition("?")[0].endswith(_TEXT_SUFFIXES)
        try:
            content = file.read()
            if is_text:
                yield SourceFile(label, top / file.name, content.decode("utf-8-sig"), is_text=True)
            else:
                yield SourceFile(label, top / file.name, json.loads(content))
        except UnicodeDecodeError:
            problems.append(f"{label}: This is not UTF-8 text. Save it again as UTF-8.")
        except (ValueError, RuntimeError, OSError, EOFError, BadZipFile, zlib.error) as error:
            reason = str(error) or "it is cut short."
            form = "text" if is_text else "JSON"
            problems.append(f"{label}: It cannot be read as {form}: {reason}")
