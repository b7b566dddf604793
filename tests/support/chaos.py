"""Random commands, drawn from the declarations, so that a new command is covered without being listed."""

from random import Random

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
USUAL = {"go": 22, "attack": 22, "damage": 3, "cond": 4, "undo": 2, "move": 8, "finish": 0.05}
OFFERS = 0.15


def samples(system):
    return list(encounters(system, None, []))


def sample_fight(system, seed):
    encounter = samples(system)[seed % len(samples(system))]
    return encounter.fight(shipped(system), seeded(Random(seed)))


def _value(parameter, context, random):
    options = list(parameter.options(context))
    if parameter.aims:
        return ",".join(
            quote(random.choice(options or ["Nobody"]))
            for _ in range(1 + (parameter.many and random.random() < 0.15))
        )
    if isinstance(parameter.lookup, OnTheMap):
        state = context.state
        near = (
            cell_named(state[state.active].cell)
            if state.active and state[state.active].cell
            else (4, 4)
        )
        return cell_name([max(0, each + random.randint(-2, 2)) for each in near])
    if parameter.name == "size":
        return random.choice(["12x9", "9x12", "1M", "2"])
    if options:
        return quote(random.choice(options))
    if fields.core_type(parameter.annotation) is int:
        return {"xN": "x2", "+N": f"{random.randint(-3, 3):+}"}.get(
            parameter.label, str(random.randint(0, 9))
        )
    return quote(random.choice([*NAMES, "fire", "1", "2", "3"]))


def random_line(fight, random, avoid=()):
    if random.random() < OFFERS and (ready := [each.line for each in fight.offers() if each.ready]):
        return random.choice(ready)
    if not fight.state.round and random.random() < 0.3:
        return "start"
    verbs = [each for each in fight.system.commands if each.verb not in avoid]
    (verb,) = random.choices(verbs, [USUAL.get(each.verb, 0.7) for each in verbs])
    context, words, last = fight.context, [verb.verb], []
    for each in parameters(verb):
        if each.form is Syntax.REST:
            last = [random.choice(NAMES)]
        elif each.form is Syntax.REQUIRED:
            words.append(_value(each, context, random))
        elif each.form is Syntax.FIELDS:
            known = list(verb.open_fields(context).items())
            for name, annotation in random.sample(known, min(len(known), random.randint(0, 2))):
                last.append(
                    f"{name}={_value(Parameter(name, annotation, Syntax.OPTION), context, random)}"
                )
        elif random.random() < (
            0.9 if isinstance(each.lookup, OnTheMap) and fight.state.board else 0.08
        ):
            last.append(
                each.name if each.is_flag else f"{each.name}={_value(each, context, random)}"
            )
    return " ".join([*words, *last, *["force"] * (random.random() < 0.03)])


def play(fight, seed, count, avoid=(), thrown=None):
    """Yields each line that went through, until `count` have. `thrown` then holds its dice."""
    random, roller, thrown = Random(seed), seeded(Random(seed)), [] if thrown is None else thrown

    def dice(roll):
        thrown.append(roller(roll))
        return thrown[-1]

    done = 0
    for _ in range(count * 30):
        line = random_line(fight, random, avoid)
        before = fight.state
        thrown.clear()
        try:
            fight.perform(line, dice)
        except Refused:
            assert fight.state is before
            continue
        yield line
        if (done := done + 1) == count:
            return
    raise AssertionError(f"Only {done} of {count} random commands were legal.")
