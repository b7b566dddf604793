"""A fight for tests: set it up from one string, act, and look."""

import re
from functools import cache

import pytest

from fracas.app.reports.json_report import report
from fracas.app.reports.snapshot import Snapshot
from fracas.content import Library
from fracas.rules import Fight, Refused
from fracas.rules.core.language.naming import find

# A semicolon within double quotes belongs to its command.
_COMMAND = re.compile(r'(?:"[^"\n]*"|[^;\n])+')


@cache
def shipped(system):
    """Return the system's shipped library."""
    return Library.of(system)


def no_dice(roll):
    """Fail the test, which should have typed this roll."""
    raise AssertionError(f"The test gave no dice for {roll.purpose} ({roll.dice}).")


class Table:
    """A fight that is played by scripts.

    Every roll must be typed with `roll=`, so a test also proves which rolls are not made.
    """

    def __init__(self, system, script="", dice=no_dice):
        self.fight = Fight.new(shipped(system).system, shipped(system))
        self.dice = dice
        self.do(script)

    def do(self, script):
        """Perform commands, parted by new lines or by bare semicolons, and return the table."""
        for line in _COMMAND.findall(script):
            if line.strip():
                self.fight.perform(line.strip(), self.dice)
        return self

    def refusal(self, line):
        """Return why the line is refused. It must change nothing."""
        before = self.state, self.fight.history.cursor
        with pytest.raises(Refused) as refused:
            self.do(line)
        assert (self.state, self.fight.history.cursor) == before
        return str(refused.value)

    def __getitem__(self, name):
        return self.state[find(self.state, name)]

    def pool(self, name, pool):
        """Return where one of a combatant's pools stands."""
        return self[name].pools[pool].now

    def hp(self, name):
        """Return a combatant's Hit Points."""
        return self.pool(name, "hp")

    @property
    def state(self):
        return self.fight.state

    @property
    def snapshot(self):
        return Snapshot.of(self.fight.system, self.fight.history)

    @property
    def json(self):
        return report(self.snapshot)

    @property
    def roll(self):
        """The total and the result of the last attack, check or save."""
        return self.snapshot.last_roll.total, self.snapshot.last_roll.result

    @property
    def log(self):
        """What the last command wrote."""
        return "\n".join(line.text for line in self.snapshot.told(self.snapshot.step))

    @property
    def reminders(self):
        """The kinds of the reminders that are showing."""
        return [kind for kind, _ in self.snapshot.reminders]

    @property
    def offers(self):
        """The lines of the commands that are on offer."""
        return [offer.line for offer in self.fight.offers()]
