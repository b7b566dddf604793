"""Alternating sides, with groups, squads and solos."""

from collections import Counter

from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Reminded
from fracas.rules.core.state import PARTY, Id
from fracas.rules.core.turns import LINED_UP, Alternating
from fracas.rules.steel import retainers, squads
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Fighter, Scene, Sheet, State
from fracas.rules.steel.vocabulary import HANDS_OVER

# The side that opens every round.
OPENS = WordsMark("opens", "fight")
SUMMONER = WordsMark("summoner", "fight")
# Those whom an ability lets take the next turn, whichever side is to pick.
MAY_GO_NEXT = WordsMark("may_go_next", "round")


class Turns(Alternating[Sheet, House]):
    """The sides alternate, and the same one opens every round. (Heroes: Rounds and turns.)"""

    def takes_turns(self, combatant: Fighter) -> bool:
        return combatant.status in ("up", "dying") and not combatant.sheet.is_object

    def opener(self, state: State, *, this_round: bool) -> str:
        sides = OPENS.of(state)
        return sides[0] if sides else PARTY

    def waiting(self, state: State) -> list[Fighter]:
        taken = Counter(state.acted)
        return [
            each
            for each in state.combatants.values()
            if taken[each.id] < each.sheet.turns_a_round and self.takes_turns(each)
        ]

    def suggested(self, candidates: list[Fighter]) -> list[Fighter]:
        """Return the candidates as they are, since a dying hero acts like any other."""
        return candidates

    def sharing_turn(self, state: State, who: Id) -> list[Id]:
        """Return the rest of its squad, or else its mentor or its retainers, if they can act."""
        fighter = state[who]
        others = squads.squadmates(state, fighter) or retainers.partners(state, fighter)
        return [each.id for each in others if each.sheet.is_minion or self.takes_turns(each)]

    def is_on_turn(self, state: State, who: Id) -> bool:
        return squads.is_on_turn(state, who)

    def may_pick(self, state: State, count: int) -> list[Fighter]:
        """Return those who may be picked, less summons whose summoner has yet to act.

        A solo's turns are not consecutive, while anyone else can act.
        (Monsters: Malice, leaders and solos.)
        """
        candidates = super().upcoming(state)
        if not self.lined_up(state):
            ids = {each.id for each in candidates}
            unbound = [each for each in candidates if ids.isdisjoint(SUMMONER.of(state, each.id))]
            candidates = unbound or candidates
        rested = [each for each in candidates if not _acted_last(state, each.id)]
        if rested and self.waiting(state):
            candidates = rested
        permitted = MAY_GO_NEXT.of(state)
        if not permitted:
            return candidates
        others = [each for each in self.waiting(state) if each not in candidates]
        return candidates + [each for each in others if each.id in permitted]

    def upcoming(self, state: State) -> list[Fighter]:
        """Return those whom `go` may pick. A squad is one pick, and its first minion stands in.

        A hero stands in for their retainer.
        """
        picks: dict[Id, Fighter] = {}
        for each in self.may_pick(state, 1):
            squad = squads.squad_of(state, each)
            mentor = retainers.mentor_of(state, each)
            if squad:
                picks.setdefault(squad.id, each)
            elif mentor:
                picks.setdefault(mentor.id, each)
            else:
                picks[each.id] = each
        return list(picks.values())

    def companions(self, state: State, pick: Fighter) -> list[Id]:
        """Return its group, its squad's captain, and the squad that it leads."""
        captain = squads.captain_over(state, pick)
        led = squads.led_by(state, pick.id)
        found = []
        for each in self.waiting(state):
            if each.id in state.acted or each.side != pick.side:
                continue
            is_in_group = pick.group and each.group == pick.group
            is_led = led and squads.squad_of(state, each) == led
            if is_in_group or is_led or each.id == captain:
                found.append(each.id)
        return found

    def end_turn(self, scene: Scene, who: Id) -> None:
        super().end_turn(scene, who)
        scene.announce(Moment(HANDS_OVER, who))
        scene.listener.resolve()

    def pass_turn(self, scene: Scene, picks: tuple[Id, ...]) -> None:
        """Begin the next turn. A hero who has only just claimed it goes in place of the picks."""
        earlier = MAY_GO_NEXT.of(scene.beginning)
        newly = [who for who in MAY_GO_NEXT.of(scene.state) if who not in earlier]
        claimants = [who for who in newly if scene[who].sheet.hero]
        super().pass_turn(scene, tuple(claimants[:1]) or picks)

    def begin_turn(self, scene: Scene, who: Id) -> None:
        before = scene.state
        if _acted_last(before, who):
            scene.emit(Reminded("warning", who, "consecutive"))
        MAY_GO_NEXT.set(scene, "")
        super().begin_turn(scene, who)
        beginning = {who} | (set(scene.state.acted) - set(before.acted))
        summons = [
            each.id
            for each in self.waiting(scene.state)
            if beginning.intersection(SUMMONER.of(before, each.id))
        ]
        line_up_next(scene, summons)


def line_up_next(scene: Scene, summons: list[Id]) -> None:
    """Have these act right after the running turn, ahead of any who are already lined up."""
    following = dict.fromkeys([*summons, *LINED_UP.of(scene.state)])
    LINED_UP.set(scene, "", *following)


def _acted_last(state: State, who: Id) -> bool:
    return state.acted[-1:] == (who,)
