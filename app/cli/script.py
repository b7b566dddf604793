"""Reading a script of commands as it arrives."""

from collections.abc import Iterator
from io import BufferedIOBase

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused

# The most that is read at once, and the longest line that is waited for: a comment may be long.
_MOST_BYTES = 1 << 20


def waiting_lines(stream: BufferedIOBase) -> Iterator[list[tuple[int, bytes]]]:
    """Yield numbered lines, as many at a time as have arrived. It waits only when it has none."""
    number = 1
    unfinished = b""
    while chunk := _read(stream):
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        yield list(enumerate(lines, number))
        number += len(lines)
        if len(unfinished) > _MOST_BYTES:
            raise Refused(
                f"line {number}: A command has at most {limits.LINE_LENGTH:,} characters."
            )
    yield [(number, unfinished)]


def command_in(line: bytes) -> str:
    """Return the command on a line, or "" if the line is blank or a comment."""
    try:
        text = line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise Refused("This is not UTF-8 text. Save it again as UTF-8.") from None
    return "" if text.startswith("#") else text


def _read(stream: BufferedIOBase) -> bytes:
    try:
        return stream.read1(_MOST_BYTES)
    except OSError as error:
        raise Refused(f"The commands cannot be read: {error.strerror}.") from None
