"""What the library's forms ask in Wizards & Lizards."""

from fracas.rules.core.forms import TRIGGERS_AND_NOTES, Form, FormField, group, words_of
from fracas.rules.wizards.conditions import CONDITIONS
from fracas.rules.wizards.sheets import ATTRIBUTES, Advanced, Sheet, Weapon

# The book lets a table name any skill, so these only save typing. (Book: Tasks and Skills.)
_SKILLS = words_of(
    [
        "Arcana", "Athletics", "Folklore", "Healing", "Lore", "Persuasion", "Riding", "Seafaring",
        "Smithing", "Stealth", "Thievery", "Watchfulness", "Wayfaring",
    ]
)  # fmt: skip
_HARM = words_of(["fire", "magic", "crushing", "blessed"])
_CONDITIONS = words_of(CONDITIONS)

_SHEET = Form(
    (
        group(
            "Hero",
            "name",
            FormField("level", help="From 1 to 5. A villager is level 0"),
            FormField("hp", "Hit Points", "12 + toughness at level 1", blank="by level"),
            when="hero",
        ),
        group(
            "Creature",
            "name",
            FormField("tier", help="It sets the four attributes"),
            FormField("hp", "Hit Points", blank="4"),
            FormField("defense", help="Taken off every roll to hit it", blank="0"),
            FormField("armor", help="Taken off the damage of every blow"),
            FormField("attack", help="Added to its rolls to hit", blank="0"),
            FormField("speed", help="The spaces of one Move"),
            "weapons",
            "abilities",
            unless="hero",
        ),
        group("Attributes", *(FormField(name, blank="0") for name in ATTRIBUTES), when="hero"),
        group(
            "Gear",
            FormField("armor", help="Taken off the damage of every blow. From 2 it costs a space"),
            FormField("shield", help="+1 Defense, unless the weapon takes both hands"),
            "weapons",
            when="hero",
        ),
        group(
            "Training",
            FormField("skills", help="Each adds +1. Part them with commas", words=_SKILLS),
            FormField("mastered", help="Skills that add +2", words=_SKILLS),
            FormField("abilities", "Advanced Actions"),
            FormField("speed", help="The spaces of one Move, before heavy armor"),
            when="hero",
        ),
        group(
            "Traits",
            FormField("tiny", help="A Partial deals it at most 1 damage, and knocks it back"),
            "pack",
            FormField("hide", "Tough Hide", "Taken off all harm but magic and fire"),
            FormField("bane", help="The only kinds of harm that hurt it", words=_HARM),
            unless="hero",
        ),
        group(
            "Resistances",
            FormField("resist", "Resists", "Kinds of harm that it resists", words=_HARM),
            FormField("weakness", "Weak to", "Kinds of harm that hurt it more", words=_HARM),
            FormField("immune", "Immune to", "Conditions that do not stick to it"),
        ),
        group(
            "Attributes",
            *(FormField(name, blank="by tier") for name in ATTRIBUTES),
            unless="hero",
        ),
        TRIGGERS_AND_NOTES,
    ),
    unasked=("house",),
)

_WEAPON = Form(
    (
        group(
            "Weapon",
            "name",
            FormField("damage", unless="inflicts"),
            "keywords",
            FormField("range", help="How far it shoots or is thrown", blank="melee"),
            FormField("reload", when="range"),
            FormField("kind", "Kind of harm", words=_HARM),
            FormField("attribute", blank="the usual"),
        ),
        group(
            "Snares and limits",
            FormField("inflicts", "Snare inflicts"),
            FormField("catches", when="inflicts"),
            FormField("count", "Carried", blank="never used up"),
            FormField("limit", "Attacks", blank="no limit"),
        ),
    )
)

_ADVANCED_ACTION = Form(
    (
        group(
            "Advanced Action",
            "name",
            "text",
            "reaction",
            FormField("actions", help="The actions that it takes", unless="reaction"),
            FormField("stress", help="The stress that its user marks"),
            FormField("range", blank="melee"),
            "area",
        ),
        group(
            "Harm",
            FormField("attack", blank="no roll"),
            FormField("attribute", help="What it attacks with", when="attack", blank="the usual"),
            FormField("bonus", "Bonus to hit", when="attack"),
            FormField("save", blank="none"),
            "damage",
            FormField("extra", "Extra damage"),
            FormField("kind", "Kind of harm", words=_HARM),
        ),
        group(
            "Other effects",
            FormField("heal", "Heals"),
            FormField("gives", words=_CONDITIONS),
            FormField("value", "Ongoing", when="gives:ongoing"),
            FormField("modifiers", "Which changes", "Such as rolls +1", when="gives"),
            FormField("lasts", when="gives", blank="its usual time"),
            FormField("lifts", help="Conditions that it ends", words=_CONDITIONS),
            "reroll",
            "intercept",
        ),
        group("Limits", FormField("uses", blank="no limit"), "recharge"),
    )
)

FORMS: dict[type, Form] = {Sheet: _SHEET, Weapon: _WEAPON, Advanced: _ADVANCED_ACTION}
