"""Random commands, drawn from their declarations, so that a new one is covered unlisted."""

from random import Random

from support.features import random_feature
from support.table import shipped

from fracas.content.encounters import encounters
from fracas.rules import Refused, seeded
from fracas.rules.core import fields
from fracas.rules.core.geometry.cells import cell_name, cell_named
from fracas.rules.core.language.declaring import Parameter, Syntax, parameters
from fracas.rules.core.language.lookups import OnTheMap
from fracas.rules.core.language.tokens import quote

NAMES = [
    "Orc [/]",
    "Ka'ri",
    "Гоблин",
    "毒蛇",
    'The "Boss"',
    "a",
    "force",
    "x3",
    "12",
    "A, B",
    "hp=3",
]
# How often a verb is drawn, where that differs from `OTHER_WEIGHT`.
USUAL = {"go": 22, "attack": 22, "damage": 3, "cond": 4, "undo": 2, "move": 8, "finish": 0.05}
OTHER_WEIGHT = 0.7
# The share of lines that take up an offer.
OFFERS = 0.15
# Among triggers: the share of lines that give a feature, and that take or skip a trigger.
FEATURES = 0.15
TAKEN = 0.25


def samples(system):
    """Return the system's shipped encounters."""
    return list(encounters(system, None, []))


def sample_fight(system, seed):
    """Return the fight of the shipped encounter that the seed picks."""
    encounter = samples(system)[seed % len(samples(system))]
    return encounter.fight(shipped(system), seeded(Random(seed)))


def _targets(parameter, names, random):
    count = 1
    if parameter.many and random.random() < 0.15:
        count = 2
    return ",".join(quote(random.choice(names or ["Nobody"])) for _ in range(count))


def _cell(state, random):
    """Return the name of a cell near whoever is active."""
    centre = (4, 4)
    if state.active and state[state.active].cell:
        centre = cell_named(state[state.active].cell)
    return cell_name([max(0, each + random.randint(-2, 2)) for each in centre])


def _number(parameter, random):
    # Both are drawn every time, so that a seed's later lines do not depend on the label.
    bonus = random.randint(-3, 3)
    digit = random.randint(0, 9)
    if parameter.label == "xN":
        return "x2"
    if parameter.label == "+N":
        return f"{bonus:+}"
    return str(digit)


def _value(parameter, context, random):
    """Return a value for the parameter, as it would be typed."""
    options = list(parameter.options(context))
    if parameter.aims:
        return _targets(parameter, options, random)
    if isinstance(parameter.lookup, OnTheMap):
        return _cell(context.state, random)
    if parameter.name == "size":
        return random.choice(["12x9", "9x12", "1M", "2"])
    if options:
        return quote(random.choice(options))
    if fields.core_type(parameter.annotation) is int:
        return _number(parameter, random)
    return quote(random.choice([*NAMES, "fire", "1", "2", "3"]))


def _open_fields(command, context, random):
    """Return up to two of the fields that a command takes, each as `name=value`."""
    known = list(command.open_fields(context).items())
    count = min(len(known), random.randint(0, 2))
    words = []
    for name, annotation in random.sample(known, count):
        value = _value(Parameter(name, annotation, Syntax.OPTION), context, random)
        words.append(f"{name}={value}")
    return words


def _chance_of_option(parameter, state):
    if isinstance(parameter.lookup, OnTheMap) and state.board:
        return 0.9
    return 0.08


def _option(parameter, context, random):
    if parameter.is_flag:
        return parameter.name
    return f"{parameter.name}={_value(parameter, context, random)}"


def _arguments(command, context, random):
    """Return a command's required words, followed by some of its optional ones."""
    required = []
    optional = []
    for parameter in parameters(command):
        if parameter.form is Syntax.REST:
            optional = [random.choice(NAMES)]
        elif parameter.form is Syntax.REQUIRED:
            required.append(_value(parameter, context, random))
        elif parameter.form is Syntax.FIELDS:
            optional += _open_fields(command, context, random)
        elif random.random() < _chance_of_option(parameter, context.state):
            optional.append(_option(parameter, context, random))
    return [*required, *optional]


def random_line(fight, random, avoid=()):
    """Return a line that may or may not be legal. No verb in `avoid` is drawn."""
    if random.random() < OFFERS:
        ready = [offer.line for offer in fight.offers() if offer.ready]
        if ready:
            return random.choice(ready)
    if not fight.state.round and random.random() < 0.3:
        return "start"
    commands = [each for each in fight.system.commands if each.verb not in avoid]
    weights = [USUAL.get(each.verb, OTHER_WEIGHT) for each in commands]
    (command,) = random.choices(commands, weights)
    words = [command.verb, *_arguments(command, fight.context, random)]
    if random.random() < 0.03:
        words.append("force")
    return " ".join(words)


def line_among_triggers(fight, random, avoid=()):
    """Return a random line for a fight in which features are often given, and offers taken."""
    draw = random.random()
    if draw < FEATURES:
        return random_feature(fight, random)
    offers = [each for each in fight.offers() if each.line.startswith(("take", "skip"))]
    if offers and draw < FEATURES + TAKEN:
        offer = random.choice(offers)
        if offer.ready:
            return offer.line
        return offer.line + random.choice(fight.state.everyone).tag
    return random_line(fight, random, avoid)


def play(fight, seed, count, avoid=(), thrown=None, draw=random_line):
    """Yield each line from `draw` that goes through, until `count` have.

    `thrown` holds the line's dice.
    """
    random = Random(seed)
    roller = seeded(Random(seed))
    if thrown is None:
        thrown = []

    def dice(roll):
        result = roller(roll)
        thrown.append(result)
        return result

    done = 0
    for _ in range(count * 30):
        line = draw(fight, random, avoid)
        before = fight.state
        thrown.clear()
        try:
            fight.perform(line, dice)
        except Refused:
            assert fight.state is before
            continue
        yield line
        done += 1
        if done == count:
            return
    raise AssertionError(f"Only {done} of {count} random commands were legal.")
