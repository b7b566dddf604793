"""Running, offering and recalling the triggers that a scene's moments set off."""

from collections.abc import Iterable

from attrs import evolve

from fracas.rules.core import events as ev
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import ImpossibleRoll, Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.moments import INTERRUPTS, Moment, OpenFiring
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.language.amounts import with_rolled_amounts
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.language.lookups import ContentSource, Context
from fracas.rules.core.language.several import Nobody, Roles, TargetWanted
from fracas.rules.core.questions import Decision
from fracas.rules.core.state import Id, State
from fracas.rules.core.state.features import Firing
from fracas.rules.core.triggers import clocks, paying
from fracas.rules.core.triggers.listening import Heard, Listeners, roles_of
from fracas.rules.core.triggers.script import commands_in, read_command

# The owner, name and moment of each trigger that led to the one now running, and of that one.
_Chain = tuple[tuple[Id | None, str, str], ...]


@frozen
class _Waiting:
    heard: Heard
    chain: _Chain


@frozen
class _Reading:
    line: str
    state: State
    roles: Roles
    request: Request


class Triggers:
    """The listener of one scene. With `interrupts_only`, nothing runs after the blow."""

    def __init__(
        self,
        scene: Scene,
        library: ContentSource,
        decisions: Iterable[Decision] = (),
        *,
        interrupts_only: bool = False,
    ) -> None:
        self._scene = scene
        self._library = library
        self._decisions = list(decisions)
        self._interrupts_only = interrupts_only
        self._listeners = Listeners(scene)
        self._waiting: list[_Waiting] = []
        self._chain: _Chain = ()
        self._last_reading: _Reading | None = None
        self._firings = 0
        self._has_stopped = False

    def notice(self, event: ev.Event) -> None:
        """Take note of new triggers, and end whatever depended on someone who has dropped out."""
        self._listeners.notice(event)
        if isinstance(event, ev.StatusChanged | ev.Removed):
            clocks.end_what_depends_on(self._scene, event.who)

    def hear(self, moment: Moment) -> None:
        """Run the triggers that interrupt the moment, and line up those that follow it."""
        if moment.name == "round start":
            self._line_up(clocks.start_round(self._scene))
        if self._listeners.may_hear(moment):
            self._answer(moment)
        if moment.name == "round end":
            clocks.end_round(self._scene)

    def resolve(self) -> None:
        """Run what is lined up, in the order of the roster, and then whatever that sets off."""
        while self._waiting and not self._chain:
            places = {who: place for place, who in enumerate(self._scene.state.combatants)}
            batch = self._waiting
            self._waiting = []
            batch.sort(key=lambda each: places.get(each.heard.firing.owner or "", -1))
            for waiting in batch:
                self._handle(waiting, None)

    def take(self, firing: Firing, targets: tuple[Id, ...]) -> None:
        """Run a firing that an earlier command offered."""
        self._run(firing, self._picks(firing, targets), (), None)

    def _answer(self, moment: Moment) -> None:
        """Handle what a moment sets off, unless so many have been tried that the search stops."""
        if self._listeners.tried > limits.TRIGGERS_TRIED:
            self._say_that_it_stops(f"after trying {limits.TRIGGERS_TRIED:,} triggers")
            return
        found = self._listeners.set_off_by(moment)
        if moment.name in (*INTERRUPTS, *self._scene.system.interrupts):
            for heard in found:
                self._handle(_Waiting(heard, self._chain), moment)
        else:
            self._line_up(found)

    def _line_up(self, found: Iterable[Heard]) -> None:
        if not self._interrupts_only:
            self._waiting += [_Waiting(heard, self._chain) for heard in found]

    def _handle(self, waiting: _Waiting, interrupted: Moment | None) -> None:
        """Give one firing its grade: recall it, offer it or run it."""
        scene = self._scene
        firing = waiting.heard.firing
        if _link(firing) in waiting.chain:
            return
        if not paying.can_fire(scene.system, scene.state, firing):
            return
        if not self._is_within_bounds(waiting.chain):
            return
        if not firing.trigger.do:
            paying.count_use(scene, firing)
            self._recall(firing, waiting.heard.is_sure)
            return
        aimed = self._aimed(firing)
        if aimed is None:
            return
        if not (firing.trigger.optional or aimed.candidates or not waiting.heard.is_sure):
            self._run_unless_skipped(aimed, waiting.chain, interrupted)
        elif interrupted:
            self._run_if_taken(aimed, waiting.chain, interrupted)
        else:
            scene.emit(ev.Offered(aimed))

    def _is_within_bounds(self, chain: _Chain) -> bool:
        """Count a firing, and return whether it may go on. The first that may not says so."""
        self._firings += 1
        if len(chain) >= limits.CHAIN_DEPTH:
            detail = f"{limits.CHAIN_DEPTH} deep"
        elif self._firings > limits.FIRINGS:
            detail = f"past {limits.FIRINGS:,} triggers"
        elif len(self._scene.events) > limits.TRIGGERED_EVENTS:
            detail = f"past {limits.TRIGGERED_EVENTS:,} outcomes"
        else:
            return True
        self._say_that_it_stops(detail)
        return False

    def _say_that_it_stops(self, detail: str) -> None:
        if not self._has_stopped:
            self._has_stopped = True
            self._scene.emit(ev.Reminded("chain", detail=detail))

    def _aimed(self, firing: Firing) -> Firing | None:
        """Return the firing with its choice of targets, if it has one. None: it touches nobody."""
        touches_somebody = bool(firing.trigger.text)
        for line in commands_in(firing.trigger.do):
            try:
                self._read(line, firing, ())
            except TargetWanted as wanted:
                return evolve(firing, candidates=tuple(wanted.candidates), most=wanted.most)
            except Nobody:
                continue
            except Refused:
                pass  # Running it will say why.
            touches_somebody = True
        return firing if touches_somebody else None

    def _run_unless_skipped(self, firing: Firing, chain: _Chain, moment: Moment | None) -> None:
        if self._decision_on(firing, is_taken=False):
            self._scene.emit(_triggered(firing, skipped=True))
        else:
            self._scene.open_firings.append(OpenFiring(firing, has_run=True))
            self._run(firing, (), chain, moment)

    def _run_if_taken(self, firing: Firing, chain: _Chain, moment: Moment) -> None:
        decision = self._decision_on(firing, is_taken=True)
        if self._scene.stand_in and not decision:
            decision = self._scene.stand_in.decision_on(self._scene.state, firing, moment)
        if decision:
            self._run(firing, self._picks(firing, decision.targets), chain, moment)
        else:
            self._scene.open_firings.append(OpenFiring(firing, has_run=False))

    def _decision_on(self, firing: Firing, *, is_taken: bool) -> Decision | None:
        """Return the GM's decision on this firing, if there is one, and use it up."""
        key = (firing.trigger.name, firing.owner, firing.them, is_taken)
        for decision in self._decisions:
            if (decision.name, decision.owner, decision.them, decision.is_taken) == key:
                self._decisions.remove(decision)
                return decision
        return None

    def _picks(self, firing: Firing, targets: tuple[Id, ...]) -> tuple[Id, ...]:
        """Return whom an offer is taken on, or refuse targets that it does not allow."""
        name = firing.trigger.name
        candidates = listed(self._scene[who].name for who in firing.candidates)
        if not targets and firing.needs_a_target:
            raise Incomplete(f"Say whom {name} is for: {candidates}.")
        if targets and not firing.candidates:
            raise Refused(f"{name} takes no target.")
        if not set(targets) <= set(firing.candidates):
            raise Refused(f"{name} can be for {candidates}.")
        if firing.most and len(targets) > firing.most:
            raise Refused(f"{name} is for at most {firing.most}.")
        return targets or firing.candidates

    def _run(
        self, firing: Firing, picked: tuple[Id, ...], chain: _Chain, moment: Moment | None
    ) -> None:
        scene = self._scene
        outer_chain = self._chain
        self._chain = (*chain, _link(firing))
        try:
            scene.emit(_triggered(firing))
            with scene.running(None, None):
                paying.pay(scene, firing)
            with scene.running(firing, moment):
                for line in commands_in(firing.trigger.do):
                    self._give(line, firing, picked)
            if firing.trigger.text:
                self._recall(firing, is_sure=True)
        finally:
            self._chain = outer_chain

    def _give(self, line: str, firing: Firing, picked: tuple[Id, ...]) -> None:
        """Give one command. If it is refused, it is taken back and the log says why."""
        scene = self._scene
        savepoint = scene.savepoint()
        lined_up = len(self._waiting)
        had_stopped = self._has_stopped
        try:
            request = self._read(line, firing, picked)
            with_rolled_amounts(scene, request).decide(scene)
        except ImpossibleRoll:
            raise  # That is the GM's slip, and not the trigger's.
        except Refused as refusal:
            scene.roll_back(savepoint)
            del self._waiting[lined_up:]
            self._has_stopped = had_stopped
            if not isinstance(refusal, Nobody):
                detail = f"{firing.trigger.name} could not `{line}`: {str(refusal).rstrip('.')}"
                scene.emit(ev.Reminded("refused", firing.owner, detail=detail))

    def _recall(self, firing: Firing, is_sure: bool) -> None:
        """Show a trigger's own words."""
        trigger = firing.trigger
        heading = trigger.name
        if not is_sure and firing.them:
            heading += f", if {self._scene[firing.them].name} is near enough"
        detail = f"{heading}: {trigger.text.rstrip('.')}"
        if firing.holder == "zone":
            self._scene.emit(ev.Reminded("trigger", firing.them, "zone", detail))
        elif not self._has_been_recalled(firing.owner, detail):
            self._scene.emit(ev.Reminded("trigger", firing.owner, detail=detail))

    def _has_been_recalled(self, owner: Id | None, detail: str) -> bool:
        """Return whether this command has shown these words for one who acts as one with it."""
        scene = self._scene
        for event in scene.events:
            if not isinstance(event, ev.Reminded) or event.detail != detail or event.who == owner:
                continue
            if owner and event.who and scene.system.act_as_one(scene.state, owner, event.who):
                return True
        return False

    def _read(self, line: str, firing: Firing, picked: tuple[Id, ...]) -> Request:
        """Parse one command. It is read to aim it and to give it, mostly in the same state."""
        state = self._scene.state
        roles = Roles(roles_of(firing), picked)
        last = self._last_reading
        if last and last.state is state and last.line == line and last.roles == roles:
            return last.request
        request = read_command(line, Context(self._scene.system, state, self._library, roles=roles))
        self._last_reading = _Reading(line, state, roles, request)
        return request


def _link(firing: Firing) -> tuple[Id | None, str, str]:
    return firing.owner, firing.trigger.name, firing.trigger.on


def _triggered(firing: Firing, *, skipped: bool = False) -> ev.Triggered:
    """Return the event that names a firing in the log. A zone or a countdown has no owner."""
    if firing.holder in ("zone", "countdown"):
        return ev.Triggered(firing.trigger.name, target=firing.them, skipped=skipped)
    return ev.Triggered(firing.trigger.name, firing.owner, skipped=skipped)
