"""A GM who has read nothing sets up a fight of any game, by the offers on the screen."""

from support.screen import on_screen, playing
from support.table import Table


def order(table):
    return [table.do("go").json["active"] for _ in table.state.combatants]


@on_screen
async def test_four_heroes_and_five_foes_are_in_order_within_a_hundred_keys():
    # At the two keys a second of a slow typist, that is under a minute.
    heroes = "1Mira 14⏎Bram 6⏎Sol 19⏎Wren 11⏎⏎"
    foes = "2Wolf x4 12 hp=9⏎Old Bear 3 hp=30⏎⏎"
    async with playing("", system="plain") as screen:
        assert "1 a new hero…  2 a new foe…" in screen.text
        await screen.press(f"{heroes}{foes} ")
        wolves = ["Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]
        assert order(screen.table) == ["Sol", "Mira", *wolves, "Wren", "Bram", "Old Bear"]
        assert len(f"{heroes}{foes} ") < 100


@on_screen
async def test_the_key_for_initiative_goes_through_those_who_have_none():
    async with playing("foe Rat x2; hero Al; hero Bo 9; hero Cy", system="plain") as screen:
        await screen.press("v")
        assert "› init Al" in screen.text
        await screen.press("4⏎15⏎")
        assert '› init "Rat 1","Rat 2"' in screen.text
        await screen.press("7⏎ ")
        assert order(screen.table) == ["Cy", "Bo", "Rat 1", "Rat 2", "Al"]


@on_screen
async def test_a_tag_takes_the_count_of_whoever_calls_out_first():
    async with playing("hero Al; hero Bo", system="plain") as screen:
        await screen.press("vb12⏎")
        assert screen.table["Bo"].sheet.init == 12
        assert "› init Al" in screen.text


def test_a_name_of_several_words_ends_at_a_count_a_number_or_a_field():
    table = Table("plain", 'foe Giant Rat x2 7; hero Old Tom hidden; foe "Guard 9" hp=3; foe Imp 2')
    names = [each.name for each in table.state.combatants.values()]
    assert names == ["Giant Rat 1", "Giant Rat 2", "Old Tom", "Guard 9", "Imp"]
    assert (table["Imp"].sheet.init, table["Old Tom"].hidden) == (2, True)
