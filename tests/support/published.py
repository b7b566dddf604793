"""Small records of our own, in the published formats that Fracas imports."""

PINCH = {
    "name": "Pinch",
    "usage": "Main Action",
    "ability_type": "Signature Ability",
    "keywords": ["Melee", "Strike"],
    "effects": [
        {
            "roll": "Power Roll + 2",
            "tier1": "2 damage",
            "tier2": "4 damage; [pull](scc.v1:x) 1",
            "tier3": "5 damage; it cackles",
        }
    ],
}
SOLO = {
    "name": "Solo",
    "effects": [
        {"effect": "It takes three turns each round, and may take 5 damage to end an effect."}
    ],
}
CRAB = {
    "type": "statblock",
    "name": "Crab [/]",
    "level": 2,
    "stamina": "12",
    "roles": ["Horde Brute"],
    "features": [PINCH],
}


def malice(level, name):
    """Return a block of Malice features with one feature in it."""
    feature = {"name": name, "cost": "3-7 Malice", "effects": [{"effect": "The tide turns."}]}
    return {"type": "featureblock", "name": "Crab Malice", "level": level, "features": [feature]}


def ula():
    """Return a hero's file, as the hero builder exports it."""

    def bonus(field, **data):
        return {"type": "Bonus", "data": {"field": field, **data}}

    kit = {
        "stamina": 6,
        "speed": 1,
        "meleeDamage": {"tier1": 1, "tier2": 1, "tier3": 4},
        "features": [],
    }
    roll = {
        "characteristic": ["Might"],
        "tier1": "2 + M damage",
        "tier2": "4 + M damage",
        "tier3": "6 + M damage; A < [weak] prone",
    }
    swing = {
        "name": "Swing",
        "type": {"usage": "Main Action"},
        "keywords": ["Melee", "Weapon"],
        "sections": [{"type": "roll", "roll": roll}],
    }
    features = [
        bonus("Stamina", value=20, valuePerLevel=8),
        {"type": "Kit", "data": {"selected": [kit]}},
        {
            "type": "Choice",
            "data": {
                "options": [bonus("Speed", value=9)],
                "selected": [bonus("Recoveries", value=8)],
            },
        },
        {"type": "Ability", "data": {"ability": swing}},
    ]
    levels = [
        {"level": 1, "features": features},
        {"level": 5, "features": [bonus("Stamina", value=99)]},
    ]
    class_ = {
        "name": "Brawler",
        "level": 4,
        "characteristics": [{"characteristic": "Might", "value": 3}],
        "featuresByLevel": levels,
    }
    return {"name": "Ula", "class": class_, "state": {"staminaDamage": 7}}
