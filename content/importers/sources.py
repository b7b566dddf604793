"""The JSON files in a folder, in a zip, or alone."""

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
_TOTAL_BYTES = 256_000_000
_FILES = 20_000
_SUFFIXES = (".json", ".ds-hero", ".drawsteel-hero")


@frozen
class Source:
    label: str
    place: PurePosixPath
    data: object


def sources(path: Path, problems: list[str]) -> Iterator[Source]:
    try:
        if path.is_char_device() or path.is_block_device():
            raise Refused(printable(f"{path}: This is a device, not a file."))
        if path.is_dir():
            files = (
                each
                for each in sorted(path.rglob("*"))
                if _is_wanted(each.relative_to(path).as_posix()) and each.is_file()
            )
            yield from _parsed(
                path,
                [
                    (each.relative_to(path).as_posix(), each.stat().st_size, each.read_bytes)
                    for each in files
                ],
                problems,
            )
        elif is_zipfile(path):
            with ZipFile(path) as archive:
                members = (each for each in archive.infolist() if _is_wanted(each.filename))
                yield from _parsed(
                    path,
                    [
                        (each.filename, each.file_size, partial(archive.read, each))
                        for each in members
                    ],
                    problems,
                )
        else:
            yield from _parsed(
                path.parent, [(path.name, path.stat().st_size, path.read_bytes)], problems
            )
    except (OSError, ValueError, NotImplementedError, BadZipFile) as error:
        raise Refused(printable(f"{path}: {getattr(error, 'strerror', None) or error}.")) from None


def _is_wanted(name: str) -> bool:
    """What macOS and git leave about is not."""
    return name.lower().endswith(_SUFFIXES) and not any(
        part.startswith((".", "__MACOSX")) for part in name.split("/")
    )


def _parsed(
    root: Path, files: list[tuple[str, int, Callable[[], bytes]]], problems: list[str]
) -> Iterator[Source]:
    if (
        len(files) > _FILES
        or sum(size for _, size, _ in files if size <= _FILE_BYTES) > _TOTAL_BYTES
    ):
        raise Refused(
            printable(
                f"{root}: An import takes at most {_FILES:,} files and {_TOTAL_BYTES:,} bytes."
            )
        )
    top = PurePosixPath(root.resolve().as_posix())
    for name, size, read in files:
        label = f"{root}/{name}"
        if size > _FILE_BYTES:
            problems.append(f"{label}: A file has at most {_FILE_BYTES:,} bytes.")
            continue
        try:
            yield Source(label, top / name, json.loads(read()))
        except (ValueError, RuntimeError, OSError, EOFError, BadZipFile, zlib.error) as error:
            problems.append(
                f"{label}: It cannot be read as JSON: {str(error) or 'it is cut short.'}"
            )
