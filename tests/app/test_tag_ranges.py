"""A range of tags, such as `b-d`, wherever several may be named."""

import pytest
from support.screen import on_screen, playing
from support.table import Table

RATS = "hero Mira; foe Rat x4 hp=9"


def hurt(table):
    return [
        each.tag for each in table.state.everyone if each.pools["hp"].now < each.pools["hp"].top
    ]


@pytest.mark.parametrize("who", ["b-d", "d-b", "b–d", "b-c,d"])
def test_a_range_is_everyone_between_its_tags(who):
    assert hurt(Table("wizards", f"{RATS}; damage {who} 2")) == ["b", "c", "d"]


def test_a_name_comes_before_a_range():
    assert hurt(Table("wizards", f"{RATS}; foe a-c; damage a-c 2")) == ["f"]


def test_a_range_is_refused_where_only_one_is_wanted():
    table = Table("wizards", f"{RATS}; start")
    assert "Say which" in table.refusal("redirect b-d")


@on_screen
async def test_a_range_is_typed_after_a_verb_key():
    async with playing(RATS) as gm:
        await gm.press("db-d 2⏎")
        assert hurt(gm.table) == ["b", "c", "d"]
        await gm.press("cb-c pr⏎")
        assert [each.tag for each in gm.table.state.everyone if each.conditions] == ["b", "c"]
