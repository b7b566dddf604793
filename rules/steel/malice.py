"""Malice: what each round brings, and the features that it buys."""

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.state import Id
from fracas.rules.steel import actions, counters, stats
from fracas.rules.steel.sheets import Ability, Fighter, Passage, Scene, State

BRUTAL = Ability(
    name="Brutal Effectiveness",
    usage="trait",
    cost=3,
    effects=(Passage(text="Its next potency is 1 higher."),),
)
MALICIOUS = Ability(
    name="Malicious Strike",
    usage="trait",
    cost=5,
    cost_text="5+ Malice",
    effects=(
        Passage(
            text="Its next strike adds its highest characteristic, and 1 for each further Malice."
        ),
    ),
)
_BRUTALITY = CountMark("brutality", "fight")
_STRIKE = CountMark("malicious_strike", "fight")
_STRUCK_IN = CountMark("malicious_round", "fight")
_FEATURE_USED = CountMark("malice_feature", "turn")


def gain(scene: Scene) -> None:
    state = scene.state
    heroes = [each for each in stats.heroes(state) if each.up or state.settings.dying_feed_malice]
    victories = stats.average_victories(state) if state.round == 1 else 0
    terms = [
        f"{len(heroes)} heroes",
        f"round {state.round}",
        *[f"{victories} Victories"] * bool(victories),
    ]
    counters.change(
        scene, counters.MALICE, len(heroes) + state.round + victories, " + ".join(terms)
    )


def features(fighter: Fighter) -> tuple[Ability, ...]:
    return () if fighter.sheet.hero else (*fighter.sheet.malice, BRUTAL, MALICIOUS)


def is_feature(fighter: Fighter, ability: Ability) -> bool:
    return bool(ability.cost) and ability in features(fighter)


def why_not(state: State, monster: Fighter, feature: Ability) -> str:
    """A feature that is an action of some kind is used when that action is; any other, as a turn starts."""
    if feature.usage != "trait":
        return ""
    if _FEATURE_USED.of(state):
        return "A turn starts with one Malice feature at most."
    if state.active != monster.id or not actions.is_fresh(state, monster):
        return f"{feature.name} is used as a monster's turn starts."
    if feature is MALICIOUS and state.round > 1 and _STRUCK_IN.of(state) == state.round - 1:
        return f"{feature.name} is never used in two rounds running."
    return ""


def spend_feature(scene: Scene, who: Id, feature: Ability, spent: int | None) -> None:
    if reason := why_not(scene.state, scene[who], feature):
        scene.forbid(reason)
    if feature.usage == "trait":
        _FEATURE_USED.set(scene, "", 1)
    if feature is BRUTAL:
        _BRUTALITY.set(scene, who, 1)
    elif feature is MALICIOUS:
        highest = scene[who].sheet.highest
        _STRIKE.set(
            scene, who, max(0, min(3 * highest, highest + (spent or feature.cost) - feature.cost))
        )
        _STRUCK_IN.set(scene, "", scene.state.round)


def _take(scene: Scene, tally: CountMark, who: Id) -> int:
    held = tally.of(scene.state, who)
    tally.set(scene, who, 0)
    return held


def take_brutality(scene: Scene, who: Id) -> int:
    return _take(scene, _BRUTALITY, who)


def take_strike(scene: Scene, who: Id) -> int:
    return _take(scene, _STRIKE, who)
