"""Malice and hero tokens. (Monsters: Malice, leaders and solos. Heroes: Hero counters.)"""

from typing import Annotated, ClassVar, Literal

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Counted
from fracas.rules.core.fields import read
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import Unchecked, Who
from fracas.rules.steel import counters, stats
from fracas.rules.steel.sheets import Scene


@frozen
class SetMalice(Command):
    """Set Malice to a number, or change it by +N or -N."""

    verb = "malice"
    topic = "Counters"
    counter: ClassVar[CountMark] = counters.MALICE
    count: str

    def decide(self, scene: Scene) -> None:
        held = self.counter.of(scene.state)
        count = read(int, self.count)
        if self.count.startswith(("+", "-", "−")):
            count += held
        if count < 0:
            raise Refused(f"There is only {held}.")
        scene.emit(Counted(self.counter.name, count, "set by hand"))


@frozen
class SetTokens(SetMalice):
    """Set the party's hero tokens to a number, or change them by +N or -N. Alone, it begins a game
    night.
    """

    verb = "tokens"
    counter = counters.HERO_TOKENS
    count: Annotated[str, Syntax.BARE, Unchecked("N")] = ""

    def decide(self, scene: Scene) -> None:
        if self.count:
            SetMalice.decide(self, scene)
        else:
            scene.emit(
                Counted(self.counter.name, len(stats.heroes(scene.state)), "one for each hero")
            )


@frozen
class SpendToken(Command):
    """Spend a hero token on two surges, or two on healing. A save or a reroll is offered after its
    roll.
    """

    verb = "token"
    topic = "Counters"
    hero: Who
    benefit: Literal["surges", "heal"]

    def decide(self, scene: Scene) -> None:
        hero = scene[self.hero]
        if not hero.sheet.hero:
            raise Refused(f"Hero tokens are for heroes, and {hero.name} is none.")
        if hero.status == "dead":
            scene.forbid(f"{hero.name} is dead.")
        counters.spend_tokens(scene, hero.id, 2 if self.benefit == "heal" else 1, self.benefit)
        if self.benefit == "heal":
            scene.system.harm.heal(scene, hero.id, stats.recovery_value(hero), "hero tokens")
        else:
            scene.fill(hero.id, "surges", hero.pools["surges"].now + 2, "a hero token")
