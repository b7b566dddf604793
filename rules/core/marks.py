"""Typed handles on the small things that rules remember for a turn, a round or the fight."""

from fracas.rules.core.events import Marked
from fracas.rules.core.frozen import frozen
from fracas.rules.core.scene import Scene
from fracas.rules.core.state import Id, Span, State


@frozen
class Tally:
    """A count, for one combatant or for the whole fight. It is 0 again once its span is over."""

    name: str
    span: Span

    def of(self, state: State, who: Id = "") -> int:
        mark = state.marks.get((self.name, who))
        return mark.count if mark else 0

    def set(self, scene: Scene, who: Id, count: int) -> None:
        if count != self.of(scene.state, who):
            scene.emit(Marked(self.name, self.span, who, count))

    def add(self, scene: Scene, who: Id = "", count: int = 1) -> None:
        self.set(scene, who, self.of(scene.state, who) + count)

    def about(self, thing: str) -> "Tally":
        """The same count, kept apart for one weapon, ability or the like."""
        return Tally(f"{self.name}:{thing}", self.span)


@frozen
class Memo:
    """A few names or ids, kept like a Tally."""

    name: str
    span: Span

    def of(self, state: State, who: Id = "") -> tuple[str, ...]:
        mark = state.marks.get((self.name, who))
        return mark.words if mark else ()

    def set(self, scene: Scene, who: Id, *words: str) -> None:
        if words != self.of(scene.state, who):
            scene.emit(Marked(self.name, self.span, who, words=words))

    def add(self, scene: Scene, who: Id, word: str) -> None:
        self.set(scene, who, *self.of(scene.state, who), word)
