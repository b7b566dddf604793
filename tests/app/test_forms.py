"""The library's forms, by their keys and by the mouse."""

from contextlib import asynccontextmanager

import pytest
from support.screen import SMALL, on_screen, running
from support.systems import SYSTEMS

from fracas.app.home.folders import library_folder
from fracas.app.tui.app import Fracas
from fracas.app.tui.screens.form import entry_form
from fracas.app.tui.screens.form.draft import Draft
from fracas.app.tui.screens.recruiting import RecruitingScreen
from fracas.content import Library
from fracas.content.editing import entry_named, table_of
from fracas.rules import kit
from fracas.rules.core import fields
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.systems import system_named

WIDE = (120, 35)
NAME = "Orc [/] [Boss]"
# For each system: the keys after the name, and what they are to give.
FROM_PAPER = {
    "wizards": (
        "⇥⇥16⇥2⇥1⇥⇥-1⇥2⇥y⇥sw⇥da⇥⇥at,sm,ri",
        {
            "hp": 16,
            "might": 2,
            "agility": 1,
            "presence": -1,
            "armor": 2,
            "shield": True,
            "skills": ["Athletics", "Smithing", "Riding"],
            "weapons": [
                {"name": "Sword", "damage": 4},
                {"name": "Dagger", "damage": 3, "keywords": ["quick", "thrown"]},
            ],
        },
    ),
    "sovereigns": (
        "⇥3⇥5⇥16⇥15⇥2⇥6⇥2⇥5⇥3⇥19",
        {
            "tier": 3,
            "vigor": 5,
            "vitality": 16,
            "ac": 15,
            "heart": 2,
            "attack": 6,
            "damage": 2,
            "saves": 5,
            "init": 3,
            "crit": 19,
        },
    ),
    "steel": (
        "⇥2⇥39⇥10⇥fe⇥2⇥2⇥-1⇥1⇥-1⇥1L⇥6⇥2",
        {
            "level": 2,
            "stamina": 39,
            "recoveries": 10,
            "resource": "ferocity",
            "might": 2,
            "agility": 2,
            "reason": -1,
            "intuition": 1,
            "presence": -1,
            "size": "1L",
            "speed": 6,
            "stability": 2,
        },
    ),
}


def library_of(system):
    return Library.of(system, library_folder())


def kept(system, name=NAME):
    return entry_named(library_of(system), "foe", name).value


@asynccontextmanager
async def showing(screen, size=SMALL):
    async with running(Fracas(), size) as gm:
        gm.app.push_screen(screen())
        await gm.key()
        yield gm


def form(system, kind="foe", size=WIDE, **table):
    return showing(lambda: entry_form(library_of(system), kind, table), size)


async def click(gm, words):
    """Click on the first place where the words are."""
    y, line = next((y, line) for y, line in enumerate(gm.text.splitlines()) if words in line)
    await gm.pilot.click(offset=(line.index(words), y))
    await gm.key()


def asked(system, *, hero=False, **table):
    rules = system_named(system)
    return {row.field.name for row in Draft(rules, rules.sheet, table, hero=hero).rows()}


@pytest.mark.parametrize("system", FROM_PAPER)
@on_screen
async def test_a_hero_is_entered_from_paper_in_40_keys_and_joins_a_new_party(system):
    keys, expected = FROM_PAPER[system]
    # One key opens the form, and one saves it.
    assert len(keys) + 2 <= 40
    async with showing(lambda: RecruitingScreen(library_of(system))) as gm:
        await gm.press("Band [/]⏎")
        await gm.press(f"⏎{NAME}{keys}")
        await gm.key("ctrl+s")
        assert f"[x] {NAME}" in gm.text
        await gm.key("ctrl+s")
    assert table_of(kept(system)) == {"name": NAME, **expected}
    assert kept(system).hero
    assert library_of(system).fetch(["party"], "Band [/]").heroes == (NAME,)


@on_screen
async def test_a_party_says_what_it_lacks_and_warns_before_it_is_dropped():
    async with showing(lambda: RecruitingScreen(library_of("wizards"))) as gm:
        await gm.key("ctrl+s")
        assert "Give the party a name" in gm.text
        await gm.press("Band⏎↓⏎")
        assert "Take at least one hero in" in gm.text
        await click(gm, "[ ] Mira")
        assert "Rapier" in gm.pane("card")
        await gm.press("e⇥⇥15")
        await gm.key("ctrl+s", "escape")
        assert "not saved" in gm.text
    assert kept("wizards", "Mira").hp == 15


def test_only_what_applies_is_asked():
    assert not asked("steel", hero=True) & {"ev", "role", "free_strike", "with_captain", "malice"}
    assert not asked("steel", role=["horde"]) & {"with_captain", "resource", "recoveries", "turns"}
    assert "with_captain" in asked("steel", role=["minion", "brute"])
    assert not asked("wizards", hero=True) & {"tier", "attack", "pack", "bane"}
    assert not asked("sovereigns") & {"vitality", "phases", "wounds"}
    assert {"vitality", "phases"} <= asked("sovereigns", role="sovereign")


def test_a_field_that_has_a_value_is_shown_though_it_does_not_apply():
    assert "with_captain" in asked("steel", role=["horde"], with_captain="Speed +2")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_systems_forms_name_exactly_the_fields_that_there_are(system):
    for kind, described in system_named(system).forms.items():
        names = set(fields.annotations(kind)) - {"hero"}
        named = {*described.rare, *described.unasked}
        for group in described.groups:
            named |= {field.name for field in group.fields}
            for each in (group, *group.fields):
                tested = {test.partition(":")[0] for test in f"{each.when} {each.unless}".split()}
                assert tested <= {*names, "hero"}
        assert named == names


def test_a_stat_block_with_no_form_is_asked_for_every_field():
    @frozen(kw_only=True)
    class Sheet(kit.StatBlock):
        grit: kit.Positive = 3

    rows = Draft(system_named("wizards"), Sheet, {}).rows()
    assert rows[0].field.name == "name"
    assert {row.field.name for row in rows} == set(fields.annotations(Sheet)) - {"hero"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_row_shows_raw_python_and_what_a_row_shows_reads_back(system):
    library = library_of(system)

    def check(draft):
        for row in draft.rows():
            if row.kind == "item":
                assert not set("".join(draft.summary(row))) & set("{}[]")
                check(draft.of_item(row, draft.items(row.field.name)[row.number]))
            elif draft.text(row) and row.field.name != "do":
                assert draft.with_text(row, draft.text(row)) == draft.table

    for entry in library.entries(["foe", "hero"]):
        sheet = entry.value
        check(Draft(library.system, type(sheet), table_of(sheet), hero=sheet.hero))


@on_screen
async def test_the_rows_follow_the_role_and_the_card_follows_each_key():
    async with form("steel") as gm:
        assert "With captain" not in gm.text
        await gm.press(f"{NAME}⇥⇥minion ha⇥⇥87")
        assert "With captain" in gm.text
        assert NAME in gm.pane("card")
        assert "87" in gm.pane("card")
        await gm.key("ctrl+s")
    assert kept("steel").role == ("minion", "harrier")


@on_screen
async def test_on_a_narrow_screen_a_key_shows_the_card():
    async with form("wizards", size=SMALL) as gm:
        await gm.press("Imp⇥⇥87")
        await gm.key("f2")
        assert "87" in gm.pane("card")
        assert "Hit Points" not in gm.text
        await gm.press("⎋⇥3")
        await gm.key("ctrl+s")
    assert (kept("wizards", "Imp").hp, kept("wizards", "Imp").defense) == (87, 3)


@on_screen
async def test_del_refuses_a_completion_and_a_new_name_makes_a_weapon():
    async with form("wizards", name=NAME) as gm:
        await click(gm, "Weapons")
        await gm.press("Long")
        await gm.key("delete", "enter")
        await gm.press("6⇥re,he")
        await gm.key("ctrl+s", "ctrl+s")
    (weapon,) = kept("wizards").weapons
    assert (weapon.name, weapon.damage, weapon.keywords) == ("Long", 6, ("reach", "heavy"))


@on_screen
async def test_a_trigger_and_a_modifier_are_made_in_words_and_a_mistake_is_pointed_out():
    async with form("wizards", name="Troll") as gm:
        await gm.key("end")
        await gm.press(f"↑↑{NAME}⏎ta⇥⇥⇥them:pr⇥⇥dam⇥th⇥1d6 fire; explode")
        await gm.key("ctrl+s")
        assert "no command called “explode”" in " ".join(gm.pane("help").split())
        await gm.press("→" + "⌫" * len("; explode"))
        sentence = "When it takes damage, if they are prone: damage them 1d6 fire."
        assert sentence in " ".join(gm.pane("card").split())
        await gm.key("ctrl+s")
        assert f"{NAME}  When it takes damage" in gm.text
        await gm.press("⇥Song⏎ro⇥+1⇥al⇥2")
        assert "Rolls +1 for any of its allies, within 2." in gm.pane("card")
        await gm.key("ctrl+s", "ctrl+s")
    troll = kept("wizards", "Troll")
    assert troll.rules[0].do == ("damage them 1d6 fire",)
    assert (troll.modifiers[0].changes, troll.modifiers[0].who) == ({"rolls": 1}, "ally")


@on_screen
async def test_an_ability_gets_a_row_for_each_tier():
    async with form("steel", "ability") as gm:
        await gm.press("Slam⇥")
        await click(gm, "Rolls and effects")
        await gm.press("2⇥3 damage⇥6 damage; push 1, prone")
        await gm.key("ctrl+s")
        assert "17 or higher” too" in gm.text
        await gm.press("⇥9 damage")
        await gm.key("ctrl+s", "ctrl+s")
    (passage,) = library_of("steel").fetch(["ability"], "Slam").effects
    assert (passage.roll, passage.tiers) == (2, ("3 damage", "6 damage; push 1, prone", "9 damage"))


@on_screen
async def test_the_mouse_picks_a_row_a_choice_and_a_switch_and_del_removes_an_item():
    async with form("wizards", name=NAME, weapons=[{"name": "Fang"}]) as gm:
        await click(gm, "Tier")
        await click(gm, "greater")
        await click(gm, "Tiny")
        await click(gm, "Weapons")
        await gm.key("delete", "ctrl+s")
    assert table_of(kept("wizards")) == {"name": NAME, "tier": "greater", "tiny": True}


@on_screen
async def test_a_name_that_is_taken_or_missing_is_asked_for_again():
    async with form("wizards") as gm:
        await gm.press("⇥⇥9")
        await gm.key("ctrl+s")
        assert "lacks a name" in gm.text
        await gm.press("Goblin⇥⇥")
        await gm.key("ctrl+s")
        assert "already has Goblin" in gm.text
        await gm.press("Imp")
        await gm.key("ctrl+s")
    assert kept("wizards", "Imp").hp == 9


@on_screen
async def test_rows_that_come_to_apply_move_none_of_those_in_view():
    async with form("wizards", "ability") as gm:
        await gm.press("Smite")
        await gm.key("pagedown")
        await gm.press("strike⇥")
        assert "New at the end of the form: Attribute, Bonus to hit." in gm.text
        await gm.press("⇥5")
        await gm.key("pagedown", "pagedown", "pagedown")
        await gm.press("⇥2")
        await gm.key("ctrl+s")
    smite = table_of(library_of("wizards").fetch(["ability"], "Smite"))
    assert (str(smite["damage"]), smite["bonus"]) == ("5", 2)


@on_screen
async def test_enter_on_add_offers_the_weapons_of_the_library():
    async with form("wizards") as gm:
        await gm.press("Imp" + "⇥" * 7 + "⏎")
        await gm.click("Dagger")
        await gm.key("ctrl+s")
    assert [each.name for each in kept("wizards", "Imp").weapons] == ["Dagger"]
