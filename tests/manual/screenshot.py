"""Takes the README's screenshot from the real app: `python tests/manual/screenshot.py`."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.screen import playing

FIGHT = """
title The Toll Bridge
add Brand; add Mira; add Tobin; add Wren; add Bandit x2; add Ogre; start
go Wren; use Ember Ogre roll=15; go Ogre; attack Brand roll=13; attack Brand roll=9
go Tobin; use Blessing Mira; attack "Bandit 1" roll=17; go "Bandit 2"; attack Tobin flank roll=11
go Mira; maneuver Ogre prone roll=12
"""


async def take():
    """Play a few turns, begin an attack, and save the screen."""
    async with playing(FIGHT, (110, 30)) as gm:
        await gm.press("ag")
        # The picture uses the reader's own monospaced font, and fetches none.
        picture = re.sub(r"@font-face \{.*?\}", "", gm.app.export_screenshot(), flags=re.DOTALL)
        (Path(__file__).parents[2] / "docs/screenshot.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRACAS_HOME"] = home
        asyncio.run(take())
