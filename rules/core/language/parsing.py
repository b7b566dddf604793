"""Reads a typed line as a request."""

from collections import deque
from typing import Any

import attrs

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import BadField, Incomplete, Refused
from fracas.rules.core.basics.words import advice, fold, nearest, printable
from fracas.rules.core.dice import Formula
from fracas.rules.core.language.declaring import (
    BaseCommand,
    Command,
    Parameter,
    Request,
    Syntax,
    parameters,
    usage,
)
from fracas.rules.core.language.long_names import is_leading_count, name_length
from fracas.rules.core.language.lookups import NOBODY, Context, HowMany, Somebody
from fracas.rules.core.language.several import Unbound
from fracas.rules.core.language.tokens import Token, tokens
from fracas.rules.core.mechanics.roster import TAGS
from fracas.rules.core.questions import Answer, Decision, DiceResult
from fracas.rules.core.state import PARTY, Id, State

# What a player may call out in place of the dice.
CALLS = ("total", "natural", "result")


def parse(line: str, context: Context) -> Request:
    """Return the request that a line spells, or raise Refused."""
    if len(line) > limits.LINE_LENGTH:
        raise Refused(f"A command has at most {limits.LINE_LENGTH:,} characters.")
    return PartialRequest.of(printable(line), context).request()


def parse_stored(line: str, context: Context) -> Request:
    """Return the request that a step keeps. With an id for each of `all`, it may be any length."""
    return PartialRequest.of(line, context).request()


def _verb(word: str, context: Context) -> type[BaseCommand]:
    verbs = context.system.verbs
    if fold(word) not in verbs:
        raise Refused(f"There is no command called “{word}”.{advice(word, verbs)}")
    return verbs[fold(word)]


def _read(parameter: Parameter, token: Token, context: Context) -> Any:
    """Return a word's value: through the fight if it is looked up, else by its type alone."""
    try:
        if parameter.many:
            return _read_several(parameter, [part for part in token.parts if part], context)
        if parameter.lookup:
            return _refined(parameter, parameter.lookup.read(token.text, context))
        return fields.reader(parameter.annotation)(token.text)
    except BadField as bad:
        raise bad.within(parameter.name) from None


def _read_several(parameter: Parameter, texts: list[str], context: Context) -> Any:
    lookup = parameter.lookup
    if lookup is None:
        return fields.reader(parameter.annotation)(texts)
    values = []
    # With no text at all, the lookup is given an empty one, to refuse in its own words.
    for text in texts or [""]:
        values += lookup.read_all(text, context)
    return tuple(_refined(parameter, value) for value in values)


def _refined(parameter: Parameter, value: Any) -> Any:
    """Return a value that was looked up, after the checks in its parameter's annotation."""
    for note in fields.notes(parameter.annotation):
        if callable(note):
            value = note(value)
    return value


class PartialRequest:
    """A request as far as it has been typed."""

    def __init__(self, command: type[BaseCommand], context: Context) -> None:
        self.command = command
        self.context = context
        self.values: dict[str, Any] = {}
        self._parameters = parameters(command)
        self._force = False
        self._throws: list[DiceResult] = []
        self._numbers: list[int] = []
        self._called: dict[str, str] = {}
        self._answers: list[Answer] = []
        self._decisions: list[Decision] = []
        self._formulas: dict[str, Formula] = {}
        self._open: dict[str, str] = {}

    @classmethod
    def of(cls, line: str, context: Context) -> "PartialRequest":
        """Read as much of a request as the line holds."""
        words = tokens(line)
        first = next(words, None)
        if first is None:
            raise Incomplete("Type a command.")
        partial = cls(_verb(line[first.start : first.end], context), context)
        remaining = deque(words)
        while remaining:
            rest = partial.rest
            if rest:
                partial.values[rest.field] = line[remaining[0].start :].strip()
                break
            if partial._take_count(line, remaining) or partial._take_end_of_range(remaining):
                continue
            token = partial._pop_argument(line, remaining)
            if token.unclosed:
                raise Incomplete("A double quote is left open.")
            partial._take(token)
        return partial

    @property
    def unfilled(self) -> list[Parameter]:
        """Return the parameters that can still take a value."""
        return [
            each
            for each in self._parameters
            if each.field not in self.values or each.form is Syntax.REPEATS
        ]

    @property
    def wanted(self) -> Parameter | None:
        """Return the positional argument that must come next, if any."""
        for parameter in self._parameters:
            if parameter.form is Syntax.REQUIRED and parameter.field not in self.values:
                return parameter
        return None

    @property
    def rest(self) -> Parameter | None:
        """Return the parameter that takes the rest of the line, if its turn has come."""
        return None if self.wanted else self._of_form(Syntax.REST)

    def parameter(self, key: str) -> Parameter | None:
        """Return the argument, or the system's choice, that is typed as `key=`."""
        for each in self._parameters:
            if each.name == key and each.form is not Syntax.FIELDS:
                return each
        choice = self.context.system.choices.get(key.partition(".")[0])
        return Parameter(key, choice.annotation, Syntax.OPTION) if choice else None

    def request(self) -> Request:
        """Return the finished request, or raise Incomplete if an argument is missing."""
        for each in self.unfilled:
            if each.default is attrs.NOTHING:
                raise Incomplete(f"{each.label} is missing: {usage(self.command, brief=True)}")
        open_fields = self._of_form(Syntax.FIELDS)
        if open_fields:
            self.values[open_fields.field] = self._open
        throws = self._table_dice()
        command = self.command(**self.values)
        return Request(
            command,
            force=self._force,
            throws=throws,
            answers=tuple(self._answers),
            decisions=tuple(self._decisions),
            formulas=self._formulas,
        )

    def _table_dice(self) -> tuple[DiceResult, ...]:
        """Return the results that were typed: a call, then `roll=`, then bare numbers."""
        state = self.context.state
        roller = self.values.get("by") or state.active
        results = []
        if self._called:
            results.append(_call(self._called))
        results += self._throws
        results += [called_out(number, state, roller) for number in self._numbers]
        return tuple(results)

    def _of_form(self, form: Syntax) -> Parameter | None:
        for parameter in self._parameters:
            if parameter.form is form:
                return parameter
        return None

    def _take_count(self, line: str, words: deque[Token]) -> bool:
        """Take a count that stands before a library's name or after it, if one comes next."""
        name = next((each for each in self._parameters if each.is_from_the_library), None)
        if name is None:
            return False
        count = next((each for each in self.unfilled if isinstance(each.lookup, HowMany)), None)
        if count is None:
            return False
        if name.field in self.values:
            is_count = words[0].is_plain and words[0].text.isdecimal()
        else:
            is_count = is_leading_count(line, list(words), name.options(self.context))
        if is_count:
            self.values[count.field] = _read(count, words.popleft(), self.context)
        return is_count

    def _take_end_of_range(self, words: deque[Token]) -> bool:
        """Take the `-e` of `Brand -e`, which is what `a-e` becomes once the a is spelt out."""
        word = words[0]
        if not (self.values and word.is_plain and word.text[:1] == "-" and word.text[1:] in TAGS):
            return False
        field = next(reversed(self.values))
        last = next(each for each in self._parameters if each.field == field)
        if not (last.many and isinstance(last.lookup, Somebody)):
            return False
        named = self.values[field]
        if isinstance(named[-1], Unbound):
            return False
        text = self.context.state[named[-1]].tag + words.popleft().text
        self.values[field] = tuple(dict.fromkeys(named + _read_several(last, [text], self.context)))
        return True

    def _pop_argument(self, line: str, words: deque[Token]) -> Token:
        """Remove and return the next word. The words of a name from the library come as one."""
        wanted = self.wanted
        if not (wanted and wanted.spans_words and words[0].is_plain):
            return words.popleft()
        names = wanted.options(self.context)
        length = name_length(line, list(words), names, self._is_argument, self._known_words())
        name = [words.popleft() for _ in range(length)]
        start = name[0].start
        end = name[-1].end
        return Token(key="", parts=(line[start:end],), start=start, last=start, end=end)

    def _is_argument(self, word: str) -> bool:
        """Return whether the command would take that word, with no key, after its name."""
        if fold(word) in self._known_words():
            return True
        return any(each.is_bare and each.fits(word) for each in self.unfilled)

    def _take(self, token: Token) -> None:
        if token.key:
            self._take_keyed(token)
            return
        wanted = self.wanted
        if wanted:
            self._fill_wanted(wanted, token)
        elif token.quoted or not self._take_flag(fold(token.text)):
            self._take_bare(token)

    def _fill_wanted(self, wanted: Parameter, token: Token) -> None:
        try:
            self._fill(wanted, token)
        except BadField as bad:
            names = [fold(each.name) for each in self.context.state.combatants.values()]
            if fold(token.text) in names:
                raise Refused(f"{bad} Several names are joined by commas.") from None
            raise

    def _fill(self, parameter: Parameter, token: Token) -> None:
        if issubclass(self.command, Command) and parameter.takes_dice(token.text):
            self._formulas[parameter.field] = Formula.named(token.text)
            value = 0  # It stands in until the dice are rolled.
        else:
            value = _read(parameter, token, self.context)
        if parameter.form is Syntax.REPEATS:
            value = self.values.get(parameter.field, parameter.default) + value
        elif parameter.field in self.values:
            raise Refused(f"{parameter.name} is given twice.")
        self.values[parameter.field] = value

    def _take_keyed(self, token: Token) -> None:
        key = token.key
        parameter = self.parameter(key)
        if parameter in self._parameters:
            self._fill(parameter, token)
        elif parameter:
            name, _, nth = key.partition(".")
            value = _read(parameter, token, self.context)
            self._answers.append(Answer(name, value, fields.read(int, nth or 1)))
        elif key == "roll":
            self._throws += [DiceResult(fields.read(int, part)) for part in token.parts]
        elif key in ("take", "skip") and len(token.parts) >= 3:
            self._take_decision(token)
        elif key in CALLS:
            self._called[key] = token.text
        elif self._of_form(Syntax.FIELDS):
            self._take_field(key, token.text)
        else:
            raise self._stray(key)

    def _take_decision(self, token: Token) -> None:
        """Take a step's record of a trigger that was taken or skipped: see `spelling`."""
        name, *names = token.parts
        try:
            ids = [
                None if each == NOBODY else Somebody().read(each, self.context) for each in names
            ]
        except Refused:
            return  # A correction has taken one of them out, and the command stands without them.
        owner, them, *targets = ids
        picked = tuple(who for who in targets if who)
        self._decisions.append(Decision(name, owner, them, token.key == "take", picked))

    def _take_field(self, key: str, text: str) -> None:
        if key in self._open:
            raise Refused(f"{key} is given twice.")
        self._open[key] = text

    def _take_flag(self, word: str) -> bool:
        """Take a word as a flag, `force` or a bare choice, and return whether it was one."""
        flags = {each.name: each for each in self._parameters if each.is_flag}
        flag = flags.get(word)
        choice = self.context.system.choices.get(word)
        if flag and flag.form is Syntax.FLAG:
            self.values[flag.field] = True
        elif flag:
            self.values[flag.field] = self.values.get(flag.field, 0) + 1
        elif word == "force":
            self._force = True
        elif choice and choice.bare:
            self._answers.append(Answer(word, choice.bare))
        else:
            return False
        return True

    def _take_bare(self, token: Token) -> None:
        text = token.text
        fitting = [
            each for each in self.unfilled if each.is_bare and (each.fits(text) or token.quoted)
        ]
        if fitting:
            self._fill(fitting[0], token)
        elif self.command.rolls and all(part.isdecimal() for part in token.parts):
            self._numbers += [fields.read(int, part) for part in token.parts]
        elif self._is_flag_field(fold(text)):
            self._take_field(fold(text), "yes")
        else:
            raise self._stray(text)

    def _is_flag_field(self, word: str) -> bool:
        annotation = self.command.open_fields(self.context).get(fields.key(word))
        return fields.core_type(annotation) is bool

    def _stray(self, word: str) -> Refused:
        """Return the refusal for a word that the command does not take."""
        near = nearest(word, self._known_words())
        hint = f"Did you mean {near}?" if near else "A name with spaces goes in double quotes."
        brief_usage = usage(self.command, brief=True)
        return Refused(f"{self.command.verb} does not take “{word}”. {hint} Usage: {brief_usage}")

    def _known_words(self) -> list[str]:
        """Return the flags, keys and fixed words that the command could still take."""
        keys = []
        bare_words: list[str] = []
        for parameter in self.unfilled:
            if parameter.is_bare:
                bare_words += fields.allowed(parameter.annotation)
            elif parameter.is_flag:
                keys.append(parameter.name)
            else:
                keys.append(f"{parameter.name}=")
        open_fields = [
            name if self._is_flag_field(name) else f"{name}="
            for name in self.command.open_fields(self.context)
        ]
        return [*keys, *bare_words, *open_fields, "force", "roll=", *self.context.system.choices]


def calls_totals(state: State, who: Id | None) -> bool:
    """Return whether a number typed for someone's roll is its total.

    Only players call out totals: for the GM's own creatures Fracas does the adding.
    """
    return state.settings.typed == "total" and (who is None or state[who].side == PARTY)


def called_out(number: int, state: State, who: Id | None) -> DiceResult:
    """Return what a number that is typed for a roll stands for."""
    return DiceResult(total=number) if calls_totals(state, who) else DiceResult(number)


def parse_call(text: str) -> DiceResult:
    """Return what a player calls out, typed by itself: `success`, or `total=15 natural=17`."""
    return _call({token.key or "result": token.text for token in tokens(printable(text))})


def _call(words: dict[str, str]) -> DiceResult:
    result = fields.read(DiceResult, words)
    if result == DiceResult():
        raise Incomplete("The number is missing.")
    return result
