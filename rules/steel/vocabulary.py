"""The words of Draw Steel's triggers and modifiers. See `docs/steel-stat-blocks.md`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from fracas.rules.steel.sheets import DAMAGE_TYPES, Scene

Words = frozenset[str]

# It comes between a turn and the next, in time to change whose that is.
HANDS_OVER = "hands over"
MOMENTS = ("uses", "affects", "becomes winded", "becomes dying", "becomes dead", HANDS_OVER)
# Only the system's own rules answer these two. The first follows a main or a triggered action, or
# a roll of Might or Agility. The second comes before a walk, and its `path` is what is left of it.
EXERTS = "exerts"
WOULD_MOVE = "would move"

_KEYWORDS = ("melee", "ranged", "strike", "area", "weapon", "magic", "psionic", "charge")
_KINDS_OF_USE = ("ability", "free strike", "opportunity", "signature", "rolled", "only target")
_OF_A_USE = ("charging", "damaging", "first target", "cover", "concealment")
_EXTRAS = tuple(f"extra {number}" for number in range(1, 10))
_USAGES = ("main", "maneuver", "triggered", "villain", "free triggered", "free maneuver")
_RESULTS = ("tier 1", "tier 2", "tier 3", "edge", "double edge", "bane", "double bane", "critical")
_SPENDING = ("spent", *(f"spent {extra}" for extra in range(1, 21)))
_MOVES = ("move", "shift", "forced", "teleport")
TRIGGER_WORDS = (
    *DAMAGE_TYPES,
    *_KEYWORDS,
    *_KINDS_OF_USE,
    *_OF_A_USE,
    *_EXTRAS,
    *_USAGES,
    *_RESULTS,
    *_MOVES,
    "test",
    "costly",
    "surging",
    *_SPENDING,
)

# A defence against `damage` is one against every type, and against untyped damage.
DEFENCE_TYPES = (*DAMAGE_TYPES, "damage")
# Each of these is on while it adds up to 1 or more.
_SWITCHES = (
    "sees_hidden",
    "ignores_concealment",
    "ignores_cover",
    "ignores_difficult",
    "hides_observed",
    "unflankable",
    "concealed",
    "covered",
    "immobile",
    "cannot_stand",
    "cannot_shift",
    "cannot_hide",
    "cannot_heal",
    "cannot_react",
    "barred",
)
MARKER_FIELDS = (
    "rolls",
    "damage",
    "edge",
    "speed",
    "edge_against",
    "damage_taken",
    "stability",
    "potency",
    "forced",
    "saves",
    "distance",
    "unprovoking",
    "escape",
    "more_targets",
    "targets_per_extra",
    *_SWITCHES,
    *(f"{type}_weakness" for type in DEFENCE_TYPES),
    *(f"{type}_immunity" for type in DEFENCE_TYPES),
)


@contextmanager
def only(scene: Scene, words: Iterable[str] = ()) -> Iterator[None]:
    """Let the moments inside know these words, and none of an ability that is under way."""
    outer = scene.circumstances
    scene.circumstances = frozenset(words)
    try:
        yield
    finally:
        scene.circumstances = outer
