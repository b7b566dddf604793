"""Fetching a file that the GM asks to import. Nothing else in Fracas uses the network."""

import time
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse, IncompleteRead, InvalidURL
from pathlib import Path
from string import punctuation
from typing import BinaryIO
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import urlopen

from fracas.content.importers import sources
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable

# How long a server may be silent, and how long it may take in all.
SILENT_SECONDS = 30
TOTAL_SECONDS = 900
_PIECE_BYTES = 65_536
_CUT_OFF = "The download was cut off"


def download(address: str, path: Path, progress: Callable[[int, int], object]) -> None:
    """Save what is at a web address, or raise Refused if it does not all arrive.

    `progress` is told how many bytes have come, and how many will, or 0 if that is not known.
    """
    escaped = quote(address, safe=punctuation, errors="replace")
    try:
        with urlopen(escaped, timeout=SILENT_SECONDS) as response, path.open("wb") as file:
            _copy(response, file, progress)
    except (OSError, HTTPException, ValueError, Refused) as error:
        raise Refused(printable(f"{address}: {_reason(error)}. Nothing was imported.")) from None


def _copy(response: HTTPResponse, file: BinaryIO, progress: Callable[[int, int], object]) -> None:
    length = response.headers.get("Content-Length", "")
    expected = int(length) if length.isdecimal() else 0
    deadline = time.monotonic() + TOTAL_SECONDS
    received = 0
    _check_size(expected)
    while piece := response.read1(_PIECE_BYTES):
        received += len(piece)
        _check_size(received)
        if time.monotonic() > deadline:
            raise Refused(f"The download took more than {TOTAL_SECONDS} seconds")
        file.write(piece)
        progress(received, expected)
    if received < expected:
        raise Refused(f"{_CUT_OFF} after {received:,} of {expected:,} bytes")


def _check_size(size: int) -> None:
    if size > sources.TOTAL_BYTES:
        raise Refused(f"An import takes at most {sources.TOTAL_BYTES:,} bytes")


def _reason(error: object) -> str:
    """Return why a download failed, as a sentence with no full stop."""
    match error:
        case Refused():
            return str(error)
        case HTTPError():
            error.close()
            return f"The server answered {error.code} {' '.join(error.reason.split())}".strip()
        case URLError():
            return _reason(error.reason)
        case TimeoutError():
            return f"The server was silent for {SILENT_SECONDS} seconds"
        case IncompleteRead() | ConnectionResetError():
            return _CUT_OFF
        case InvalidURL() | ValueError():
            return "This is not a web address that can be read"
        case HTTPException():
            return "The server's answer cannot be read"
    return f"It cannot be fetched: {getattr(error, 'strerror', None) or error}"
