"""Writing one of the GM's own files. Every failure is a ContentError, and spares the file."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli
import tomli_w

from fracas.content.files.documents import (
    BYTE_ORDER_MARK,
    ContentError,
    explained,
    plain_text,
    read_text,
)
from fracas.saves import disk

# The data of a file, or of a stretch of one, with its keys spelt as they are there.
Section = dict[str, Any]


def write_document(path: Path, document: Mapping[str, object]) -> None:
    """Write a whole file afresh."""
    write_text(path, tomli_w.dumps(document))


def write_text(path: Path, text: str, *, durable: bool = True) -> None:
    """Make or replace a file. Unless `durable`, it does not wait for the disk."""
    with _saving(path):
        disk.write_file(path, text.encode(), durable=durable)


def create_text(path: Path, text: str) -> bool:
    """Make a file unless its name is taken, and return whether it was made."""
    with _saving(path):
        return disk.create_file(path, text.encode())


def revise_document(
    path: Path, change: Callable[[Section], Section], *, durable: bool = True
) -> None:
    """Give a file the data that `change` makes of its own, and keep its comments and layout."""
    original = read_text(path) if os.path.lexists(path) else ""
    text = plain_text(original)
    with explained(path):
        written = tomli.loads(text)
    text = _revised(path, text, change(written))
    write_text(path, _in_the_style_of(original, text), durable=durable)


def revise_sections(path: Path, change: Callable[[list[Section]], None]) -> None:
    """Let `change` alter a file's data, cut before each `[[entry]]`. The rest stays as it is."""
    from fracas.content.files import layout

    original = read_text(path)
    with explained(path):
        tomli.loads(plain_text(original))  # A mistake is named by its line in the whole file.
        pieces = layout.sections(plain_text(original))
        sections = [tomli.loads(piece) for piece in pieces]
    change(sections)
    text = ""
    for piece, section in zip(pieces, sections, strict=True):
        text += _revised(path, piece, section)
    with _keeping_layout(path):
        tomli.loads(text)
    write_text(path, _in_the_style_of(original, text))


def _revised(path: Path, text: str, document: Section) -> str:
    from fracas.content.files import layout

    with _keeping_layout(path):
        revised = layout.revised(text, document)
        if tomli.loads(revised) != document:
            raise ValueError("The revised text holds other data.")
    return revised


def _in_the_style_of(original: str, text: str) -> str:
    """Return the text with the original's byte-order mark and line ends."""
    if "\r\n" in original:
        text = text.replace("\n", "\r\n")
    if original.startswith(BYTE_ORDER_MARK):
        text = BYTE_ORDER_MARK + text
    return text


@contextmanager
def _keeping_layout(path: Path) -> Iterator[None]:
    from tomlkit.exceptions import TOMLKitError

    try:
        yield
    except (TOMLKitError, ValueError, RecursionError):
        problem = "This change cannot be made without spoiling its layout. Make it in an editor."
        raise ContentError(path, problem) from None


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ContentError(path, f"It cannot be saved: {error.strerror}.") from None
    except UnicodeEncodeError as error:
        problem = f"It cannot be saved: its name or its text cannot be spelt in {error.encoding}."
        raise ContentError(path, problem) from None
