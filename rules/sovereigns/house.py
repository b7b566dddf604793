"""House rules, for what belongs to the chapters that we do not have."""

from typing import Annotated

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Between, Invariant, Small
from fracas.rules.core.state import Settings

Sides = Annotated[int, Invariant(Between(2, 100))]
CritRange = Annotated[int, Between(2, 20)]


@frozen(kw_only=True)
class House(Settings):
    """A fight's settings. None of these numbers is the book's."""

    wounds: Annotated[Small, "Wounds that a hero can take before the next drop to 0 is dying"] = 3
    hero_heart: Annotated[bool, "Whether a hero's Vigor moves with Heart, as a Major's does"] = True
    hero_crit_dice: Annotated[int, Between(1, 9), "Tier dice that a hero's crit rolls"] = 2
    vitality_base: Annotated[Small, "A Major's or a hero's Vitality, before its Tier counts"] = 2
    vitality_per_tier: Annotated[int, Between(1, 99), "Vitality that each Tier adds to that"] = 4
    crit: Annotated[CritRange, "The lowest natural roll that crits, unless typed"] = 20
    one_misses: Annotated[bool, "Whether a natural 1 always misses"] = True
    stat_die: Annotated[Sides, "Sides of the stat die in a Major's or a Sovereign's save"] = 6
    fate_die: Annotated[Sides, "Sides of the Fate die in such a save"] = 6
    ac: Annotated[Small, "AC, unless typed"] = 13
    initiative_die: Annotated[Sides, "Sides of the initiative die, unless a number is typed"] = 20
    heroes_win_ties: Annotated[bool, "Whether heroes go first on equal initiative"] = True
    vigor_spills: Annotated[bool, "Whether Vigor damage beyond Vigor reaches Vitality"] = False
    fewest_heroes: Annotated[
        int, Between(1, 9), "A smaller party counts as this many, for a Sovereign's Vitality"
    ] = 3
    most_heroes: Annotated[
        int, Between(4, 99), "A larger party counts as this many; each adds a quarter"
    ] = 99
