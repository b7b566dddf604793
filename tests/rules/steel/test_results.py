import pytest

from fracas.rules.steel.results import Affliction, Damage, Forced, Potency, Unread, read

WEAK = Potency("agility", 2)


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("7", [Damage(7)]),
        ("No effect.", []),
        (
            "5 Fire damage; vertical push 2",
            [Damage(5, ("fire",)), Forced("push", 2, vertical=True)],
        ),
        ("6 damage, 2 cold damage", [Damage(6), Damage(2, ("cold",))]),
        ("4 acid or fire damage, slide 1", [Damage(4, ("acid", "fire")), Forced("slide", 1)]),
        ("A < 2 3 damage", [Damage(3, potency=WEAK)]),
        (
            "A < 2 dazed and slowed (EoT)",
            [Affliction("dazed", "eot", WEAK), Affliction("slowed", "eot", WEAK)],
        ),
        ("A < 2 sooty (save ends)", [Affliction("sooty", "save", WEAK)]),
        ("3 damage; the floor gives way", [Damage(3), Unread("the floor gives way")]),
        ("3 damage for each square moved", [Unread("3 damage for each square moved")]),
        ("sooty", [Unread("sooty")]),
    ],
)
def test_a_result_is_read_or_kept_word_for_word(text, clauses):
    assert list(read(text)) == clauses
