"""A QR code, drawn with half blocks."""

from itertools import zip_longest

import segno
from rich.text import Text

# By whether the upper and the lower half are dark.
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_code(text: str) -> Text:
    """Return the code for some text. It is black on white in any theme, as cameras expect."""
    rows = [list(row) for row in segno.make(text, error="L", micro=False).matrix_iter(border=2)]
    lines = []
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows)):
        lines.append("".join(_BLOCKS[halves] for halves in zip(upper, lower, strict=True)))
    return Text.assemble(("\n".join(lines), "#000000 on #ffffff"), no_wrap=True)
