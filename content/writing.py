"""Writing one of the GM's own files."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import tomli_w

from fracas.content.documents import ContentError


def write_document(path: Path, document: Mapping[str, object]) -> None:
    write_text(path, tomli_w.dumps(document))


def write_text(path: Path, text: str, *, durable: bool = True) -> None:
    """The file is either as it was or wholly new, whenever the program dies; if `durable`, the machine too."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(text.encode())
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise ContentError(path, f"It cannot be saved: {error.strerror}.") from None
