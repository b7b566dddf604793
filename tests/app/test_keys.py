"""The fight screen, by its keys. Each character of a string is one press."""

import pytest
from rich.cells import cell_len
from support.screen import LARGE, SMALL, on_screen, playing, running
from support.systems import SYSTEMS

from fracas.app.playing.session import Session
from fracas.app.tui.app import Fracas
from fracas.app.tui.keys import Keymap
from fracas.rules import system_named
from fracas.saves import load

READY = (
    "hero Mira hp=14 might=2 damage=4; hero Tobin hp=12; foe Thug hp=40 defense=2; foe Cur hp=40"
)
FIGHT = f"{READY}; start; go Mira"


@pytest.mark.parametrize(
    ("keys", "presses", "command"),
    [
        ("dc7⏎", 4, "damage @thug 7"),
        ("ac⏎", 3, "attack @thug"),
        ("ac14⏎", 5, "attack @thug"),
        ("ccpr⏎", 5, "cond @thug prone"),
        ("ccsu⏎", 5, "cond @thug stunned"),
        (" d", 2, "go @cur"),
        ("ngob x4⏎", 8, "add Goblin x4"),
        ("dc,d7⏎", 6, "damage @thug,@cur 7"),
        ("вс7⏎", 4, "damage @thug 7"),
        ("dTh 7⏎", 6, "damage @thug 7"),
        ("dc⌫d 7⏎", 7, "damage @cur 7"),
        ("ccon 3⏎", 7, "cond @thug ongoing 3"),
    ],
)
@on_screen
async def test_what_happens_every_turn_takes_few_keys(keys, presses, command):
    async with playing(FIGHT) as gm:
        await gm.press(keys)
        assert len(keys) == presses
        new_steps = load(gm.app.session.file.path).history.line[6:]
        assert [step.command for step in new_steps] == [command]


@on_screen
async def test_one_key_each_goes_on_undoes_repeats_forces_and_rewinds():
    async with playing(f"{FIGHT}; go Thug") as gm:
        await gm.press("u")
        assert gm.table.json["active"] == "Mira"
        await gm.press("Uaa5⏎rr")
        assert gm.table.pool("Thug", "actions") == 1  # Bare hands are Quick.
        await gm.press("rrrr")
        assert "no actions left" in gm.text
        assert "f do it anyway" in gm.text
        await gm.press("f")
        assert "overrides" in gm.table.log
        await gm.press("z")
        assert gm.table.json["active"] == "Mira"
        assert gm.table.hp("Mira") == 14
        await gm.press(" c ")
        assert gm.table.json["active"] == "Tobin"


@on_screen
async def test_the_line_shows_the_modifiers_and_then_the_outcome_before_enter():
    async with playing(f"{FIGHT}; cond Thug prone", LARGE) as gm:
        await gm.press("ac")
        assert "3d6 +2 Might +2 prone target −2 Defense" in gm.pane("advice")
        assert "Melee hits it at +2" in gm.pane("inspector")
        assert "Ends: Stand" in gm.pane("inspector")
        await gm.press("11")
        assert "= 13, Success. Thug takes 4" in " ".join(gm.pane("advice").split())
        await gm.press("⎋")
        assert gm.table.hp("Thug") == 40


@on_screen
async def test_an_offer_is_taken_with_its_digit():
    async with playing("add Brand; add Wren; add Goblin; start; go Goblin") as gm:
        await gm.press("ab15⏎")
        assert "1 Brand intercepts" in gm.text
        await gm.press("1")
        assert gm.table.hp("Wren") == 12
        assert gm.table.hp("Brand") == 15
        assert gm.table.pool("Brand", "stress") == 1


@on_screen
async def test_a_side_that_rolls_its_own_dice_is_asked_for_each():
    async with playing(FIGHT) as gm:
        await gm.press("o⏎⎋:fall Mira 36⏎")
        assert "Roll 3d6" in gm.text
        assert "Mira endures" in gm.text
        await gm.press("19⏎")
        assert "cannot roll 19" in gm.text
        await gm.press("⌫⌫5⏎8⏎")
        assert gm.table.hp("Mira") == 14
        await gm.press("⏎")
        assert [recorded.throw.natural for recorded in gm.table.snapshot.step.dice][:2] == [5, 8]
        await gm.press("ac⏎⎋ caa⏎")
        assert gm.table.snapshot.step.command == "attack @mira"
        assert gm.table.hp("Thug") == 40


@on_screen
async def test_a_typed_number_can_be_the_finished_total():
    async with playing(f"{FIGHT}; setting table party") as gm:
        await gm.press("o↓↓→⎋ac⏎19⏎")
        assert gm.table.json["last_roll"] == {"natural": None, "total": 19, "result": "critical"}


@on_screen
async def test_house_rules_are_marked_and_can_be_changed():
    async with playing(FIGHT) as gm:
        await gm.press("o↓↓↓→")
        assert "house rule: Defense gained" in gm.text
        assert gm.table.state.settings.defend == 3


@on_screen
async def test_the_line_completes_remembers_and_stays_open_after_a_slip():
    async with playing(FIGHT) as gm:
        await gm.press(":dam⇥th⇥2⏎:↑⏎")
        assert gm.table.hp("Thug") == 36
        await gm.press(":heal Thgu 1⏎")
        assert "Did you mean Thug?" in gm.text
        assert "heal Thgu 1" in gm.text


@on_screen
async def test_help_and_the_palette_know_every_command():
    async with playing(FIGHT, LARGE) as gm:
        await gm.press("?")
        assert "In a turn" in gm.text
        assert "Force the command" in gm.text
        await gm.press("⎋")
        await gm.key("ctrl+p")
        await gm.press("diseng")
        await gm.app.workers.wait_for_complete()
        await gm.pilot.pause(0.3)
        await gm.press("⏎")
        await gm.press("⏎")
        assert gm.table["Mira"].has("disengaged")


@on_screen
async def test_the_queue_shows_who_acts_who_may_go_and_who_is_done():
    async with playing(f"{FIGHT}; go Thug") as gm:
        rows = [row.split() for row in gm.pane("queue").splitlines()]
        assert rows == [
            ["now", "c", "Thug"],
            ["next", "b", "Tobin"],
            ["later", "d", "Cur"],
            ["done", "a", "Mira"],
        ]


@on_screen
async def test_a_long_roster_folds_the_fallen_and_keeps_whoever_acts_in_view():
    async with playing('hero Mira; add Goblin x60; damage b,c,d 9; start; go "Goblin 59"') as gm:
        assert "▶" in gm.pane("roster")
        await gm.press("ie")
        assert " e 4" in gm.pane("roster")
        assert " d " not in gm.pane("roster")
        assert "Mira" in gm.pane("roster")
        assert "▶" in gm.pane("roster")
        await gm.press("dva1⏎")
        assert gm.table.hp("Goblin 46") == 3


@pytest.mark.parametrize("size", [SMALL, LARGE, (40, 10)])
@on_screen
async def test_any_name_stays_text_and_the_columns_line_up(size):
    names = ["Orc [/]", "Ka'ri", "Гоблин", "毒蛇"]
    foes = ";".join(f'foe "{name}" hp=9' for name in names)
    async with playing(f"title [b]Ford[/]; {foes}", size) as gm:
        await gm.press(" ⎋ aab⏎N[/red]⏎:heal Orx 1⏎⎋")
        gm.app.complain("Orc [/]")
        await gm.press("ia")
        if size != (40, 10):
            assert all(name in gm.text for name in (*names, "[b]Ford[/]", "[/red]"))
            rows = gm.pane("roster").splitlines()[1:]
            assert len({cell_len(row.partition("/9")[0]) for row in rows}) == 1
        assert all(cell_len(row) == size[0] for row in gm.text.splitlines())


@on_screen
async def test_a_new_gm_lands_a_blow_from_the_start_screen_quits_and_comes_back():
    async with running(Fracas()) as gm:
        await gm.press("⏎")
        await gm.press("   aa16⏎")
        assert gm.table.hp("Brand") < 16
        before = gm.table.state
        await gm.key("ctrl+q")
    async with running(Fracas()) as gm:
        assert "My fights" in gm.text
        await gm.press("⏎")
        assert gm.table.state == before
        await gm.press("u")
        assert gm.table.hp("Brand") == 16


@on_screen
async def test_leaving_for_the_start_screen_lets_go_of_the_file():
    async with playing(FIGHT) as gm:
        path = gm.app.session.file.path
        await gm.press("Q")
        assert Session.open(path).fight.state.round == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_two_actions_share_a_key(system):
    keys = [
        action.key
        for action in Keymap("fight", system_named(system)).actions.values()
        if action.key
    ]
    assert [key for key in set(keys) if keys.count(key) > 1] == []
