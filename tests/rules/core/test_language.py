import pytest
from support.table import Table

from fracas.rules.core.language.completion import complete
from fracas.rules.core.language.tokens import quote, tokens
from fracas.rules.core.mechanics.roster import TAGS


@pytest.fixture
def table():
    return Table(
        "wizards",
        'hero Mira hp=14 might=2 damage=4; add Goblin x2; foe "Orc [/]" hp=9; foe Orca hp=9',
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("damage Ka'ri 3", [("", ("damage",)), ("", ("Ka'ri",)), ("", ("3",))]),
        ('a,"B, C" , d', [("", ("a", "B, C", "d"))]),
        ('WITH="Long Bow"', [("with", ("Long Bow",))]),
        ("hp = 14", [("hp", ("14",))]),
        ("“Giant Rat”", [("", ("Giant Rat",))]),
        ('until=end:"Goblin 1"', [("until", ("end:Goblin 1",))]),
    ],
)
def test_a_line_splits_into_words(line, words):
    assert [(token.key, token.parts) for token in tokens(line)] == words


@pytest.mark.parametrize("name", ['The "Boss"', "A, B", "hp=3", "“Curly”", "毒蛇", "a b"])
def test_any_name_survives_quoting(name):
    assert [token.parts for token in tokens(quote(name))] == [(name,)]


def test_letter_case_does_not_matter(table):
    table.do("DAMAGE mIRA 3 RAW; Cond MIRA Prone; SET mira HP.MAX=20")
    assert table.hp("Mira") == 11
    assert table["Mira"].conditions == ["prone"]
    assert table["Mira"].pools["hp"].max == 20


def test_a_whole_name_beats_a_tag_and_a_tag_beats_the_start_of_a_name(table):
    table.do("foe b hp=5; foe Dog hp=5; damage b 1; damage d 2")
    assert table.state["b"].pools["hp"].now == 4
    assert table.hp("Orc [/]") == 7
    assert table.hp("Dog") == 5


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("damage Orc 3", "could be Orc [/] (d) or Orca (e)"),
        ("damage Mria 3", "Did you mean Mira?"),
        ("damge Mira 3", "Did you mean damage?"),
        ("damage Mira", "AMOUNT is missing"),
        ("damage Mira lots", "not a whole number"),
        ("damage Mira -3", "from 0 to"),
        ("damage Mira 2 5", "does not take “5”"),
        ("attack Orca by=Mira flnak", "Did you mean flank?"),
        ("attack Orca by=Mira roll=2", "3d6 cannot roll 2"),
        ("attack Orca by=Mira roll=19 force", "3d6 cannot roll 19"),
        ("attack Orca by=Mira result=graze", "no result called"),
        ("add Gobiln", "Did you mean Goblin?"),
        ("foe Giant Rat", "double quotes"),
        ("add Goblin x999999999", "limit"),
        ("add Goblin x499", "at most 500 combatants"),
        ("hero Pip mihgt=2", "Did you mean might?"),
        ("hero Pip hp=3 hp=4", "given twice"),
        ("hero Pip keywords=haevy", "Did you mean heavy?"),
        ('hero "Pip', "left open"),
        (f"hero {'x' * 81}", "1 to 80 characters"),
        ("note " + "x" * 5000, "at most 4,000"),
        ("cond Mira blessed rols=1", "Did you mean rolls?"),
        ("cond Mira prone until=later", "Try eot, save"),
        ("clear Mira prone", "no condition"),
        ("set Mira hp=99", "hp.max=99"),
        ("set Mira name=Orca", "already called"),
        ("set Mira status=asleep", "must be up, dying"),
        ("setting defnd 3", "Did you mean defend?"),
        ("go", "`start` begins"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_refusal_says_why_and_what_would_work(table, line, says):
    assert says in table.refusal(line)


def test_terminal_codes_in_a_name_become_harmless_text(table):
    table.do('foe "Red\x1b[31m"')
    assert table["Red"].name == "Red\ufffd[31m"


def test_no_tag_is_the_start_of_another_and_the_first_twenty_are_one_letter():
    assert [len(tag) for tag in TAGS[19:21]] == [1, 2]
    for tag in TAGS:
        for length in range(1, len(tag)):
            assert tag[:length] not in TAGS


def test_one_is_unnumbered_and_later_ones_count_on():
    table = Table(
        "wizards", 'add Wolf; add Wolf x2; remove "Wolf 3"; set "Wolf 2" name=Fang; add Wolf'
    )
    assert [each["name"] for each in table.json["combatants"]] == ["Wolf", "Fang", "Wolf 4"]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("att", "attack"),
        ("add gi", '"Giant Rat"'),
        ("add rat", '"Giant Rat"'),
        ("damage Mira,gob", '"Goblin 1"'),
        ("cond Mira su", "stunned"),
        ("attack Orca fl", "flank"),
        ("attack Orca by=m", "Mira"),
        ("hero Pip keywords=quick,re", "reach"),
        ("set Mira hp.", "hp.max="),
    ],
)
def test_completion_follows_the_declarations(table, line, first):
    assert complete(line, table.fight.context).words[0] == first


def test_a_marker_that_is_nearly_a_condition_says_so(table):
    assert "The condition is called Stunned" in table.do("cond Mira stun").log
    assert table.do("cond Mira blessed").reminders == []


def test_only_the_party_calls_out_totals(table):
    table.do("setting typed total")
    assert table.do("attack Orca by=Mira 12").roll == (12, "partial")
    assert table.do('attack Mira by="Goblin 1" 12').roll == (14, "success")
