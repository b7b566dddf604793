"""A Draw Steel fight, by its keys. Each character of a string is one press."""

from support.screen import LARGE, SMALL, on_screen, playing

FIGHT = (
    "map 10x6; hero Ash stamina=30 at=a2; hero Bo stamina=30 at=c2; "
    "foe Orc stamina=60 free_strike=3 at=b2;"
    "start first=party; go Ash"
)


def fight(script="", size=SMALL):
    return playing(f"{FIGHT}; {script}", size, "steel")


@on_screen
async def test_the_preview_names_each_edge_and_bane_and_how_they_cancel():
    async with fight("cond Orc invisible", LARGE) as gm:
        await gm.press("ac")
        assert "they cancel: edge flanking against bane concealment" in gm.text
        await gm.press("12⏎")
        assert gm.table.roll == (12, "tier 2")


@on_screen
async def test_a_called_result_is_one_entry():
    async with fight("place Bo c5") as gm:
        await gm.press("tc2 9 p2⏎")
        assert gm.table.pool("Orc", "stamina") == 51
        assert gm.table["Orc"].cell == "d2"


@on_screen
async def test_a_digit_takes_an_offered_opportunity_attack():
    async with fight("move a5") as gm:
        assert "Opportunity attack by: 1 Orc" in gm.pane("advice")
        await gm.press("1")
        assert gm.table.pool("Ash", "stamina") == 27


@on_screen
async def test_a_digit_stands_up():
    async with fight("cond Ash prone") as gm:
        await gm.press("1")
        assert not gm.table["Ash"].conditions


@on_screen
async def test_a_monsters_turn_offers_the_malice_features_that_it_can_afford():
    async with fight() as gm:
        await gm.press(" ")
        assert "Brutal Effectiveness" in gm.pane("advice")
        assert "Malicious" not in gm.pane("advice")
        await gm.press("1⏎")
        assert gm.table.json["malice"] == 0
