"""How the log, the reminders and the offers put things."""

from fracas.rules.steel.sheets import CHARACTERISTICS

PHRASES = {
    "pool: stamina": "Stamina",
    "pool: recoveries": "Recoveries",
    "pool: victories": "Victories",
    "pool: resource": "heroic resource",
    "malice": "Malice",
    "hero_tokens": "Hero tokens",
    "turn together": "{who} acts, with its squad",
    "turn with": "{who} acts, with {detail}",
    # Rolls.
    "ability": "{who} attacks {target}",
    "test": "{who} makes a test",
    "save": "{who} makes a saving throw",
    "escape": "{who} tries to escape {target}",
    "opening": "Who opens",
    "bleeding": "{who} bleeds",
    "suffocating": "{who} suffocates",
    "resource": "{who}'s heroic resource",
    # Deeds.
    "use": "{who} uses an ability",
    "free strike": "{who} makes a free strike on {target}",
    "opportunity": "{who} has an opportunity attack",
    "advance": "{who} moves up to {detail}",
    "shift": "{who} shifts {detail}",
    "teleport": "{who} teleports",
    "ride": "{who} rides {target}",
    "charge": "{who} charges {target}",
    "crash": "{who} crashes through {detail}",
    "fall": "{who} falls {detail}",
    "mend": "{who} tends {target}",
    "search": "{who} searches",
    "captain of": "{who} is captain of {target}'s squad",
    "next captain of": "{who} will be captain of {target}'s squad from the next round",
    "summons": "{who} has summoned {target}",
    "inflict": "{who} inflicts {detail}",
    "permit": "{who} may take the next turn",
    "potency": "{who}'s potency against {target}: {detail}",
    "forced distance": "The distance that {who} is force moved: {detail}",
    "stability against": "{who}'s stability: {detail}",
    "grant": "{who} may {detail}",
    "respite": "{who} takes a respite",
    "moved: shift": "{who} shifts",
    "moved: teleport": "{who} teleports",
    "moved: carried": "{who} is carried",
    "out": "{who} is knocked unconscious",
    # Why an effect does not stick.
    "stability": "its stability holds",
    "held fast": "it is restrained, or another has it grabbed",
    **{
        f"potency {name}": f"its {name.capitalize()} is not below the potency"
        for name in CHARACTERISTICS
    },
    # Reminders.
    "critical": "A critical hit: {who} has another main action at once",
    "effect": "{detail}",
    "cannot heal": "{who} cannot regain Stamina",
    "unread": "For {who}: {detail}",
    "forced": "{who} is force moved: {detail}",
    "provokes": "{who} gives {detail} an opportunity attack",
    "captain": "{who}'s squad has lost its captain, who can be replaced as the next round starts",
    "consecutive": "{who} takes two turns running, since nobody else is left to act",
    "opens": "The {detail} open every round",
    "breath": "{who} can hold their breath that long: {detail} so far",
    "found": "{who} is found by {detail}, who can point it out: clear its hidden",
    "level": (
        "Give {who} what else the level brings with `set` and `give`, or import the hero again"
    ),
    "tokens": (
        "Hero tokens last a game night. "
        "If this is a new one, `tokens` alone gives one for each hero"
    ),
    "later": "When that comes, `use {detail} WHO now` applies its tiers",
    "difficulty": "This encounter is {detail}",
    "objective": "The objective: {detail}",
    "unwon": "Foes are still standing, so nobody gains a Victory unless you say that they won",
    "mentor": "{who} has no mentor here, and takes a turn of its own: `set` its mentor=",
    # Offers.
    "won=yes": "the heroes won: award their Victories",
    "won=unhurt": "2 Victories: they got the thing, and no hero took damage",
    "won=everyone": "2 Victories: they saved everyone",
    "won=flawless": "2 Victories: they finished with no failure",
    "spare=yes": "knock {who} out instead",
    "opportunity:": "Opportunity attack by",
    "opportunity=": "{value}",
    "shed:": "End Effect for {who}",
    "shed=": "{value}",
    "token=save": "{who} spends a hero token to save",
    "token=reroll": "{who} spends a hero token to reroll",
    "extra:": "Extra for {who}",
    "extra=": "{gloss}",
    "type=": "{value} damage instead",
    "lands:": "{who} lands instead at",
    "lands=": "{value}",
    "opens=": "the {value} open instead",
}
