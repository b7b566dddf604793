import errno
import os
from pathlib import Path

import pytest
from attrs import evolve
from support.systems import SYSTEMS

from fracas.content import plans
from fracas.content.encounters import Encounter, Plan, encounters
from fracas.content.files.documents import ContentError

SAMPLES = []
for system in SYSTEMS:
    SAMPLES += encounters(system, None, [])
PLAN = Plan(title="Wolves", foes=[{"name": "Wolf", "count": 2}], map=". 1\n@ .")
NEW = Encounter(Path(), "wizards", PLAN)


@pytest.fixture
def spare(tmp_path):
    return [tmp_path / "encounters" / f"{number}.toml" for number in range(3)]


def test_the_file_is_as_a_person_would_write_it():
    assert plans.plan_text("wizards", PLAN).splitlines() == [
        'system = "wizards"',
        'title = "Wolves"',
        "foes = [",
        '  { name = "Wolf", count = 2 },',
        "]",
        'map = """',
        ". 1",
        "@ .",
        '"""',
    ]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: each.path.stem)
def test_a_sample_is_saved_as_a_copy_with_nothing_lost(sample, spare):
    copy = plans.save(sample.plan, sample, spare)
    assert copy.path == spare[0]
    assert copy.plan == evolve(sample.plan, foes=plans.foe_tables(sample.plan))


def test_saving_again_replaces_the_file(spare):
    again = plans.save(evolve(PLAN, title="More wolves"), plans.save(PLAN, NEW, spare), spare)
    assert list(spare[0].parent.iterdir()) == [again.path]
    assert again.plan.title == "More wolves"


def test_another_encounter_is_never_replaced(spare):
    assert [plans.save(PLAN, NEW, spare).path for _ in spare] == spare


def test_a_file_that_was_edited_meanwhile_is_left_alone(spare):
    first = plans.save(PLAN, NEW, spare)
    first.path.write_text('title = "By hand"')
    assert plans.save(PLAN, first, spare).path == spare[1]
    assert first.path.read_text() == 'title = "By hand"'


def test_a_full_disk_leaves_things_as_they_were(spare, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    first = plans.save(PLAN, NEW, spare)
    monkeypatch.setattr(os, "fsync", full)
    for original in (first, NEW):
        with pytest.raises(ContentError, match="No space left"):
            plans.save(evolve(PLAN, title="Lost"), original, spare)
    assert [Encounter.at(path) for path in spare[0].parent.iterdir()] == [first]
