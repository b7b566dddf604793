"""What the library's forms ask in Draw Steel."""

from fracas.rules.core.forms import TRIGGERS_AND_NOTES, Form, FormField, group, words_of
from fracas.rules.steel.sheets import (
    CHARACTERISTICS,
    STANDARD_CONDITIONS,
    Ability,
    Passage,
    Sheet,
    Terrain,
)

_RESOURCES = {
    "wrath": "a censor's",
    "piety": "a conduit's",
    "essence": "an elementalist's",
    "ferocity": "a fury's",
    "discipline": "a null's",
    "insight": "a shadow's",
    "focus": "a tactician's",
    "clarity": "a talent's",
    "drama": "a troubadour's",
}
_ROLES = words_of(
    [
        "minion", "horde", "platoon", "elite", "leader", "solo", "retainer", "object",
        "ambusher", "artillery", "brute", "controller", "defender", "harrier", "hexer", "mount",
        "support",
    ]
)  # fmt: skip
_KEYWORDS = words_of(["melee", "ranged", "strike", "weapon", "magic", "psionic", "area", "charge"])
_DISTANCES = words_of(["Melee 1", "Ranged 10", "Self"])
_TARGETS = words_of(
    [
        "One creature or object",
        "Two creatures or objects",
        "One creature or object per minion",
        "Each enemy in the area",
        "Each ally in the area",
        "Self",
    ]
)
_SIZE = FormField("size", help="1T, 1S, 1M, 1L, or 2 and up")

_SHEET = Form(
    (
        group(
            "Hero",
            "name",
            "level",
            FormField("stamina", help="At its maximum"),
            FormField("recoveries", help="How many, when fully rested"),
            FormField("resource", help="The heroic resource of their class", words=_RESOURCES),
            when="hero",
        ),
        group(
            "Monster",
            "name",
            "level",
            FormField("role", help="Organization and role, such as horde harrier", words=_ROLES),
            FormField("ev", "EV"),
            FormField("stamina", help="One minion's share of its squad's pool", when="role:minion"),
            FormField("stamina", help="At its maximum"),
            _SIZE,
            "speed",
            "stability",
            FormField("free_strike", help="Its damage", unless="role:object"),
            FormField("with_captain", help="As it is printed", when="role:minion"),
            FormField("mentor", when="role:retainer"),
            FormField("recoveries", help="6, if you leave it at 0", when="role:retainer"),
            FormField("turns", "Turns a round", blank="2", when="role:solo"),
            FormField("end_effect", "End Effect", when="role:leader|solo"),
            FormField("terrain", help="What makes it dynamic terrain", when="role:object"),
            unless="hero",
        ),
        group("Characteristics", *CHARACTERISTICS, unless="role:object"),
        group("Body", _SIZE, "speed", "stability", "disengage", when="hero"),
        group(
            "Abilities",
            "abilities",
            FormField("malice", "Malice features", unless="hero role:object|retainer"),
        ),
        group(
            "Defenses",
            FormField("immunity", help="Each type and its amount, such as fire 5, cold 2"),
            FormField("weakness", help="Each type and its amount, such as holy 5"),
            FormField("immune", "Cannot be", words=words_of(STANDARD_CONDITIONS)),
            FormField("saves_on", unless="role:object"),
        ),
        group(
            "Movement",
            "fly",
            "hover",
            "climb",
            "swim",
            FormField("movement", "Other"),
            unless="role:object",
        ),
        group(
            "More",
            FormField("ancestry", help="Its keywords, such as Goblin, Humanoid", unless="hero"),
            FormField("recovery_bonus", when="hero"),
            FormField("victories", help="Those that they start with", when="hero"),
            FormField("triggers", "Triggered actions", unless="role:object"),
        ),
        TRIGGERS_AND_NOTES,
    ),
    rare=("covers", "stamina_lost", "recoveries_used"),
)

_ABILITY = Form(
    (
        group(
            "Ability",
            "name",
            FormField("usage", "Action", "The kind of action that it takes"),
            FormField("trigger", help="As it is printed", when="usage:triggered|free_triggered"),
            FormField("signature", unless="usage:trait|villain"),
            FormField("cost", help="The least Malice or heroic resource", unless="usage:villain"),
            FormField("cost_text", "Printed cost", when="cost"),
        ),
        group(
            "Reach",
            FormField("keywords", words=_KEYWORDS),
            FormField("distance", words=_DISTANCES),
            FormField("target", help="As it is printed", words=_TARGETS),
            FormField("area", "Shape", when="keywords:area"),
            unless="usage:trait",
        ),
        group(
            "What it does",
            FormField("effects", "Rolls and effects", "A power roll with its tiers, or some text"),
        ),
        group("Limits", FormField("uses", blank="no limit"), "recharge", unless="usage:trait"),
    )
)

_PASSAGE = Form(
    (
        group(
            "Power roll",
            FormField("roll", "Bonus", blank="no roll"),
            FormField(
                "tiers",
                help="As it is printed, such as 5 fire damage; push 2; M < 1 prone",
                slots=("11 or lower", "12 to 16", "17 or higher"),
            ),
            FormField("test", "Target tests", when="tiers", unless="roll"),
            FormField("at_range", when="tiers"),
            FormField("later", "Rolled later", when="tiers"),
        ),
        group(
            "Text",
            FormField("text", help="As it is printed. Fracas runs what it can read of it"),
            FormField("name", "Heading"),
            "cost",
        ),
    ),
    unasked=("understood",),
)

_TERRAIN = Form(
    (
        group(
            "Terrain",
            "area",
            FormField("difficult", when="area"),
            "hidden",
            "per_square",
            "per_patch",
            FormField("inside", "Triggers inside", when="area"),
            FormField("beside", "Triggers beside", when="area"),
        ),
    )
)

FORMS: dict[type, Form] = {Sheet: _SHEET, Ability: _ABILITY, Passage: _PASSAGE, Terrain: _TERRAIN}
