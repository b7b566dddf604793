"""Random triggers, modifiers, zones and countdowns, as the lines that give them."""

from fracas.rules.core.deciding.moments import MOMENTS
from fracas.rules.core.geometry.cells import cell_name
from fracas.rules.core.language.tokens import quote

# Every secret has this word in its name, so that a test can look for it.
SECRET = "Hush"
# Those that come most often in play are there twice.
_LIKELY = ("hit", "takes damage", "would take damage", "targeted", "turn start", "acts")
_NAMES = ("Embers", "Brace", "Last Gasp", "[b]Roar")
_WHOM = (
    *("self", "them") * 4,
    *("cause", "source", "all", "party", "foes", "allies", "near:1", "enemies:3", "one:others"),
)
# A command may have `{whom}`, `{condition}`, `{pool}` and `{creature}` filled in.
_COMMANDS = (
    "damage {whom} 1",
    "damage {whom} 1d4 fire",
    "damage {whom} 2d6+3",
    "heal {whom} 1d6",
    "cond {whom} {condition}",
    "cond {whom} {condition} until=eot",
    "cond {whom} hexed rolls=-1 until=source",
    "cond {whom} cursed until=save",
    "gain {whom} {pool} -1",
)
_UPHEAVALS = (
    "add {creature}",
    "flee {whom}",
    "surrender {whom}",
    "side {whom} party",
    "damage {whom} 99",
    "zone Smoke around=self rolls=-1 rounds=1",
    "countdown Echo 1",
)
_INTERRUPTS = {
    "targeted": ("redirect {whom}",),
    "would take damage": ("halve", "reduce 1d4", "redirect {whom}"),
    "would fall": ("survive",),
    "fails a save": ("succeed",),
}


def random_feature(fight, random):
    """Return a line that gives a feature. It may or may not be legal."""
    makers = (_trigger, _condition, _modifier, _zone, _countdown)
    (make,) = random.choices(makers, (8, 2, 2, 2, 1))
    return make(fight, random)


def _trigger(fight, random):
    name = quote(random.choice(_NAMES))
    return f"trigger {_bearers(fight, random)} {name} {_trigger_keys(fight, random)}"


def _condition(fight, random):
    name = random.choice(["burning", *fight.system.conditions])
    source = _somebody(fight, random)
    keys = _trigger_keys(fight, random)
    return f"cond {_bearers(fight, random)} {quote(name)} source={source} {keys}"


def _modifier(fight, random):
    name = quote(random.choice(_NAMES))
    words = ["modifier", _bearers(fight, random), name, _change(fight, random)]
    return " ".join([*words, *_tests(fight, random)])


def _zone(fight, random):
    somebody = _somebody(fight, random)
    places = [f"around={somebody} within=2", f"holds={somebody}"]
    if fight.state.board:
        places += [_patch(fight.state.board, random)] * 2
    effects = [_do(fight, random), _change(fight, random), _trigger_keys(fight, random)]
    extras = ["", "rounds=2", "spreads=1", f"source={somebody}"]
    name = random.choice(["Fire", "Ice", f"{SECRET}pit secret"])
    words = [name, random.choice(places), random.choice(effects), random.choice(extras)]
    return f"zone {' '.join(words)}"


def _countdown(fight, random):
    rounds = random.randint(1, 2)
    name = random.choice([f"Roof {rounds}", f"{SECRET}bomb {rounds} secret"])
    return f"countdown {name} {_do(fight, random)}"


def _trigger_keys(fight, random):
    system = fight.system
    condition = random.choice(_conditions(system))
    moments = [*MOMENTS, *_LIKELY * 2, *system.moments, f"gains {condition}", f"loses {condition}"]
    moment = random.choice(moments)
    words = [f"on={quote(moment)}", *_tests(fight, random)]
    if random.random() < 0.1:
        words.append("text=Remember")
    else:
        words.append(_do(fight, random, moment))
    if random.random() < 0.4:
        words.append("optional")
    if random.random() < 0.3:
        words.append(f"limit={random.choice(['turn', 'round', 'fight'])}")
    if system.costs and random.random() < 0.2:
        words.append(f"cost={quote(random.choice(list(system.costs)))}")
    return " ".join(words)


def _tests(fight, random):
    words = []
    if random.random() < 0.3:
        words.append(f"who={random.choice(['ally', 'enemy', 'other'])}")
    if random.random() < 0.2:
        words.append(f"within={random.randint(1, 4)}")
    if random.random() < 0.2:
        test = random.choice(["fire", "attack", "them:prone", "self:hexed"])
        words.append(f"{random.choice(['if', 'unless'])}={test}")
    return words


def _do(fight, random, moment=""):
    commands = [_command(fight, random, moment) for _ in range(random.randint(1, 2))]
    return f"do={quote('; '.join(commands))}"


def _command(fight, random, moment):
    if moment in _INTERRUPTS and random.random() < 0.6:
        forms = _INTERRUPTS[moment]
    elif random.random() < 0.15:
        forms = _UPHEAVALS
    else:
        forms = _COMMANDS
    pools = random.choice(fight.state.everyone).pools
    return random.choice(forms).format(
        whom=random.choice(_WHOM),
        condition=_one_word(_conditions(fight.system), random),
        pool=random.choice(list(pools)),
        creature=random.choice(fight.shelf.names(("foe",))).split()[0],
    )


def _conditions(system):
    """Return a system's conditions. In one that lists none, any word is a condition."""
    return list(system.conditions) or ["prone", "burning"]


def _one_word(names, random):
    return random.choice([name for name in names if " " not in name])


def _change(fight, random):
    return f"{random.choice(fight.system.marker_fields)}={random.choice([-2, -1, 1, 2]):+}"


def _patch(board, random):
    left = random.randrange(board.width - 3)
    top = random.randrange(board.height - 3)
    return f"{cell_name((left, top))}:{cell_name((left + 3, top + 3))}"


def _bearers(fight, random):
    return random.choice(["all", "side:foes", "side:party", _somebody(fight, random)])


def _somebody(fight, random):
    return f"@{random.choice(fight.state.everyone).id}"
