"""How the log, the reminders and the offers put things."""

PHRASES = {
    "pool: vigor": "Vigor",
    "pool: vitality": "Vitality",
    "pool: sovereign_actions": "Sovereign Actions",
    # Rolls.
    "attack": "{who} attacks {target}",
    "save": "{who} saves",
    "save: hit": "Saved",
    "save: miss": "Failed",
    "stat die": "{who}'s stat die",
    "Fate die": "{who}'s Fate die",
    "initiative": "{who}'s initiative (house rule)",
    "disruption": "Disruption of {detail}",
    # Deeds.
    "declare": "{who} declares",
    "disrupted": "{who} loses its declaration",
    "resolve": "{who} unleashes its move",
    "name": "{who} names a maneuver for its turn",
    "maneuver": "{who} maneuvers",
    "radiate": "{who}'s aura takes hold",
    "sovereign action": "{who} spends a Sovereign Action",
    # Why an effect does not stick.
    "protection": "Sovereign Protection",
    "protection on credit": "Sovereign Protection, which takes one of next round's Actions",
    "saved before": "it has saved against this before",
    # Reminders.
    "injury": "{who} takes a wound: make the injury roll",
    "death_timer": "{who} is dying: mind the death timer",
    "phase": "{who} enters phase {detail}",
    "declarations": "{who}'s declarations are now: {detail}",
    "arena": "{detail}",
    "exit": "{who} has a way out: {detail}",
    "ability": "{detail}",
    "due": "{who}'s {detail} resolves now: say whom it catches",
    "lapsed": "{who}'s {detail} was not resolved, and lapses",
    "lost": "{who}'s {detail} is lost with its turn",
    "lost_turn": "{who} is {detail}, and loses this turn",
    "aura": "{who} may be within {detail}",
    "in an aura": "{who} is within {detail}",
    "crushing rider": "{detail} has a rider, and the book's Crushing step has none",
    "crushing several": "{detail} catches several, and the book's Crushing step is for one target",
    "strong rider": "{detail} has a strong rider, for which the book gives the Light step",
    "morale of one": "{who} is down to a third: check morale",
    "morale of a group": "Half of the {detail} are out: check morale",
    "odd ac": "{who}'s AC of {detail} is outside the usual 10 to 16",
    "second sovereign": "{who} is a second Sovereign; the book fields exactly one",
    "level": "What else {who} gains is in another chapter: use `set` and `give`",
    "lethality": "By the lethality dial, this is {detail}",
    "surprise": (
        "Surprise and who opens belong to another chapter: initiative decides, or set init= by hand"
    ),
    # Offers.
    "failure=yielded": "{who} surrenders instead",
}
