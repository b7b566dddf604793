"""Content files, which people write by hand."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Any
from zlib import crc32

import tomli

from fracas.rules.core import fields, limits
from fracas.rules.core.errors import Problem
from fracas.rules.core.words import fold, printable

SHIPPED = Path(__file__).parent


class ContentError(Problem):
    """Names the file and, where there is one, the entry."""

    def __init__(self, path: Path, problem: object, entry: str = "") -> None:
        super().__init__(printable(": ".join(filter(None, [str(path), entry, str(problem)]))))
        self.path = path


def toml_files(folder: Path, skipping: str = "") -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != skipping]
        found += [Path(parent, name) for name in names if name.lower().endswith(".toml") and not name.startswith(".")]
    return sorted(found)


def file_stem(name: str) -> str:
    """A file's name for an entry: only its letters and digits, with a sum that keeps different names apart."""
    return "-".join([*re.findall(r"[^\W_]+", fold(name))[:6], f"{crc32(fold(name).encode()):08x}"])[-60:]


def read_document(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise ContentError(path, f"A file has at most {limits.FILE_BYTES:,} bytes.")
        return with_plain_keys(tomli.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise ContentError(path, f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise ContentError(path, "This is not UTF-8 text. Save it again as UTF-8.") from None
    except tomli.TOMLDecodeError as error:
        # A word processor's quotes and spaces look like the plain ones.
        stray = error.doc[error.pos : error.pos + 1]
        cause = f" It has a {unicodedata.name(stray, 'symbol').lower()}, and TOML takes plain quotes and spaces."
        raise ContentError(path, f"{error}.{'' if stray.isascii() else cause}") from None
    except (ValueError, RecursionError) as error:
        raise ContentError(path, f"{error}.") from None


def with_plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for written, value in table.items():
        name = fields.key(written)
        if name in plain and not (isinstance(value, list) and isinstance(plain[name], list)):
            raise ValueError(f"{name} is given twice")
        # `[[Foe]]` after `[[foe]]` goes on with the same list.
        plain[name] = [*plain[name], *value] if name in plain else value
    return plain


def tables(value: object) -> list[Any]:
    """`[foe]` is as good as `[[foe]]`."""
    return value if isinstance(value, list) else [value]
