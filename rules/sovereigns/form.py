"""What the library's forms ask in Sovereigns."""

from fracas.rules.core.forms import TRIGGERS_AND_NOTES, Form, FormField, group, words_of
from fracas.rules.sovereigns.conditions import CONDITIONS
from fracas.rules.sovereigns.sheets import Ability, Phase, Sheet, Summon

_CONDITIONS = words_of(CONDITIONS)
_ROLES = {
    "minor": "one small pool, and flat damage",
    "major": "Vigor that shields its Vitality",
    "sovereign": "a solo boss, with phases",
}
_TIER = FormField("tier", help="From 1 to 5")
_AC = FormField("ac", "AC", blank="house rule")
_HEART = FormField("heart", help="Its Heart modifier, by which Vigor comes back or drains")
_VIGOR = FormField("vigor", help="The most Vigor that it can have", blank="by Tier")
_VITALITY = FormField("vitality", blank="by Tier")
_CRIT = FormField("crit", "Crits on", blank="house rule")
_INITIATIVE = FormField("init", "Initiative", "Added to its roll for initiative", blank="usual")
_IMMUNE = FormField("immune", "Immune to", words=_CONDITIONS)

_SHEET = Form(
    (
        group("Hero", "name", _TIER, _VIGOR, _VITALITY, _AC, _HEART, when="hero"),
        group(
            "Rolls",
            FormField("attack", help="Added to the roll to hit", blank="0"),
            "damage",
            "saves",
            _INITIATIVE,
            _CRIT,
            when="hero",
        ),
        group(
            "More",
            "abilities",
            FormField("attacks", "Attacks a turn", blank="no limit"),
            FormField("wounds", blank="house rule"),
            _IMMUNE,
            when="hero",
        ),
        group(
            "Monster",
            "name",
            FormField("tier", help="From 1 to 5. A Tier and a role give a whole stat line"),
            FormField("role", words=_ROLES),
            _AC,
            "ferocity",
            FormField("heart", help=_HEART.help, unless="role:minor"),
            FormField("fanatic", help="It never breaks or flees", unless="role:sovereign wall"),
            FormField("wall", when="role:minor"),
            "abilities",
            FormField("phases", help="What happens as phase 2 or 3 begins", when="role:sovereign"),
            _IMMUNE,
            unless="hero",
        ),
        group(
            "Where it differs from its Tier",
            _VIGOR,
            FormField("attack", "ATK", "In place of its Tier's", blank="by Tier"),
            FormField("attacks", "Attacks a turn", "In place of its Tier's", blank="by Tier"),
            "damage",
            "saves",
            _INITIATIVE,
            unless="hero",
        ),
        group(
            "A Major's or a Sovereign's",
            _VITALITY,
            _CRIT,
            FormField("stat_die", help="Its sides, in a save", blank="house rule"),
            FormField("fate_die", help="Its sides, in a save", blank="house rule"),
            unless="hero role:minor",
        ),
        TRIGGERS_AND_NOTES,
    )
)

_ABILITY = Form(
    (
        group("Ability", "name", "type", "text", "area", FormField("ranged", when="type:attack")),
        group(
            "Harm",
            FormField("save", "Saved by"),
            FormField("step", "Damage step"),
            FormField("vigor", "Vigor damage"),
            "leech",
            FormField("die", "Disruption die", when="type:declaration"),
        ),
        group(
            "Other effects",
            FormField("gives", words=_CONDITIONS),
            "takes",
            FormField("lasts", blank="its usual time"),
            FormField("friendly", when="gives"),
            "own_result",
            "harmful",
            "summons",
        ),
        group(
            "Limits",
            FormField("uses", blank="no limit"),
            "recharge",
            FormField("phases", blank="all", unless="hero"),
        ),
    )
)

_PHASE = Form((group("Phase", FormField("number", help="2 or 3"), "arena", "summons", "exit"),))

_SUMMON = Form(
    (
        group(
            "Minors",
            "name",
            FormField("count", "How many"),
            FormField("tier", blank="the summoner's"),
            FormField("wall", help="A Minor's pool that takes no turn and never breaks"),
            FormField("fanatic", help="They never break or flee", unless="wall"),
        ),
    )
)

FORMS: dict[type, Form] = {Sheet: _SHEET, Ability: _ABILITY, Phase: _PHASE, Summon: _SUMMON}
