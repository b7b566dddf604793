"""Whom a trigger names, and what it asks of them, in English."""

import re
from collections.abc import Mapping

from attrs import Factory, evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.triggers.wording import Wording, looked_up

_ROLES = {"self": "it", "them": "they", "cause": "whoever did it", "source": "its source"}
_WHOLES = {
    "all": "everyone",
    "party": "each of the party",
    "foes": "each foe",
}
_NOUNS = {
    "near": ("creature", "creatures"),
    "others": ("other creature", "other creatures"),
    "allies": ("ally", "allies"),
    "enemies": ("enemy", "enemies"),
    "team": ("creature on its side", "creatures on its side"),
}
_SEVERAL = re.compile(
    rf"(?:(?P<count>one|two|three):)?(?P<relation>{'|'.join(_NOUNS)})"
    r"(?::(?P<distance>\d+)(?P<of_them>:them)?)?"
)
_STATES = {
    "(ally|enemy)": r"{is} an \1",
    "with (.+)": r"{has} \1",
    r"(\S+ \S+ .+)": r"{is} marked “\1”",
}


@frozen
class Party:
    """One creature or several, as the subject of a sentence."""

    subject: str
    is_plural: bool = False

    @property
    def object(self) -> str:
        """The same, as the object of a sentence."""
        return re.sub(r"^they\b", "them", self.subject)

    def agreeing(self, predicate: str) -> str:
        """Return a predicate with its verbs in agreement with this subject."""
        forms = ("are", "have", "") if self.is_plural else ("is", "has", "s")
        for slot, form in zip(("{is}", "{has}", "{s}"), forms, strict=True):
            predicate = predicate.replace(slot, form)
        return predicate

    def does(self, predicate: str) -> str:
        """Return the clause that says the predicate of this subject."""
        return f"{self.subject} {self.agreeing(predicate)}"


@frozen
class Cast:
    """Puts the creatures of a trigger into words. `names` are by role, and by `@` with an id."""

    wording: Wording
    names: Mapping[str, str] = Factory(dict)

    def party(self, word: str) -> Party:
        """Return those for whom a word stands, such as `them` or `one:allies:2/prone`."""
        if word in self.names:
            return Party(self.names[word])
        if "," in word:
            return Party(" and ".join(self.party(each).subject for each in word.split(",")), True)
        head, *filters = word.split("/")
        party = self._unfiltered(head)
        if not filters:
            return party
        limits = " and ".join(map(self._filter, filters))
        if head == "all":
            return Party(
                f"everyone who is {limits}" if " " in limits else f"each {limits} creature"
            )
        if not limits.startswith("with "):
            limits = f"if {limits}"
        return evolve(party, subject=f"{party.subject} ({limits})")

    def predicate(self, state: str) -> str:
        """Return what is said of a creature that is in a state, such as `grabbed by self`."""
        condition, by, role = state.partition(" by ")
        if by and role in _ROLES:
            return f"{{is}} {condition} by {self.party(role).object}"
        if state in _ROLES:
            return f"{{is}} {self.party(state).object}"
        return looked_up({**self.wording.states, **_STATES}, state) or f"{{is}} {state}"

    def _filter(self, text: str) -> str:
        if text.startswith("not-"):
            return f"not {self._filter(text.removeprefix('not-'))}"
        predicates = [self.predicate(each) for each in text.split("|")]
        return " or ".join(
            each.removeprefix("{is} ").replace("{has}", "with") for each in predicates
        )

    def _unfiltered(self, word: str) -> Party:
        if word in self.names:
            return Party(self.names[word])
        if word in _ROLES:
            return Party(_ROLES[word], is_plural=word == "them")
        found = _SEVERAL.fullmatch(word)
        if found is None:
            return Party(_WHOLES.get(word, word))
        one, many = _NOUNS[found["relation"]]
        is_plural = found["count"] in ("two", "three")
        subject = f"{found['count'] or 'each'} {many if is_plural else one}"
        if found["distance"]:
            subject += f" within {found['distance']}"
        if found["of_them"]:
            subject += f" of {self.party('them').object}"
        return Party(subject, is_plural)
