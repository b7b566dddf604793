"""Takes the README's screenshot from the real app: `python tests/manual/screenshot.py`."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.screen import running, sample_app

OPENING = """
start first=party; damage Orrin 12; damage Sefa 9; cond Sefa slowed
go Lia; move i4; attack "Tide Drake" roll=15; go "Tide Drake"
"""


async def take():
    """Play a few turns, begin to aim a breath weapon, and save the screen."""
    async with running(sample_app("steel", "The Tide Turns", OPENING), (140, 38)) as gm:
        await gm.press("w1")
        # The picture uses the reader's own monospaced font, and fetches none.
        picture = re.sub(r"@font-face \{.*?\}", "", gm.app.export_screenshot(), flags=re.DOTALL)
        (Path(__file__).parents[2] / "docs/screenshot.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRACAS_HOME"] = home
        asyncio.run(take())
