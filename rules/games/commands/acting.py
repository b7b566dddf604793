"""Attacking, using an action, and saving."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from attrs import evolve

from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, listed, pick
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import dealer, each_once
from fracas.rules.core.commands.interrupting import Interrupt
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Modifier
from fracas.rules.core.fields import Amount, Small, Word
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import (
    By,
    ConditionName,
    Context,
    Suggested,
    Until,
    Whom,
)
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.games import conditions
from fracas.rules.games.advantage import typed_leaning
from fracas.rules.games.attacks import PLAIN, WOULD_BE_HIT, Swing, attacks_of
from fracas.rules.games.checking import refuse_a_slip
from fracas.rules.games.damage_parts import with_kind
from fracas.rules.games.saves import Threat
from fracas.rules.games.schema import Game
from fracas.rules.games.sheets import Action, Damage, Fighter, Scene, State
from fracas.rules.games.using import save_or_suffer, use


def _game(context: Context) -> Game:
    game: Game = context.system.sheet.GAME
    return game


def _action_names(context: Context) -> Iterable[str]:
    """Return the actions of whoever acts, and then everyone else's."""
    state = context.state
    owners = sorted(state.combatants.values(), key=lambda each: each.id != state.active)
    return dict.fromkeys(action.name for each in owners for action in each.sheet.abilities)


def _scores(context: Context) -> Iterable[str]:
    return _game(context).scores.names or _game(context).stats


def _degrees(context: Context) -> Iterable[str]:
    return (*_game(context).cover.degrees, "total")


ActionName = Annotated[str, Suggested("NAME", _action_names)]
Kind = Annotated[
    Word, Suggested("KIND", lambda context: _game(context).damage.kinds), "The kind of damage"
]
Score = Annotated[Word, Suggested("SCORE", _scores)]
Degree = Annotated[Word, Suggested("COVER", _degrees), "A degree of cover, such as total"]


@frozen(kw_only=True, slots=False)
class _Circumstances:
    """What the GM can say of any attack or save."""

    advantage: Annotated[bool, "Roll twice, and keep the better"] = False
    disadvantage: Annotated[bool, "Roll twice, and keep the worse"] = False
    cover: Annotated[bool, "The target has the least degree of cover"] = False
    behind: Degree = ""

    @property
    def leanings(self) -> tuple[Modifier, ...]:
        """A term for each of the two flags."""
        return typed_leaning(advantage=self.advantage, disadvantage=self.disadvantage)

    def degree_of_cover(self, game: Game) -> str:
        """Return the degree of cover that was typed, or "" if none was."""
        degrees = [*game.cover.degrees, "total"]
        if self.behind:
            return pick(self.behind, degrees, "degree of cover")
        if self.cover and not game.cover.degrees:
            raise Refused(f"{game.name} has no rule for cover. Type a modifier, such as -2.")
        return degrees[0] if self.cover else ""


def score_named(game: Game, word: str) -> str:
    """Return the score that a word names, in full or by its start. A game with none takes any."""
    known = [*game.scores.names, *game.stats]
    for name in known:
        if word == name or (name in game.scores.names and word.startswith(name)):
            return name
    if word and game.scores.names:
        return pick(word, known, "score")
    return word


def _of_kind(game: Game, parts: Iterable[str], kind: str) -> tuple[str, ...]:
    """Return parts of damage, with that kind for each that names none."""
    refuse_a_slip(kind, game.damage.kinds)
    return tuple(with_kind(each, kind) for each in parts)


def _shape_of(state: State, user: Id | None, name: str) -> str:
    """Return the area of the action that a half-typed line names, if it has one."""
    owner = state.combatants.get(user or state.active or "")
    if owner is None or not name:
        return ""
    return next((each.area for each in _actions_named(owner, name)), "")


def _actions_named(owner: Fighter, start: str) -> list[Action]:
    """Return those of its actions whose names start so."""
    return [each for each in owner.sheet.abilities if fold(each.name).startswith(fold(start))]


@frozen
class Attack(_Circumstances, fighting.Attack):
    """Attack: the roll, then each part of the damage. One can be made on the spot, with
    bonus=4 damage=1d6+2 kind=slashing.
    """

    in_triggers = True
    with_: Annotated[ActionName, "Which of its attacks"] = ""
    damage: Annotated[Damage, "What an attack that is made on the spot deals"] = ()
    kind: Kind = ""
    ranged: Annotated[bool, "It is a shot or a throw"] = False
    long: Annotated[bool, "It is at long range"] = False

    def decide(self, scene: Scene) -> None:
        attacker = scene.actor(self.by)
        swing = Swing(
            attacker.id,
            self._action(attacker),
            bonus=self.bonus,
            dealt=self.dealt,
            leanings=self.leanings,
            cover=self.degree_of_cover(attacker.sheet.GAME),
            ranged=self.ranged,
            long=self.long,
        )
        use(scene, swing, self.targets)

    def _action(self, attacker: Fighter) -> Action:
        game = attacker.sheet.GAME
        attacks = attacks_of(attacker.sheet)
        shots = [each for each in attacks if each.range]
        if self.with_:
            known = {each.name: each for each in (*attacks, *attacker.sheet.abilities)}
            action = known[pick(self.with_, list(known), f"action of {attacker.name}'s")]
        elif self.damage:
            action = Action(name=PLAIN, bonus=0)
        elif (self.ranged or self.long) and shots:
            action = shots[0]
        else:
            action = attacks[0]
        damage = self.damage or action.damage
        if self.dealt is not None and self.kind:
            damage = (str(self.dealt),)
        return evolve(action, damage=_of_kind(game, damage, self.kind))


@frozen
class Use(_Circumstances, Command):
    """Use an action. Each target rolls any save, and then the damage is rolled once."""

    verb = "use"
    in_triggers = True
    rolls = True
    name: ActionName
    targets: Annotated[Whom, Syntax.BARE] = ()
    by: By = None
    dealt: Annotated[Amount | None, "The damage that is called out, before saves"] = None

    @classmethod
    def area_shape(cls, given: Mapping[str, Any], state: State) -> str:
        return _shape_of(state, given.get("by"), given.get("name", ""))

    def decide(self, scene: Scene) -> None:
        user = self._user(scene)
        known = {each.name: each for each in user.sheet.abilities}
        action = known[pick(self.name, list(known), f"action of {user.name}'s")]
        cover = self.degree_of_cover(user.sheet.GAME)
        swing = Swing(user.id, action, dealt=self.dealt, leanings=self.leanings, cover=cover)
        use(scene, swing, self.targets if action.makes else each_once(self.targets))

    def _user(self, scene: Scene) -> Fighter:
        """Return whoever was named or acts, or else the one who can take it out of turn."""
        if self.by or scene.firing:
            return scene.actor(self.by)
        owners = []
        for each in scene.state.combatants.values():
            named = _actions_named(each, self.name)
            if named and each.id == scene.state.active:
                return each
            is_out_of_turn = any(action.usage in ("legendary", "reaction") for action in named)
            if is_out_of_turn and each.status not in GONE:
                owners.append(each)
        return owners[0] if len(owners) == 1 else scene.actor(None)


@frozen
class Save(_Circumstances, Command):
    """Have each target save: save a,b dex dc=15. It may be against damage=8d6 kind=fire half, or
    against a condition, with gives=.
    """

    verb = "save"
    key = "S"
    in_triggers = True
    rolls = True
    targets: Whom
    score: Annotated[Score, Syntax.BARE] = ""
    dc: Amount | None = None
    bonus: Bonus = 0
    damage: Annotated[Damage, "What those who fail take"] = ()
    kind: Kind = ""
    half: Annotated[bool, "Those who save take half"] = False
    gives: Annotated[ConditionName | None, "The condition that those who fail get"] = None
    until: Annotated[Until | None, "How long that lasts"] = None
    magic: Annotated[bool, "It is against magic, for a trigger or a modifier to test"] = False

    def decide(self, scene: Scene) -> None:
        game = scene.system.sheet.GAME
        targets = each_once(self.targets)
        source = dealer(scene, targets[0])
        score = score_named(game, self.score)
        if game.scores.names and not score:
            raise Incomplete(f"Say which score it saves with: {listed(game.scores.names)}.")
        words = tuple(filter(None, (self.kind, self.gives, "magic" if self.magic else "")))
        threat = Threat(
            score,
            self.dc,
            source=source,
            words=words,
            bonus=self.bonus,
            leanings=self.leanings,
            cover=self.degree_of_cover(game),
        )
        if threat.cover == "total":
            scene.forbid(f"{scene[targets[0]].name} has total cover.")
        harm = Action(name="", damage=_of_kind(game, self.damage, self.kind), half=self.half)
        saved = save_or_suffer(scene, targets, threat, harm, source)
        for who in targets:
            if self.gives and who not in saved and scene[who].status not in GONE:
                scene.system.inflict(scene, who, Effect(self.gives, source=source), self.until)
                conditions.note_ending_save(scene, who, self.gives, score, self.dc or 0)


@frozen
class Parry(Interrupt):
    """Add to the defence against an attack that would hit, which may then miss."""

    verb = "parry"
    only_at = (WOULD_BE_HIT,)
    amount: Small

    def change(self, scene: Scene, moment: Moment, trigger_name: str) -> None:
        moment.reductions.append(Modifier(trigger_name, self.amount))
