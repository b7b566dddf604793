"""Content files, which people write by hand."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

import tomli

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.basics.words import fold, printable

SHIPPED = Path(__file__).parent.parent
BYTE_ORDER_MARK = "\ufeff"


class ContentError(Problem):
    """A problem with a file. Its message names the file and, where there is one, the entry."""

    def __init__(self, path: Path, problem: object, entry: str = "") -> None:
        parts = [part for part in (str(path), entry, str(problem)) if part]
        super().__init__(printable(": ".join(parts)))
        self.path = path


def toml_files(folder: Path, skipping: str = "") -> list[Path]:
    """Return the TOML files under a folder, sorted. Links are followed, but not in a circle."""
    return sorted(_walk(folder, skipping, ()))


def _walk(folder: Path, skipping: str, visited: tuple[Path, ...]) -> Iterator[Path]:
    real = Path(os.path.realpath(folder))
    if any(each.is_relative_to(real) for each in visited):
        return
    _, folders, names = next(os.walk(folder), ("", [], []))
    for name in names:
        if name.lower().endswith(".toml") and not name.startswith("."):
            yield folder / name
    for name in folders:
        if name != skipping:
            yield from _walk(folder / name, skipping, (*visited, real))


def file_stem(name: str) -> str:
    """Return a file name for an entry: its letters and digits, and a sum to keep names apart."""
    words = re.findall(r"[^\W_]+", fold(name))[:6]
    checksum = f"{crc32(fold(name).encode()):08x}"
    return name_on_disk("-".join([*words, checksum])[-60:])


def name_on_disk(name: str) -> str:
    """Return a name that a file can have. If the locale cannot spell it, UTF-8 does."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode())
    return name


def read_document(path: Path) -> dict[str, Any]:
    """Return a file's data, with its outermost keys in plain form. Raises ContentError."""
    with explained(path):
        return with_plain_keys(tomli.loads(plain_text(read_text(path))))


def read_text(path: Path) -> str:
    """Return a file's text, with any byte-order mark and its own line ends."""
    with explained(path):
        if path.stat().st_size > limits.FILE_BYTES:
            raise ContentError(path, f"A file has at most {limits.FILE_BYTES:,} bytes.")
        return path.read_bytes().decode()


def plain_text(text: str) -> str:
    """Return the text with no byte-order mark, and with Unix line ends."""
    return text.removeprefix(BYTE_ORDER_MARK).replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to read the file into a ContentError that names the cause."""
    try:
        yield
    except OSError as error:
        raise ContentError(path, f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise ContentError(path, "This is not UTF-8 text. Save it again as UTF-8.") from None
    except tomli.TOMLDecodeError as error:
        raise ContentError(path, f"{error}.{_stray_sign(error)}") from None
    except UnicodeEncodeError:
        raise ContentError(path, "This locale cannot spell its name. Use a UTF-8 one.") from None
    except (ValueError, RecursionError) as error:
        raise ContentError(path, f"{error}.") from None


def _stray_sign(error: tomli.TOMLDecodeError) -> str:
    """Return a sentence on a word processor's quote or space, which looks like the plain one."""
    stray = error.doc[error.pos : error.pos + 1]
    if stray.isascii():
        return ""
    name = unicodedata.name(stray, "symbol").lower()
    return f" It has a {name}, and TOML takes plain quotes and spaces."


def with_plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    """Return a table with its keys in plain form. Raises ValueError if one is given twice."""
    plain: dict[str, Any] = {}
    for written, value in table.items():
        name = fields.key(written)
        if name not in plain:
            plain[name] = value
        elif isinstance(value, list) and isinstance(plain[name], list):
            # `[[Foe]]` after `[[foe]]` goes on with the same list.
            plain[name] = [*plain[name], *value]
        else:
            raise ValueError(f"{name} is given twice")
    return plain


def tables(value: object) -> list[Any]:
    """Return a value as a list, so that `[foe]` is as good as `[[foe]]`."""
    return value if isinstance(value, list) else [value]
