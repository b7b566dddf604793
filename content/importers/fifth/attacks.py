"""An attack in either wording: its roll, its reach, its hit, and a save that the hit calls for."""

import re

from attrs import evolve

from fracas.content.importers.fifth.outcomes import Outcome
from fracas.content.importers.fifth.provisos import Proviso, proviso_of
from fracas.content.importers.fifth.saves import Save, save_in
from fracas.content.importers.fifth.words import FEET, TARGET, Creature
from fracas.rules.core.basics.prose import sentences
from fracas.rules.core.state.features import Trigger
from fracas.rules.games.sheets import Action

OPENER = re.compile(
    r"(?P<manner>Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)? Attack(?: Roll)?"
    r"(?::|[.,]?(?= ?[+-] ?\d))",
    re.IGNORECASE,
)
_BONUS = re.compile(r" ?([+-]) ?(\d{1,2})(?![\dd]| ?\+)(?: to hit)?(?: (\([^()]*\)))?")
_HIT = re.compile(r"\bHit: ?|\. Hit\.? (?=\d)")
_EITHER_WAY = re.compile(r"(?=\b(?:Hit or Miss|Miss):)")
_REACH = re.compile(rf"reach (\d{{1,3}}) ?(?:{FEET}|')", re.IGNORECASE)
_RANGE = re.compile(rf"ranged? (\d{{1,4}})(?: ?{FEET})?(?: ?/ ?(\d{{1,4}}))?", re.IGNORECASE)
_LEADS_TO_A_SAVE = re.compile(
    rf"{TARGET}(?: (?:is subjected to the following effect|must make the following saving throw))?"
)


def read_attack(action: Action, creature: Creature) -> Action | None:
    """Return the action with its attack read, or None if its text has no roll that can be read."""
    text = action.text
    opener = OPENER.search(text)
    bonus = _BONUS.match(text, opener.end()) if opener else None
    if opener is None or bonus is None:
        return None
    hit = _HIT.search(text, bonus.end())
    aim = text[bonus.end() : hit.start()] if hit else text[bonus.end() :]
    action = _with_distances(evolve(action, bonus=int(bonus[1] + bonus[2])), opener["manner"], aim)
    if hit is None:
        return evolve(action, by_hand=text)
    passage, *either_way = _EITHER_WAY.split(text[hit.end() :])
    action = _with_its_hit(action, passage, creature)
    always = [text[: opener.start()], f"To hit: {bonus[3]}" if bonus[3] else "", *either_way]
    notes = [Trigger(on="use", text=each.strip()) for each in always if each.strip()]
    return evolve(action, riders=(*action.riders, *notes))


def _with_distances(action: Action, manner: str, aim: str) -> Action:
    reach = _REACH.search(aim)
    distance = _RANGE.search(aim)
    if reach:
        # A swarm's reach of 0 is its own space, which two creatures cannot share on a map.
        action = evolve(action, reach=max(5, int(reach[1])))
    elif manner.casefold().startswith("melee"):
        action = evolve(action, reach=5)
    if distance:
        long_range = int(distance[2]) if distance[2] else None
        return evolve(action, range=int(distance[1]), long_range=long_range)
    if manner.casefold() == "ranged":
        return evolve(action, range=action.reach or 30, reach=None)
    return action


def _with_its_hit(action: Action, passage: str, creature: Creature) -> Action:
    save = save_in(passage, creature)
    proviso, before = _terms_of(save, creature) if save else (None, "")
    hit = Outcome(creature)
    if save and proviso:
        hit.read(before)
    elif save:
        # The save is for a case that cannot be tested, so all that hangs on it is left.
        lead_in = len(" ".join(_up_to_the_save(save)[:-1]))
        hit.read(passage[:lead_in] or _up_to_the_save(save)[0])
        hit.unread.append(passage[lead_in:].strip())
    else:
        hit.read(passage)
    riders = hit.riders("hit", action.name)
    unread = hit.unread
    if save and proviso:
        riders += save.failure.riders("failure", action.name, proviso)
        riders += save.success.riders("success", action.name, proviso)
        unread += save.unread()
        damage = tuple(save.failure.damage)
        action = evolve(action, save=save.score, dc=save.dc, half=save.half, save_damage=damage)
    return evolve(action, damage=tuple(hit.damage), riders=tuple(riders), by_hand=" ".join(unread))


def _up_to_the_save(save: Save) -> list[str]:
    """Return the sentences of a hit up to its save. The last is the one that leads to it."""
    return [*sentences(save.before), *filter(None, [save.who])] or [""]


def _terms_of(save: Save, creature: Creature) -> tuple[Proviso | None, str]:
    """Return when a hit calls for its save, or None if that is not understood, and its prose."""
    *earlier, lead_in = _up_to_the_save(save)
    damage, joint, subject = lead_in.rpartition(" and ")
    follows_the_damage = bool(joint) and not lead_in.startswith("If ")
    if follows_the_damage and _LEADS_TO_A_SAVE.fullmatch(creature.plain(subject)):
        return Proviso(), " ".join([*earlier, f"{damage.rstrip(',')}."])
    proviso, rest = proviso_of(creature.plain(lead_in))
    if proviso is None or proviso.question or not _LEADS_TO_A_SAVE.fullmatch(rest):
        return None, ""
    if save.failure.damage and proviso != Proviso():
        return None, ""
    return proviso, " ".join(earlier)
