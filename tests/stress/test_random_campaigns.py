"""Random campaigns, against a model that knows nothing of ledgers.

In the model a save is a list of commands. The party has lost what all the finished saves that
count have dealt it, and a hero is dead if any of those killed them.
"""

import os
import shutil
from contextlib import closing
from itertools import count
from random import Random

import pytest
from support.campaign import hit_points, run, run_and_die, sit_down, standing

HEROES = ("Ash", "Bryn", "Cade", "Dell")
FULL = 500
MOVES = 45 * int(os.environ.get("FRACAS_STRESS", "1"))


class Save:
    """The model of one saved fight.

    `lines` holds each list of commands that undo and redo can reach, and `at` is the present one.
    """

    def __init__(self, path, start, *, is_copy=False):
        self.path = path
        self.start = start
        self.is_copy = is_copy
        self.lines = [[("party",), ("start",)]]
        self.at = 0

    @property
    def line(self):
        return self.lines[self.at]

    def become(self, line):
        self.lines = [*self.lines[: self.at + 1], line]
        self.at += 1

    def named_by(self, verb):
        return {command[1] for command in self.line if command[0] == verb}

    def dealt(self, hero):
        return sum(command[2] for command in self.line if command[:2] == ("damage", hero))

    def counts(self):
        """Return whether the party should bear what happened in this fight."""
        is_told = not self.is_copy or self in self.named_by("carry")
        return is_told and ("finish",) in self.line


class Campaign:
    """Does each random thing both to the real saves and to their models."""

    def __init__(self, folder, seed):
        self.random = Random(seed)
        self.paths = (folder / f"{number}.toml" for number in count())
        self.saves = []

    def expected(self):
        """Return the Hit Points that the model gives each living hero."""
        counting = [save for save in self.saves if save.counts()]
        party = {}
        for hero in HEROES:
            if not any(hero in save.named_by("kill") for save in counting):
                party[hero] = FULL - sum(save.dealt(hero) for save in counting)
        return {**party, "Spare": FULL}

    def play(self, save, text):
        if self.random.random() < 0.3:
            run_and_die(save.path, text)
        else:
            run(save.path, text)

    def add(self, save, command, text):
        save.become([*save.line, command])
        self.play(save, text)

    def begin(self, _):
        save = Save(next(self.paths), self.expected())
        self.saves.append(save)
        self.play(save, "party Band")
        self.play(save, "start")
        self.damage(save)

    def target(self, save):
        """Return a hero who can still be harmed in this fight, if there is one."""
        gone = save.named_by("kill") | save.named_by("remove")
        present = [hero for hero in HEROES if hero in save.start and hero not in gone]
        if present and ("finish",) not in save.line:
            return self.random.choice(present)
        return None

    def damage(self, save):
        hero = self.target(save)
        points = self.random.randint(1, 3)
        if hero:
            self.add(save, ("damage", hero, points), f"damage {hero} {points} raw")

    def kill(self, save):
        hero = self.target(save)
        if hero:
            self.add(save, ("kill", hero), f"set {hero} status=dead")

    def remove(self, save):
        hero = self.target(save)
        if hero:
            self.add(save, ("remove", hero), f"remove {hero}")

    def finish(self, save):
        if ("finish",) not in save.line:
            self.add(save, ("finish",), "finish")

    def carry(self, save):
        self.add(save, ("carry", save), "carry")

    def undo(self, save):
        if save.at > 0:
            save.at -= 1
            self.play(save, "undo")

    def redo(self, save):
        if save.at + 1 < len(save.lines):
            save.at += 1
            self.play(save, "redo")

    def amend_party(self, save):
        self.add(save, ("amend",), "amend 1 party Band without=Spare")
        with closing(sit_down(save.path)) as session:
            for hero, points in hit_points(session.fight).items():
                if hero not in save.named_by("kill"):
                    assert points == save.start[hero] - save.dealt(hero)

    def amend_damage(self, save):
        for at, command in enumerate(save.line):
            if command[0] == "damage":
                hero = command[1]
                points = self.random.randint(4, 6)
                line = [*save.line, ("amend",)]
                line[at] = ("damage", hero, points)
                save.become(line)
                self.play(save, f"amend {at + 1} damage {hero} {points} raw")
                return

    def copy(self, save):
        copy = Save(next(self.paths), save.start, is_copy=True)
        copy.lines = save.lines
        copy.at = save.at
        shutil.copy(save.path, copy.path)
        self.saves.append(copy)

    def move(self, save):
        save.path = save.path.rename(next(self.paths))
        run(save.path)


WEIGHTS = {
    Campaign.begin: 2,
    Campaign.damage: 3,
    Campaign.kill: 1,
    Campaign.remove: 1,
    Campaign.finish: 7,
    Campaign.carry: 2,
    Campaign.undo: 4,
    Campaign.redo: 3,
    Campaign.amend_party: 2,
    Campaign.amend_damage: 2,
    Campaign.copy: 2,
    Campaign.move: 2,
}


@pytest.mark.parametrize("seed", range(4))
def test_the_party_is_what_its_saved_fights_say(tmp_path, home, seed):
    names = [*HEROES, "Spare"]
    entries = [f'[[hero]]\nname = "{name}"\nhp = {FULL}\n' for name in names]
    (home / "library/wizards").mkdir(parents=True)
    band = "".join(entries) + f'[party]\nname = "Band"\nheroes = {names}'
    (home / "library/wizards/band.toml").write_text(band)
    campaign = Campaign(tmp_path, seed)
    campaign.begin(None)
    for _ in range(MOVES):
        (action,) = campaign.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        action(campaign, campaign.random.choice(campaign.saves))
        # Looking lets the ledger catch up, so some moves go unwatched.
        if campaign.random.random() < 0.7:
            assert standing("Band") == campaign.expected(), action.__name__
    assert standing("Band") == campaign.expected()
