"""Files for the importers with values swapped at random, and zips with bytes changed."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from support.chaos import play
from support.published import CRAB, PINCH, SOLO, malice, ula
from support.table import Table

from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.page import page
from fracas.content import Library
from fracas.content.importers import import_paths
from fracas.rules import Refused, seeded
from fracas.rules.core.language.tokens import quote

JUNK = [None, True, -1, 0, 2.5, 10**30, float("inf"), [], [None], [[]], {}, {"type": "Bonus"}]
JUNK += [
    "",
    " ",
    "7",
    "[/]",
    "../up",
    "\x1b[2J",
    "\ud800",
    "x" * 5000,
    "9" * 5000 + " damage",
    "push 99999999",
]


def records():
    """Return our records as JSON, and some real ones if FRACAS_BESTIARY names a folder."""
    real = []
    folder = os.environ.get("FRACAS_BESTIARY")
    if folder:
        real = sorted(Path(folder).rglob("*/*.json"))
    ours = [{**CRAB, "weaknesses": ["Acid 5"], "features": [PINCH, SOLO]}, ula(), malice(1, "Ebb")]
    return [*map(json.dumps, ours), *(path.read_text("utf-8") for path in real[::60])]


def places(node):
    """Yield each container within a record, with each of its keys."""
    keys = list(node) if isinstance(node, dict) else range(len(node))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def garbled(text, random):
    """Return the JSON with one value dropped, or swapped for junk."""
    record = json.loads(text)
    node, key = random.choice(list(places(record)))
    if random.random() < 0.2:
        del node[key]
    else:
        node[key] = random.choice(JUNK)
    return json.dumps(record)


def test_a_garbled_record_is_refused_by_name_or_arrives_fit_to_play(tmp_path, scale):
    random = Random(0)
    texts = records()
    path = tmp_path / "record.json"
    folder = tmp_path / "library"
    arrived = 0
    for seed in range(150 * scale):
        path.write_text(garbled(random.choice(texts), random))
        try:
            import_paths([path], folder)
        except Refused as refusal:
            assert "record.json" in str(refusal)
            continue
        table = Table("steel", dice=seeded(random))
        library = Library.of("steel", folder)
        table.fight.shelf = library
        (name,) = (each.name for each in library.entries(["foe", "hero"]) if each.is_imported)
        table.do(f"add {quote(name)}; hero Kell; foe Dummy")
        list(play(table.fight, seed, 8))
        assert page(Snapshot.of(table.fight.system, table.fight.history))
        assert not library.problems
        shutil.rmtree(folder)
        arrived += 1
    assert arrived


@pytest.mark.filterwarnings("ignore:Overlapped entries")
def test_a_garbled_zip_is_refused_or_read(tmp_path, scale):
    folder = tmp_path / "crabs"
    folder.mkdir()
    for number, text in enumerate(records()):
        (folder / f"{number}.json").write_text(text, "utf-8")
    path = Path(shutil.make_archive(folder, "zip", folder))
    random = Random(0)
    arrived = 0
    whole = path.read_bytes()
    for _ in range(100 * scale):
        at = random.randrange(len(whole))
        inserted = random.randbytes(2)
        dropped = random.choice([0, 2, 2, 2, 99])
        path.write_bytes(whole[:at] + inserted + whole[at + dropped :])
        with suppress(Refused):
            arrived += import_paths([path], tmp_path / "library").arrived
    assert arrived
