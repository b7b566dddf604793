"""Delaying, dropping out, changing sides, and waves that never come."""

ORCS_TURN = "go; go; go"
GOBLINS = "foe Gob x4 tier=2 init=5 group=goblins"


def test_whoever_delays_acts_last_and_keeps_their_place(bout):
    table = bout("go; delay")
    assert table.state.active == "bo"
    assert table.do("go; go").state.active == "ash"
    assert table.do("go").state.active is None
    assert table.do("go").state.active == "ash"


def test_the_tactical_phase_is_not_delayed_and_does_not_come_again(bout):
    table = bout()
    assert "Tactical Phase" in table.refusal("delay")
    assert "Tactical Phase" in table.do("go; delay").refusal("declare Orc Doom light")


def test_a_turn_with_an_attack_in_it_cannot_be_delayed(bout):
    assert "begun to act" in bout("go; attack Orc roll=1").refusal("delay")


def test_a_lost_turn_cannot_be_delayed(bout):
    assert "Stunned" in bout("cond Ash stunned; go").refusal("delay")


def test_heart_moves_once_in_a_delayed_turn(bout):
    table = bout("damage Ash 3; go; delay; go; go", ash="heart=1 vigor=3")
    assert table.state.active == "ash"
    assert table.pool("Ash", "vigor") == 1


def test_an_aura_is_met_once_in_a_delayed_turn(lair):
    table = lair("Oathless Knight", "go; aura Ash 20; delay; go; go")
    assert table.state.active == "ash"
    assert not table.reminders
    assert not table.offers


def test_a_declaration_waits_with_a_delayed_turn_and_is_safe(bout, left):
    table = bout("declare Orc Doom light; go; delay; damage Orc 9; go; go", orc="init=30")
    table.do("resolve Bo 1")
    assert left(table, "Bo") == (0, 30)


def test_surrender_and_flight_count_for_morale(bout):
    table = bout('surrender "Gob 1"', setup=GOBLINS)
    assert "morale" not in table.reminders
    assert "morale" in table.do('flee "Gob 2"').reminders


def test_a_group_that_shrinks_by_defection_can_be_half_out(bout):
    table = bout('flee "Gob 1"; side "Gob 2","Gob 3" party', setup=GOBLINS)
    assert "morale" in table.reminders


def test_whoever_surrenders_drops_its_declaration(bout):
    table = bout("declare Orc Doom light; surrender Orc")
    assert table.json["combatants"][2]["declaration"] is None


def test_gain_reaches_sovereign_actions(bout):
    table = bout("gain Orc sovereign_actions -1", role="sovereign")
    assert table.pool("Orc", "sovereign_actions") == 1


def test_a_wave_that_never_came_does_not_count(bout):
    wave = "foe Ogre role=major round=3"
    table = bout(setup=wave)
    difficulty = table.fight.system.difficulty
    assert difficulty(table.state) == "a hard fight"
    assert difficulty(table.do("finish").state) == "a fight"
    assert difficulty(bout("remove Ogre", setup=wave).state) == "a fight"


def test_the_dial_names_a_sovereign_and_the_majors_beside_it(bout):
    table = bout(role="sovereign", setup="foe Ogre x2 role=major init=1; foe Rat init=1")
    dial = table.fight.system.difficulty(table.state)
    assert dial == "a Sovereign, 1 step up, and a hard fight beside it"
