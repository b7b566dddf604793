"""Plays a party's fights in this process, one sitting at a time."""

from contextlib import closing, suppress
from unittest.mock import patch

from fracas.app.home.folders import library_folder
from fracas.app.playing.session import Session
from fracas.content import Library
from fracas.rules import Fight
from fracas.rules.core.language.parsing import parse
from fracas.saves import SaveFile


class Killed(BaseException):
    """Stands for the end of the process."""


def library():
    """Return the library of Wizards & Lizards, with the user's own folder."""
    return Library.of("wizards", library_folder())


def sit_down(path):
    """Open the fight at that path, or begin one."""
    if path.exists():
        return Session.open(path, seed=1)
    content = library()
    return Session.create(Fight.new(content.system, content), path, seed=1)


def plan(session, line):
    """Return the change that a line would make, without making it."""
    return session.fight.plan(parse(line.strip(), session.fight.context), session.dice)


def make(session, script):
    """Play the lines of a script, parted by semicolons."""
    for line in script.split(";"):
        if line:
            session.make(plan(session, line))


def run(path, script=""):
    """Play a script in that fight, and return its warnings as one text."""
    with closing(sit_down(path)) as session:
        make(session, script)
        return "\n".join(session.fresh_problems())


def dying_after(method):
    """Return a patch under which the process ends as soon as that method of a save returns."""
    real = getattr(SaveFile, method)

    def and_die(file, *arguments):
        real(file, *arguments)
        file.close()
        raise Killed

    return patch.object(SaveFile, method, and_die)


def run_and_die(path, line):
    """Play one line, and stop between the save and the ledger."""
    session = sit_down(path)
    with dying_after("write"), suppress(Killed):
        make(session, line)


def hit_points(fight):
    """Return everyone's Hit Points, by name."""
    return {each.name: each.pools["hp"].now for each in fight.state.combatants.values()}


def standing(party="The Lantern Company"):
    """Return the Hit Points of each hero who would come to the party's next fight."""
    content = library()
    fight = Fight.new(content.system, content)
    fight.perform(f'party "{party}"', None)
    return hit_points(fight)
