"""The rules in our own words. The Russian names are there so that a search finds them."""

from fracas.rules.core.display import Entry

GLOSSARY = (
    Entry(
        "Power roll (бросок силы)",
        "2d10 and bonuses: 11 or less is tier 1, 12 to 16 tier 2, 17 or more tier 3. 19 or 20 on "
        "the dice is always tier 3, and on a main action a critical hit, which gives another.",
    ),
    Entry(
        "Edge (преимущество) and bane (помеха)",
        "Count up to two of each, and take the difference. One is ±2 to the roll; two move the "
        "result a tier instead.",
    ),
    Entry(
        "Test (тест)",
        "A power roll with a characteristic, such as Might (Мощь), that is not part of an ability.",
    ),
    Entry(
        "Ability (способность) and strike (удар ближнего боя)",
        "A strike is an ability with that keyword. Targets share one roll; damage comes first, "
        "then the effects in order.",
    ),
    Entry(
        "Potency",
        "M < 2 means that the effect lands only on a target whose Might is below 2.",
    ),
    Entry(
        "Flanking (окружение)",
        "You and an ally are adjacent (смежный) to an enemy, on opposite sides or corners of its "
        "space (пространство): an edge on melee strikes. Both need line of effect and triggered "
        "actions.",
    ),
    Entry(
        "Cover (укрытие)",
        "Half of a creature or object is behind something solid: a bane on damaging abilities.",
    ),
    Entry(
        "Concealment (покров)",
        "Dark or fog wholly obscures it: a bane on strikes. With cover, a double bane.",
    ),
    Entry(
        "Invisible creatures (невидимые существа)",
        "Always concealed, but can be targeted unless hidden. A search for one takes a bane.",
    ),
    Entry(
        "Hidden (скрыт)",
        "Hiding is a maneuver that needs cover or concealment. Only areas can target you, and you "
        "have an edge through the turn that reveals you. A search within 10 pits Intuition against"
        " Agility.",
    ),
    Entry(
        "Underwater (подводный бой)",
        "Fully submerged: fire immunity 5, lightning weakness 5, and a bane on power rolls for "
        "those who cannot swim at full speed.",
    ),
    Entry(
        "Suffocating (удушье)",
        "Breath lasts Might rounds, at least 1; then 1d6 damage as each round ends. Outside combat"
        " it lasts Might minutes first.",
    ),
    Entry(
        "Mounted combat (бой верхом)",
        "A mount (скакун) is willing, has that role, and is larger than its rider (всадник). Each "
        "has a turn, and they teleport separately. If the mount dies its riders land prone (лежа).",
    ),
    Entry(
        "Ride (действие движения верхом)",
        "A move action: the mount moves its speed or shifts 1, once a round.",
    ),
    Entry(
        "Force moved (принудительно перемещается)",
        "Push, pull or slide, less stability. A mount carries its riders; a rider is unseated. "
        "Hitting a creature deals the squares left to both; hitting an object deals them and 2 "
        "more.",
    ),
    Entry(
        "Line of effect (линия воздействия)",
        "Some corner of your space joins some corner of theirs, unobstructed.",
    ),
    Entry(
        "Triggered actions (триггеры)",
        "One a round. Free ones are uncounted. The Dazed and the surprised have none.",
    ),
    Entry(
        "Immunity (иммунитет) and weakness (уязвимость)",
        "Add the highest weakness, then take off the highest immunity.",
    ),
    Entry(
        "Winded, dying and dead",
        "Winded at half Stamina. A hero at 0 is dying: bleeding, and still acting. A hero dies at "
        "minus half their Stamina, a monster at 0.",
    ),
    Entry(
        "Recovery",
        "Heals a third of maximum Stamina. Catch Breath spends one, but not while dying.",
    ),
    Entry(
        "Falling",
        "2 damage a square, at most 50, and prone, from 2 squares. Agility, and 4 into liquid, "
        "come off first.",
    ),
    Entry(
        "Minions",
        "A squad of up to 8 shares a turn and a pool. Damage spills over, but an area's kills only"
        " those whom it catches. A second and a third attacker each add their free strike.",
    ),
    Entry(
        "Malice",
        "It starts at the heroes' average Victories. Each round adds the living heroes and the "
        "round's number.",
    ),
    Entry(
        "Villain actions and solos",
        "Each villain action is used once, as another's turn ends, and one a round. A solo takes "
        "two turns a round, but not two running.",
    ),
    Entry(
        "Surges and hero tokens",
        "Each of up to three surges adds your highest characteristic to damage; two add 1 to a "
        "potency. A token buys two surges, a save or a reroll of a test; two heal a Recovery's "
        "worth.",
    ),
)
