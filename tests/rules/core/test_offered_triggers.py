"""Optional triggers: how they are offered, taken, skipped and kept."""

from support.table import Table

TROLL = "hero Mira hp=14 might=2 damage=4; foe Troll hp=30; start first=party"
BRACE = 'trigger Troll Brace on="would take damage" optional limit=round do=halve'
SPIT = 'trigger Troll Spit on=hit optional do="damage them 3"'


def troll(script):
    return Table("wizards", f"{TROLL}; {script}; go Mira")


def offer(table, text):
    """Return the first offer whose label holds the text, or None."""
    return next((each for each in table.fight.offers() if text in each.label), None)


def take(table, text, targets=""):
    return table.do(offer(table, text).line + targets)


def test_an_offer_that_changes_the_blow_decides_it_again_and_is_then_spent():
    table = troll(BRACE).do("attack Troll roll=12")
    assert table.hp("Troll") == 26
    assert take(table, "Brace").hp("Troll") == 28
    assert offer(table.do("attack Troll roll=14"), "Brace") is None


def test_an_offer_that_is_not_taken_spends_nothing():
    table = troll(BRACE).do("attack Troll roll=12; attack Troll roll=14")
    assert take(table, "Brace").hp("Troll") == 24


def test_any_other_offer_is_a_new_step_and_lapses_with_the_next_command():
    table = troll(SPIT).do("attack Troll roll=12")
    steps = len(table.fight.history.line)
    assert take(table, "Spit").hp("Mira") == 11
    assert len(table.fight.history.line) == steps + 1
    table.do("undo; defend")
    assert offer(table, "Spit") is None
    assert "not on offer" in table.refusal("take Spit")


def test_neither_taking_one_offer_nor_a_note_ends_the_others():
    table = troll(f"{BRACE}; {SPIT}").do("attack Troll roll=12; note Ouch")
    take(table, "Spit").do("bookmark")
    take(table, "Brace")
    assert table.hp("Troll") == 28
    assert table.hp("Mira") == 11
    assert table.do("choose push=damage").hp("Troll") == 27


def test_one_undo_takes_back_an_offer_that_redid_several_steps():
    table = troll(f"{BRACE}; {SPIT}").do("attack Troll roll=12; take Spit")
    before = table.state
    after = take(table, "Brace").state
    assert table.do("undo").state == before
    assert table.do("redo").state == after


def test_what_followed_from_a_blow_that_is_changed_is_dropped_with_a_word():
    table = troll(f'{BRACE}; trigger Troll Blaze on=falls optional do="damage them 5"')
    table.do("set Troll hp=4; attack Troll roll=12; take Blaze")
    take(table, "Brace")
    assert table.hp("Mira") == 14
    assert "dropped" in table.reminders


def test_each_subject_has_its_own_offer():
    table = troll(
        'foe Imp x2 hp=9; trigger Troll Ward on="would take damage" who=ally optional do=halve'
    )
    table.do('damage "Imp 1","Imp 2" 4')
    take(table, "Ward on Imp 2")
    assert table.hp("Imp 1") == 5
    assert table.hp("Imp 2") == 7


def test_a_taken_offer_survives_a_correction_that_renames_its_owner():
    table = troll(BRACE).do("attack Troll roll=12; take Brace; amend 2 foe Ogre hp=30")
    assert table.hp("Ogre") == 28


def test_with_one_possible_target_it_just_runs():
    table = troll('foe Imp hp=9; trigger Troll Shield on=targeted do="redirect allies"')
    assert table.do("attack Troll roll=12").hp("Imp") == 5


def test_with_several_it_is_one_offer_that_takes_a_target():
    table = troll('foe Imp x2 hp=9; trigger Troll Shield on=targeted do="redirect allies"')
    table.do("attack Troll roll=12")
    assert not offer(table, "Shield").ready
    assert "Say whom" in table.refusal("take Shield")
    assert "can be for Imp 1 or Imp 2" in table.refusal("take Shield Mira")
    take(table, "Shield", '"Imp 2"')
    assert table.hp("Imp 2") == 5
    assert table.hp("Troll") == 30


def test_where_no_map_tells_the_distance_it_is_offered():
    table = troll('trigger Troll Stench on="turn start" who=enemy within=2 do="damage them 1"')
    assert table.hp("Mira") == 14
    assert take(table, "Stench").hp("Mira") == 13


def test_without_a_map_the_gm_says_whom_a_burst_catches():
    table = troll(
        'hero Sol hp=14; hero Far hp=14; trigger Troll Blaze on=falls do="damage near:1 2"'
    )
    take(table.do("damage Troll 30"), "Blaze", "Mira,Sol")
    assert [table.hp(name) for name in ("Mira", "Sol", "Far")] == [12, 12, 14]


def test_one_firing_is_skipped_by_an_offer():
    table = troll('trigger Troll Embers on=hit do="damage them 2"').do("attack Troll roll=12")
    take(table, "skip Troll: Embers")
    assert table.hp("Mira") == 14
    assert table.hp("Troll") == 26
    assert table.do("attack Troll roll=14").hp("Mira") == 12


def test_one_that_cannot_be_paid_for_is_not_offered():
    table = troll(f"{SPIT} cost=reaction").do("attack Troll roll=12; take Spit")
    assert offer(table.do("attack Troll roll=14"), "Spit") is None


def test_a_hidden_attacker_is_offered_to_be_revealed():
    table = troll("foe Lurker hp=6 hidden").do("attack Mira by=Lurker roll=5")
    assert not take(table, "reveal Lurker")["Lurker"].hidden


def test_an_offer_says_in_words_whom_it_could_touch():
    table = Table("wizards", "hero Mira hp=14; hero Sol hp=14; foe Troll hp=30")
    table.do('trigger Troll Spit on="takes damage" do="cond one:enemies:3 prone"').do(
        "damage Troll 1"
    )
    assert table.fight.offers()[0].label == "Troll: Spit (one enemy within 3 is prone)…"
