"""How long an effect lasts: "(save ends)", "until the end of the round"."""

from typing import Literal

from fracas.rules.core.basics.prose import NotUnderstood
from fracas.rules.steel.prose.phrases import Phrases

# "Next" is the bearer's next turn. The words with a colon are as `until=` takes them.
Until = Literal[
    "", "save", "eot", "next end", "next start", "round", "fight", "start:self", "end:self"
]
DURATIONS: Phrases[Until] = Phrases()

_THEIR = r"(?:their|his|her|the target's|the creature's)"

DURATIONS.fix(r"\(save ends\)", "save")
DURATIONS.fix(r"\(eot\)", "eot")
DURATIONS.fix(rf"until the end of {_THEIR} turn", "eot")
DURATIONS.fix(rf"until the end of {_THEIR} next turn", "next end")
DURATIONS.fix(rf"until the start of {_THEIR} next turn", "next start")
DURATIONS.fix(r"until the end of (?:@'s|your) next turn", "end:self")
DURATIONS.fix(r"until the start of (?:@'s|your) next turn", "start:self")
DURATIONS.fix(r"until the (?:end of the|start of the next) round", "round")
DURATIONS.fix(r"until the end of the encounter", "fight")


def until_argument(until: Until, bearer: str) -> str:
    """Return the `until=` of a command for that bearer, with a space before it, or ""."""
    if until in ("", "fight"):
        return ""
    if not until.startswith("next"):
        return f" until={until}"
    role = bearer.partition("/")[0]
    if role in ("self", "them", "cause"):
        return f" until={until.removeprefix('next ')}:{role}"
    if until == "next end":
        return " until=1"
    raise NotUnderstood
