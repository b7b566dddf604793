"""5E stat blocks with words dropped, swapped and replaced at random."""

import re
from random import Random

from support.fifth_blocks import NEWER, OLDER
from support.renderings import RENDERINGS

from fracas.content import Library
from fracas.content.importers import import_text
from fracas.rules import Refused

ODD = ["0", "999999", "-1", "²", "(", ")", '"', "|", "@", "\n", "\n\n# ", "**", "\x1b", "x" * 300]


def garbled(text, random):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(random.choice([1, 5, 30])):
        at = random.randrange(len(pieces))
        pieces[at : at + random.choice([0, 1, 1, 9])] = [random.choice([*ODD, *pieces[::20], ""])]
    return "".join(pieces)


def test_a_garbled_stat_block_is_refused_or_arrives_fit_to_be_added(tmp_path, scale):
    random = Random(0)
    arrived = 0
    for number in range(60 * scale):
        text = garbled(random.choice(RENDERINGS)(random.choice([OLDER, NEWER])), random)
        folder = tmp_path / str(number)
        try:
            report = import_text(text, folder)
        except Refused as refusal:
            assert "No stat block" in str(refusal), text
            continue
        library = Library.of("fifth", folder)
        for sheet in report.sheets:
            assert library.fetch(["foe"], sheet.name) == sheet
        arrived += 1
    assert arrived
