"""What creatures, conditions and places do, as data. `docs/triggers.md` is the GM's guide."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import OTHER_KEYS, UNSPLIT, Name, Shift, Small, Word

# Whose moment a trigger watches, or whom a modifier reaches. The last three leave the owner out.
Relation = Literal["self", "ally", "enemy", "other"]


@frozen(kw_only=True)
class Feature:
    """What a trigger and a modifier share: a name, and when and for whom it holds."""

    name: str = ""
    who: Annotated[Relation, "Whose moment it is, or whom it reaches"] = "self"
    within: Annotated[Small | None, "How near `them` must be to the owner"] = None
    if_: Annotated[tuple[Word, ...], "All of these must hold"] = ()
    unless: Annotated[tuple[Word, ...], "None of these may hold"] = ()


@frozen(kw_only=True)
class Trigger(Feature):
    """Ordinary commands that are given, offered or only recalled when a moment comes."""

    on: Annotated[Word, "The moment, such as hit or turn start"] = ""
    do: Annotated[tuple[str, ...], UNSPLIT, "Commands, parted by semicolons"] = ()
    text: Annotated[str, "Words to show at that moment"] = ""
    optional: Annotated[bool, "It is offered, and does not happen by itself"] = False
    limit: Annotated[Literal["turn", "round", "fight"] | None, "Once in that time"] = None
    cost: Annotated[tuple[Word, ...], "What using it costs, in the system's words"] = ()


@frozen(kw_only=True)
class StandingModifier(Feature):
    """Changes to a creature's numbers, for as long as its `if` holds. On others, it is an aura."""

    # By the fields of a marker. A file gives each as a key of its own: `damage = 2`.
    changes: Annotated[Mapping[str, Shift], OTHER_KEYS] = Factory(dict)


@frozen(kw_only=True)
class Zone:
    """A lasting place: some cells, the space `around` a creature, or just those whom it `holds`."""

    name: Name
    cells: tuple[str, ...] = ()
    around: str | None = None
    within: int = 1
    holds: tuple[str, ...] = ()
    # Whose doing it is, if anyone's. Its features' `who` is reckoned from them.
    source: str | None = None
    # The round at whose start it ends, or 0 if it lasts.
    ends_at: int = 0
    # How far it has spread beyond its cells, and how much farther it spreads each round.
    spread: int = 0
    spreads: int = 0
    secret: bool = False
    rules: tuple[Trigger, ...] = ()
    modifiers: tuple[StandingModifier, ...] = ()


@frozen(kw_only=True)
class Countdown:
    """Something that happens as a certain round starts."""

    name: Name
    strikes_at: int
    do: Annotated[tuple[str, ...], UNSPLIT] = ()
    text: str = ""
    source: str | None = None
    secret: bool = False


@frozen(kw_only=True)
class Firing:
    """A trigger whose moment has come, with the ids of those who play its roles."""

    trigger: Trigger
    holder: Literal["stat block", "condition", "zone", "countdown"] = "stat block"
    owner: str | None = None
    them: str | None = None
    cause: str | None = None
    # Who deals its damage: the owner, or whoever gave the condition.
    source: str | None = None
    # Those among whom the GM must pick, if there is a choice, and how many at most.
    candidates: tuple[str, ...] = ()
    most: int | None = None

    @property
    def needs_a_target(self) -> bool:
        """Whether it cannot be taken without naming someone."""
        return len(self.candidates) > 1
