"""The fight's screen: what it shows with no key pressed, and how few keys each deed takes."""

import pytest
from support.screen import LARGE, SMALL, on_screen, playing
from support.table import Table

from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.card_parts import keys_for
from fracas.app.views.log import digest
from fracas.app.views.text import as_said, emphasised

HEROES = "; ".join(f"hero {name} stamina=30" for name in ("Ash", "Bo", "Cy", "Di", "Ed"))
# The drake's tag is f.
DRAKE = f'{HEROES}; add "Tide Drake"; start first=foes; go "Tide Drake"'
ON_A_MAP = (
    'map 20x14; place "Tide Drake" b2; place Ash b8; place Bo f6; place Cy g7; place Di h8;'
    "place Ed t14"
)
HORDE = f"""
{HEROES}
add "Mire Skulker" x8 group=Gaffs; add "Eel Witch" group=Gaffs
add "Mire Skulker" x4 group=Nets; add "Glass Stalker" x2 group=Knives
add "Dust Lancer" x3 group=Riders; add "Ridge Strider" x2 group=Herd
captain "Eel Witch" "Mire Skulker 1"; start first=foes; go "Mire Skulker 1"
"""


def steel(script, size=SMALL):
    return playing(script, size, "steel")


def words(text):
    return " ".join(text.split())


def stamina(gm, *names):
    return [gm.table.pool(name, "stamina") for name in names]


@pytest.mark.parametrize(("size", "script"), [((120, 35), ""), ((160, 45), ON_A_MAP)])
@on_screen
async def test_every_action_is_in_view_with_its_range_cost_and_tiers(size, script):
    async with steel(f"{DRAKE}; {script}", size) as gm:
        card = words(gm.pane("inspector"))
        for expected in (
            *("Brine Jet ★ 8×1 line · +3", "4 cold", "7 cold, push 1", "9 cold, push 3"),
            *("Snap and Shake melee 2 ×2 · +3", "13, M<2 prone"),
            *("3 cube within 8 · Might test · 3 Malice · maneuver", "slide 4, slowed (save)"),
            *("Breaker 3 burst", "7, push 3", "Barnacled Hide", "Sound the Deep"),
        ):
            assert expected in card
        if script:
            assert "(e)" in gm.pane("map")
            assert "[f]" in gm.pane("map")


@on_screen
async def test_a_small_screen_keeps_the_heroes_the_groups_and_the_actions_in_view():
    async with steel(HORDE) as gm:
        roster = gm.pane("roster")
        for name in ("Ash", "Bo", "Cy", "Di", "Ed", "GAFFS", "NETS", "KNIVES", "RIDERS", "HERD"):
            assert name in roster
        assert "Gaff ★" in gm.pane("inspector")
        assert "4, M<1 prone" in gm.pane("inspector")


@on_screen
async def test_heroes_never_scroll_away():
    async with steel(f'{HORDE}; add "Dust Lancer" x60') as gm:
        await gm.press("↑↑↑↑↑↑↑↑↑↑")
        assert all(name in gm.pane("roster") for name in ("Ash", "Bo", "Cy", "Di", "Ed"))


@on_screen
async def test_a_squad_is_one_row_with_its_count_its_next_death_and_its_captain():
    async with steel(f'{HORDE}; damage "Mire Skulker 8" 5', (170, 48)) as gm:
        (row,) = [each for each in gm.pane("roster").splitlines() if "×7" in each]
        # Eight of 4 Stamina have lost 5: one is dead, and six need only 24.
        assert "Mire Skulker ×7" in row
        assert "27/32 next at 24 captain n" in row
        assert "Knives" in gm.pane("queue")


@on_screen
async def test_a_hero_shows_resource_surges_and_an_unspent_reaction():
    ward = 'trigger Kell Ward on="would take damage" optional cost=triggered do=halve'
    script = f'add Kell; add "Tide Drake"; {ward}; start; gain Kell surges 2; gain Kell resource 3'
    async with steel(f"{script}; damage Kell 8", LARGE) as gm:
        assert " 3 2 surges" in gm.pane("roster")
        assert "↯" in gm.pane("roster")
        before = gm.table["Kell"].sheet.stamina
        await gm.press("1")
        assert stamina(gm, "Kell") == [before - 4]
        assert "↯" not in gm.pane("roster")


@pytest.mark.parametrize("size", [SMALL, LARGE])
@on_screen
async def test_two_keys_show_an_ability_in_full_and_it_stays_while_aiming(size):
    async with steel(DRAKE, size) as gm:
        for keys in ("w2", "a"):
            await gm.press(keys)
            assert "17+: 13 damage; M < 2 prone" in gm.pane("inspector")
            assert "Two creatures" in words(gm.pane("inspector"))


@on_screen
async def test_four_keys_use_a_named_ability_on_one_target():
    async with steel(DRAKE) as gm:
        await gm.press("w2b⏎")
        assert "Snap and Shake" in gm.table.json["log"][0]
        assert stamina(gm, "Bo")[0] in (24, 20, 17)
        assert stamina(gm, "Ash") == [30]


@on_screen
async def test_an_ability_can_still_be_named_by_its_letters():
    async with steel(DRAKE) as gm:
        await gm.press("wsn b 15⏎")
        assert stamina(gm, "Bo") == [17]


@on_screen
async def test_three_keys_have_a_squad_of_eight_attack_and_a_tag_changes_whom():
    async with steel(HORDE) as gm:
        await gm.press("w1⏎")
        assert all(each < 30 for each in stamina(gm, "Ash", "Bo", "Cy", "Di", "Ed"))
        await gm.press("uw1b,c⏎")
        hurt = [each < 30 for each in stamina(gm, "Ash", "Bo", "Cy", "Di", "Ed")]
        assert hurt == [False, True, True, False, False]


@on_screen
async def test_three_keys_aim_a_breath_where_it_catches_the_most():
    async with steel(f"{DRAKE}; {ON_A_MAP}", LARGE) as gm:
        await gm.press("w1")
        assert "Catches Bo, Cy and Di." in gm.text
        await gm.press("⏎")
        assert [each < 30 for each in stamina(gm, "Ash", "Bo", "Cy", "Di")] == [
            False,
            True,
            True,
            True,
        ]


@on_screen
async def test_a_cube_is_laid_within_its_range_over_the_most():
    async with steel(f"{DRAKE}; {ON_A_MAP}", LARGE) as gm:
        await gm.press("w3")
        assert "cube:3:f6" in gm.text


@on_screen
async def test_an_ability_for_each_enemy_needs_no_names():
    async with steel(DRAKE) as gm:
        await gm.press("w1⏎")
        assert all(each < 30 for each in stamina(gm, "Ash", "Bo", "Cy", "Di", "Ed"))


@on_screen
async def test_three_keys_have_a_foe_surrender():
    async with steel(DRAKE) as gm:
        await gm.press("Yf⏎")
        assert gm.table["Tide Drake"].status == "yielded"


@on_screen
async def test_a_used_villain_action_says_so():
    async with steel(f'{DRAKE}; go Ash; use Breaker Ash; go "Tide Drake"', LARGE) as gm:
        (row,) = [each for each in gm.pane("inspector").splitlines() if "Breaker" in each]
        assert row.endswith("used")


@on_screen
async def test_a_game_with_no_use_command_picks_its_abilities_too():
    script = 'hero Ash; add "Cinder Wyrm"; start; go "Cinder Wyrm" force'
    async with playing(script, LARGE, "sovereigns") as gm:
        await gm.press("w1a")
        assert "› attack Ash" in gm.text


@pytest.mark.parametrize(
    ("key", "pane"),
    [("f2", "roster"), ("f3", "inspector"), ("f4", "map"), ("f5", "queue"), ("f6", "log")],
)
@on_screen
async def test_one_key_shows_any_pane_on_the_whole_screen(key, pane):
    async with steel(f"{DRAKE}; {ON_A_MAP}") as gm:
        await gm.key(key)
        assert gm.app.screen.query_one(f"#{pane}").region.width == 80
        assert gm.text.count("╭") == 1
        await gm.press("⎋")
        assert gm.text.count("╭") == 4


@on_screen
async def test_a_long_step_can_be_read_whole():
    async with steel(f"{DRAKE}; use Brine enemies roll=10") as gm:
        assert "more of this step" in gm.text
        seen = gm.pane("log")
        for _ in range(12):
            await gm.key("pageup")
            seen += gm.pane("log")
        assert all(f"{name} takes 7" in seen for name in ("Ash", "Bo", "Cy", "Di", "Ed"))


@on_screen
async def test_counters_and_countdowns_share_one_place():
    async with steel(f'{DRAKE}; countdown "Roof falls" 2') as gm:
        assert gm.pane("places") == "Malice 6 · Tokens 5 · Roof falls in 2 rounds"


@on_screen
async def test_the_map_marks_the_hidden_and_lists_those_not_placed():
    script = f'{DRAKE}; {ON_A_MAP}; unplace Ed; set "Tide Drake" hidden'
    async with steel(script, LARGE) as gm:
        assert "[f?" in gm.pane("map")
        assert "not placed: e" in gm.text


@on_screen
async def test_the_mouse_inspects_picks_aims_and_presses():
    async with steel(f"{DRAKE}; {ON_A_MAP}; place Ash d2", LARGE) as gm:
        await gm.click("Cy ")
        assert "c Cy · Level 1" in gm.text
        await gm.click("[f]")
        await gm.click("Snap and Shake")
        await gm.click("(a)")
        assert 'use "Snap and Shake" Ash' in gm.text
        await gm.click("Esc cancel")
        await gm.click("Brine Jet")
        await gm.click("(a)")
        assert "line:8:d2" in gm.text
        await gm.press("⏎")
        await gm.click("u undo")
        assert stamina(gm, "Ash") == [30]


@on_screen
async def test_a_click_takes_an_offer():
    ward = 'trigger Ash Ward on="would take damage" optional do=halve'
    async with steel(f"{DRAKE}; {ward}; damage Ash 8") as gm:
        await gm.click("(the damage is halved)")
        assert stamina(gm, "Ash") == [26]


@on_screen
async def test_names_stay_text_on_the_card_and_in_the_roster():
    script = 'foe "Orc [/]" group="[b]Mob"; trigger a "[red]*Grr*" on=hits do="heal self 1"'
    async with steel(script, LARGE) as gm:
        await gm.press("w")
        assert "a Orc [/]" in gm.text
        assert "[B]MOB" in gm.text
        assert "[red]*Grr*" in gm.text


@on_screen
async def test_a_key_that_the_gm_chose_is_kept_when_a_new_action_wants_it(home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys.fight]\nundo = "Y"')
    async with steel(f"{DRAKE}; damage Ash 5") as gm:
        await gm.press("Y")
        assert stamina(gm, "Ash") == [30]
        assert "cannot have the key" not in gm.text


@pytest.mark.parametrize(
    ("name", "is_hero", "said"),
    [
        ("Dorrin Ashvale", True, "Dorrin"),
        ("Sir Dorrin Ashvale", True, "Dorrin"),
        ("Goblin Sniper 1", False, "Sniper 1"),
        ("Ajax the Invincible", False, "Ajax"),
        ("Goblin Spinecleaver 12", False, "Spinecl…12"),
    ],
)
def test_a_long_name_is_shortened_as_the_table_would_say_it(name, is_hero, said):
    assert as_said(name, 10, is_hero=is_hero) == said


def test_emphasis_is_drawn_and_arithmetic_is_left_alone():
    text = emphasised("**Effect:** takes 2*3*4")
    assert text.plain == "Effect: takes 2*3*4"
    assert [(span.start, span.end, span.style) for span in text.spans] == [(0, 7, "bold")]


@pytest.mark.parametrize("count", [1, 10, 11, 19, 20, 45, 100])
def test_no_abilitys_digits_begin_anothers(count):
    keys = keys_for(count)
    assert len(set(keys)) == count
    assert all(1 <= len(key) <= 2 for key in keys)
    assert not any(key[0] in keys for key in keys if len(key) == 2)


def test_a_long_reminder_is_cut_short_before_it_hides_the_damage():
    words = "Remember this. " * 30
    reminder = f'trigger Orc Nag on="takes damage" text="{words}"'
    fight = Table("steel", f"hero Ash; foe Orc stamina=20; {reminder}; damage Orc 5").fight
    rows = [row.plain for row in digest(Snapshot.of(fight.system, fight.history), 50, 5)]
    assert len(rows) == 5
    assert rows[0].startswith("Orc takes 5 damage")
    assert rows[-1].endswith("…")
