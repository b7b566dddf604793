"""A removal takes its bearer out of the fight for as long as it lasts."""


def test_a_removed_creature_has_no_turn_while_its_clock_runs_down(bout):
    table = bout("cond Bo banished until=2; go; go")
    assert table.state.active == "orc"
    assert table["Bo"].has("banished")
    assert table.do("go; go; go").state.active == "orc"
    assert not table["Bo"].conditions
    assert table.do("go; go; go").state.active == "bo"


def test_a_round_ends_though_its_last_creature_is_removed(bout):
    table = bout("cond Orc banished until=1; go; go; go")
    assert table.state.round == 2
    assert not table["Orc"].conditions


def test_a_correction_keeps_the_turns_that_passed_over_a_removed_creature(bout):
    table = bout("cond Bo banished until=2; go; go; go; go; go")
    table.do("amend 1 hero Ash tier=3 init=20 vitality=9")
    assert table.state.round == 2
    assert table.state.active == "orc"
    assert not table["Bo"].conditions


def test_a_removed_creature_still_saves(bout):
    table = bout("cond Bo banished until=save; go; go roll=20")
    assert table.state.active == "orc"
    assert not table["Bo"].conditions


def test_a_removed_creature_is_no_target(bout):
    table = bout("cond Orc banished; go")
    assert "Banished" in table.refusal("attack Orc roll=12,1")
    assert "Banished" in table.refusal("leech Orc")


def test_a_declaration_passes_over_a_removed_creature(bout, left):
    table = bout("declare Orc Doom light; cond Bo banished; go; go; resolve Bo,Ash 1,1")
    assert left(table, "Bo") == (3, 30)
    assert left(table, "Ash") == (0, 30)


def test_a_removed_creature_has_no_aura(lair):
    table = lair("Oathless Knight", "cond Boss banished; go")
    assert not table.reminders
    assert "no such aura" in table.refusal("aura Ash 1")


def test_a_removed_creature_counts_as_fled_for_morale(bout):
    table = bout("cond Orc fleeing", setup="foe Gob init=1")
    assert "morale" in table.reminders


def test_a_removed_creature_loses_its_declaration_with_its_turn(bout):
    table = bout("declare Orc Doom light; cond Orc banished; go; go; go")
    assert "Doom is lost" in table.log
