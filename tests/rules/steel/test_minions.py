"""Squads and captains."""

import pytest

SKULKERS = 'add "Mire Skulker" x4 name=Rat'


@pytest.fixture
def squad(bout):
    """Eight minions, Rat 1 to Rat 8, of 5 Stamina each."""
    return lambda script="", rat="": bout(
        script, setup=f"foe Rat x8 role=minion stamina=5 free_strike=2 {rat}"
    )


def living_rats(table):
    """Return the numbers of the minions that are still up."""
    rats = [each for each in table.state.combatants.values() if each.sheet.is_minion and each.up]
    return [int(each.name.removeprefix("Rat ")) for each in rats]


def test_a_ninth_minion_starts_another_squad(bout):
    table = bout(setup="foe Rat x9 role=minion stamina=5")
    assert table.pool("Rat 8", "stamina") == 40
    assert table.pool("Rat 9", "stamina") == 5


@pytest.mark.parametrize(
    ("blow", "rat", "pool", "alive"),
    [
        ('"Rat 3" 12', "", 28, [2, 4, 5, 6, 7, 8]),
        ('"Rat 3" 4', "", 36, [1, 2, 3, 4, 5, 6, 7, 8]),
        ("f,g,h 6 area", "", 25, [1, 2, 6, 7, 8]),
        ("f,g,h 6 fire area", "weakness=fire:5", 20, [2, 6, 7, 8]),
        ("f,g,h 6 fire area", "immunity=fire:5", 30, [1, 2, 5, 6, 7, 8]),
    ],
)
def test_damage_spills_but_an_areas_does_not_and_defences_count_once(squad, blow, rat, pool, alive):
    table = squad(f"damage {blow}", rat)
    assert table.pool("Rat 8", "stamina") == pool
    assert living_rats(table) == alive


def test_spilt_damage_kills_the_nearest(bout):
    table = bout(
        'damage "Rat 1" 10', at="a1 b1", setup="foe Rat x3 role=minion stamina=5 at=d4,k4,e4"
    )
    assert living_rats(table) == [2]


@pytest.mark.parametrize("line", ['heal "Rat 7" 3', 'temporary "Rat 7" 3'])
def test_minions_are_never_winded_healed_or_shielded(squad, line):
    table = squad('damage "Rat 8" 22')
    assert "minion" in table.refusal(line)
    assert not table.json["combatants"][-2]["winded"]


def test_a_squad_shares_a_turn_in_which_each_has_a_move_and_one_more_action(squad):
    table = squad('go "Rat 1"; move; hide; defend by="Rat 2"')
    assert "left" in table.refusal("defend")
    assert table.do("go; go Orc; go").state.round == 2


@pytest.mark.parametrize(("targets", "damage"), [("Ash,Bo", (3, 3)), ("Ash,Ash,Ash,Bo", (7, 3))])
def test_a_squad_rolls_once_and_further_attackers_add_their_free_strike(
    bout, stamina_lost, targets, damage
):
    table = bout(f'go "Rat 1"; attack {targets} roll=10', setup=SKULKERS)
    assert (stamina_lost(table, "Ash"), stamina_lost(table, "Bo")) == damage


def test_at_most_three_attack_one_target(bout):
    table = bout('go "Rat 1"', setup=SKULKERS)
    assert "At most 3" in table.refusal("attack Ash,Ash,Ash,Ash roll=10")


def test_a_squad_fights_on_when_the_minion_that_began_its_turn_dies(bout, stamina_lost):
    table = bout('go "Rat 1"; damage "Rat 1" 4; attack Ash roll=10', setup=SKULKERS)
    assert stamina_lost(table, "Ash") == 3


def test_a_critical_hit_gives_every_participant_another_main_action(bout, stamina_lost):
    volley = "attack Ash,Ash,Bo,Bo"
    table = bout(f'go "Rat 1"; {volley} roll=19; {volley} roll=2', setup=SKULKERS)
    assert stamina_lost(table, "Ash") == 10


def test_simultaneous_free_strikes_merge(squad, stamina_lost):
    table = squad("set Ash immunity=damage:3; strike Ash by=d together=e,f")
    assert stamina_lost(table, "Ash") == 3


def test_a_captain_acts_with_its_squad_and_gives_its_benefit_while_it_lives(bout, net_edges):
    table = bout('go "Rat 1"', setup=f'{SKULKERS}; captain Orc "Rat 1"')
    assert net_edges(table, "Ash") == 1
    assert table.do("go").json["active"] == "Orc"
    assert net_edges(table.do("damage Orc 60"), 'Ash by="Rat 1"') == 0


@pytest.mark.parametrize("captain", ['"Rat 2"', "Nag", "Ash"])
def test_a_captain_is_an_ally_and_no_minion_or_mount(squad, captain):
    table = squad("foe Nag role=mount")
    assert "captain is" in table.refusal(f'captain {captain} "Rat 1"')


def test_a_captain_is_replaced_only_as_a_round_starts(squad):
    assert "round starts" in squad("go").refusal('captain Orc "Rat 1"')


def test_a_stamina_benefit_changes_the_pool_and_kills_nobody(squad):
    table = squad('captain Orc "Rat 1"', 'with_captain="+2 bonus to Stamina"')
    assert table.pool("Rat 1", "stamina") == 56
    assert len(living_rats(table.do('damage "Rat 1" 6; damage Orc 60'))) == 8
