"""Typed handles on the small things that rules remember for a turn, a round or the fight."""

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import SWITCHED_OFF_MARK, Scene
from fracas.rules.core.events import Marked
from fracas.rules.core.state import Id, Span, State


@frozen
class CountMark:
    """A count, for one combatant or (with "" for an id) for the whole fight.

    It is 0 again once its span is over. Its name is part of the save format.
    """

    name: str
    span: Span

    def of(self, state: State, who: Id = "") -> int:
        """Return the count."""
        mark = state.marks.get((self.name, who))
        return mark.count if mark else 0

    def set(self, scene: Scene, who: Id, count: int) -> None:
        """Set the count."""
        if count != self.of(scene.state, who):
            scene.emit(Marked(self.name, self.span, who, count))

    def add(self, scene: Scene, who: Id = "", count: int = 1) -> None:
        """Add to the count."""
        self.set(scene, who, self.of(scene.state, who) + count)

    def use(self, scene: Scene, who: Id, most: int, refusal: str) -> None:
        """Count one use of something that has only so many, and forbid a use too many."""
        if self.of(scene.state, who) >= most:
            scene.forbid(refusal)
        self.add(scene, who)

    def about(self, thing: str) -> "CountMark":
        """Return the same count, kept apart for one weapon, ability or the like."""
        return CountMark(f"{self.name}:{thing}", self.span)


@frozen
class WordsMark:
    """A few names or ids, kept as a CountMark keeps a count."""

    name: str
    span: Span

    def of(self, state: State, who: Id = "") -> tuple[str, ...]:
        """Return the words."""
        mark = state.marks.get((self.name, who))
        return mark.words if mark else ()

    def set(self, scene: Scene, who: Id, *words: str) -> None:
        """Set the words. With none given, the mark is cleared."""
        if words != self.of(scene.state, who):
            scene.emit(Marked(self.name, self.span, who, words=words))

    def add(self, scene: Scene, who: Id, word: str) -> None:
        """Add a word after the others."""
        self.set(scene, who, *self.of(scene.state, who), word)


# The names, in lower case, of a combatant's triggers and modifiers that the GM has cancelled.
SWITCHED_OFF = WordsMark(SWITCHED_OFF_MARK, "fight")
