"""Traits, as the triggers and modifiers that carry them out, or as reminders."""

import re

from attrs import evolve

from fracas.content.importers.fifth.areas import radius_in
from fracas.content.importers.fifth.damage import AMOUNT, DAMAGE, amount_of, parts_in
from fracas.content.importers.fifth.moments import moment_in
from fracas.content.importers.fifth.saves import Save, save_in
from fracas.content.importers.fifth.words import (
    CONDITION,
    FEET,
    INCAPACITATED,
    IT,
    ITS,
    KIND,
    NOT_INCAPACITATED,
    Creature,
    cells,
    touches_a_rule,
)
from fracas.rules.core.basics.prose import AND, OR, Match, PhraseTable, part, sentences
from fracas.rules.core.state.features import Feature, StandingModifier, Trigger

_SENTENCES = PhraseTable[list[Feature], None]()
_ABLE = ("self:incapacitated",)
_STOPS_REGENERATION = re.compile(
    rf"if @ takes (?P<kinds>{KIND}(?: damage)?(?:{OR}{KIND})*) damage, this trait doesn't function"
    rf" (?:on|at the start of) {ITS} next turn"
)
_SOMEONE = re.compile(
    r"(?:(?:when @ dies, [^.]{0,60}? and )?each|any|a) (?:creature|enemy)"
    r"(?: that starts its turn)? (?:in the aura|within \d+ feet of (?:@|it)"
    r"|in a \d+-foot emanation originating from @)(?: then)?"
)
_CLINGS_ON = re.compile(r"to 0 hit points.* (?:drops|is reduced) to 1 hit point instead$")
_SETS_OFF = re.compile(r"@ explodes when it dies|when @ dies, it explodes[a-z ]*")


def _advantage(*tests: str, unless: tuple[str, ...] = ()) -> StandingModifier:
    return StandingModifier(if_=tests, unless=unless, changes={"advantage": 1})


def _blows(whom: str, damage: str) -> tuple[str, ...]:
    return tuple(f"damage {whom} {each}" for each in parts_in(damage))


_SENTENCES.fix(
    "@ has advantage on saving throws against spells and other magical effects",
    [_advantage("save", "magic")],
)
_SENTENCES.fix(
    f"attack rolls against @ are made with disadvantage unless @ {INCAPACITATED}",
    [StandingModifier(unless=_ABLE, changes={"advantage_against": -1})],
)
_SENTENCES.fix(
    "@ has the invisible condition|@ is invisible",
    [Trigger(on="start", do=("cond self invisible",))],
)


@_SENTENCES.add(
    "while bloodied, @ has advantage on (?P<melee>melee )?attack rolls"
    "(?P<saves> and saving throws)?",
    "@ has advantage on (?P<melee>melee )?attack rolls while it is bloodied",
)
def _fury(found: Match, _: None) -> list[Feature]:
    rolls = "melee" if found["melee"] else "attack"
    return [_advantage("self:bloodied", f"{rolls}|save" if part(found, "saves") else rolls)]


@_SENTENCES.add(
    f"@ has advantage on saving throws against being ({CONDITION}(?:(?:{OR}|{AND}){CONDITION})*)"
)
def _steadfast(found: Match, _: None) -> list[Feature]:
    return [_advantage("save", "|".join(re.findall(CONDITION, found[1])))]


@_SENTENCES.add(
    r"while in a (\d{1,2})-foot emanation originating from @, @ and its allies have advantage on"
    f" attack rolls and saving throws, provided @ {NOT_INCAPACITATED}"
)
def _rallying(found: Match, _: None) -> list[Feature]:
    own = _advantage("attack|save", unless=_ABLE)
    return [own, evolve(own, who="ally", within=cells(found[1]))]


@_SENTENCES.add(
    rf"@ regains ({AMOUNT}) hit points at the start of (?:each of )?{ITS} turns?"
    f"(?: if {IT} has at least 1 hit point)?"
)
def _regeneration(found: Match, _: None) -> list[Feature]:
    return [Trigger(on="turn start", do=(f"heal self {amount_of(found[1])}",))]


@_SENTENCES.add(
    rf"at the (?P<edge>start|end) of each of {ITS} turns, each creature(?P<chosen> of @'s choice)?"
    rf" (?:in a (?P<far>\d{{1,2}})-foot emanation originating from @|within (?P<near>\d{{1,2}})"
    f" {FEET} of {IT}) takes (?P<damage>{DAMAGE})(?P<able> unless @ {INCAPACITATED})?"
)
def _burning_aura(found: Match, _: None) -> list[Feature]:
    whom = "enemies" if found["chosen"] else "near"
    do = _blows(f"{whom}:{cells(found['far'] or found['near'])}", found["damage"])
    return [Trigger(on=f"turn {found['edge']}", do=do, unless=_ABLE if found["able"] else ())]


@_SENTENCES.add(
    "a creature that (?:touches @ or )?hits (?:@|it) with a melee attack(?: roll)?"
    rf"(?: while within (?P<near>\d{{1,2}}) {FEET} of it)? takes (?P<damage>{DAMAGE})"
)
def _thorns(found: Match, _: None) -> list[Feature]:
    tests = ("melee", f"them:within {cells(found['near'])}") if found["near"] else ("melee",)
    return [Trigger(on="hit", if_=tests, do=_blows("them", found["damage"]))]


@_SENTENCES.add(
    rf"if @ takes ({KIND}) damage, its speed (?:decreases|is reduced) by (\d{{1,2}}) {FEET}"
    " until the end of its next turn"
)
def _slowed_by(found: Match, _: None) -> list[Feature]:
    command = f"cond self slowed speed=-{found[2]} until=eot"
    return [Trigger(on="takes damage", if_=(found[1],), do=(command,))]


@_SENTENCES.add(
    f"if @ takes ({KIND}) damage, it has disadvantage on attack rolls and ability checks"
    " until the end of its next turn"
)
def _shaken_by(found: Match, _: None) -> list[Feature]:
    command = "cond self shaken advantage=-1 if=attack|check until=eot"
    return [Trigger(on="takes damage", if_=(found[1],), do=(command,))]


def read_trait(name: str, text: str, creature: Creature) -> list[Feature]:
    """Return the triggers and modifiers for a trait. One with no known moment gets none."""
    if _CLINGS_ON.search(creature.plain(text)):
        # Its save or its limit hangs on the damage, so the GM judges that and takes the offer.
        return [Trigger(name=name, on="would fall", optional=True, do=("survive",), text=text)]
    save = save_in(text, creature)
    read = _with_a_save(save, creature) if save else _by_sentence(text, creature)
    return [evolve(each, name=name) for each in read or reminder(text, creature)]


def reminder(text: str, creature: Creature) -> list[Feature]:
    """Return the triggers that show a text at each moment that it names."""
    moments: dict[str, Feature] = {}
    for sentence in sentences(text):
        moment = moment_in(creature.plain(sentence))
        if moment:
            moments.setdefault(moment.on, evolve(moment, text=text))
    return list(moments.values())


def _by_sentence(text: str, creature: Creature) -> list[Feature]:
    """Return what the first sentence does, with what the others change or leave to the GM."""
    first, *others = sentences(text) or [""]
    read = list(_SENTENCES.whole(creature.plain(first), None) or [])
    if not read:
        return []
    unread = []
    for sentence in others:
        stop = _STOPS_REGENERATION.fullmatch(creature.plain(sentence))
        if stop:
            kinds = "|".join(re.findall(KIND, stop["kinds"]))
            read[0] = evolve(read[0], unless=("self:seared",))
            read.append(
                Trigger(on="takes damage", if_=(kinds,), do=("cond self seared until=eot",))
            )
        elif re.search(r"(?i)this trait|\bunless\b|\binstead\b", sentence):
            return []
        else:
            unread.append(sentence)
    if not unread:
        return read
    left = " ".join(unread)
    if "dies only if" in left:
        return [*read, Trigger(on="falls", text=left)]
    if isinstance(read[0], Trigger):
        return [evolve(read[0], text=left), *read[1:]]
    return [*read, Trigger(on="start", text=left)]


def _with_a_save(save: Save, creature: Creature) -> list[Feature]:
    """Return the trigger for an aura or a dying burst that calls for a save."""
    who = creature.plain(save.who)
    before = [creature.plain(each) for each in sentences(save.before)]
    moment = moment_in(" ".join([*before, who]))
    words = _save_words(save)
    if moment is None or words is None or not _SOMEONE.fullmatch(who):
        return []
    for plain in before:
        if re.fullmatch(
            rf"@ emanates an aura in a \S+ emanation while it {NOT_INCAPACITATED}", plain
        ):
            moment = evolve(moment, unless=_ABLE)
        elif touches_a_rule(plain) and not _SETS_OFF.fullmatch(plain):
            return []
    if moment.on == "falls" and radius_in(who):
        whom = f"near:{radius_in(who)}"
    elif moment.within:
        whom = "them"
    else:
        return []
    left = " ".join(save.unread())
    # Whoever has saved once may be immune, which only the GM knows.
    is_doubtful = "immune" in left
    return [evolve(moment, do=(f"save {whom} {words}",), text=left, optional=is_doubtful)]


def _save_words(save: Save) -> str | None:
    """Return the save as the words of a command, or None if one command cannot say it."""
    words = [save.score, f"dc={save.dc}"]
    steps = save.failure.steps
    given = [each for step in steps for each in step.given]
    is_plain = all(not (step.damage or step.notes or step.proviso.tests) for step in steps)
    if not is_plain or len(given) > 1 or save.success.steps or not (given or save.failure.damage):
        return None
    if save.failure.damage:
        words.append("damage=" + ",".join(f'"{each}"' for each in save.failure.damage))
    if save.half:
        words.append("half")
    for each in given:
        if each.harm or (each.words and each.until != "save"):
            return None
        words.append(f"gives={each.name}")
        if each.until:
            words.append(f"until={each.until}")
    return " ".join(words)
