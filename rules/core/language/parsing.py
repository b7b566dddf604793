"""From a typed line to an order."""

from typing import Any

import attrs

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import BadField, Incomplete, Refused
from fracas.rules.core.basics.words import advice, fold, nearest, printable
from fracas.rules.core.language.declaring import (
    BaseCommand,
    Parameter,
    Request,
    Syntax,
    parameters,
    usage,
)
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.tokens import Token, tokens
from fracas.rules.core.questions import Answer, DiceResult
from fracas.rules.core.state import PARTY, Id, State

# What a player may call out in place of the dice.
CALLS = ("total", "natural", "result")


def parse(line: str, context: Context) -> Request:
    if len(line) > limits.LINE_LENGTH:
        raise Refused(f"A command has at most {limits.LINE_LENGTH:,} characters.")
    return PartialRequest.of(printable(line), context).order()


def _verb(word: str, context: Context) -> type[BaseCommand]:
    verbs = context.system.verbs
    if fold(word) not in verbs:
        raise Refused(f"There is no command called “{word}”.{advice(word, verbs)}")
    return verbs[fold(word)]


def _read(parameter: Parameter, token: Token, context: Context) -> Any:
    """A word's value: through the fight if it must be looked up, else by its type alone."""
    texts = [part for part in token.parts if part] if parameter.many else [token.text]
    lookup = parameter.lookup
    try:
        if lookup is None:
            return fields.reader(parameter.annotation)(texts if parameter.many else texts[0])
        if parameter.many:
            values = [value for text in texts or [""] for value in lookup.read_all(text, context)]
        else:
            values = [lookup.read(texts[0], context)]
        for refine in filter(callable, fields.notes(parameter.annotation)):
            values = [refine(value) for value in values]
    except BadField as bad:
        raise bad.within(parameter.name) from None
    return tuple(values) if parameter.many else values[0]


class PartialRequest:
    """An order as far as it has been typed."""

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
        self._open: dict[str, str] = {}

    @classmethod
    def of(cls, line: str, context: Context) -> "PartialRequest":
        words = tokens(line)
        first = next(words, None)
        if first is None:
            raise Incomplete("Type a command.")
        draft = cls(_verb(line[first.start : first.end], context), context)
        for token in words:
            if rest := draft.rest:
                draft.values[rest.field] = line[token.start :].strip()
                break
            if token.unclosed:
                raise Incomplete("A double quote is left open.")
            draft._take(token)
        return draft

    @property
    def unfilled(self) -> list[Parameter]:
        return [
            each
            for each in self._parameters
            if each.field not in self.values or each.form is Syntax.REPEATS
        ]

    @property
    def wanted(self) -> Parameter | None:
        """The positional argument that must come next."""
        return next((each for each in self.unfilled if each.form is Syntax.REQUIRED), None)

    @property
    def rest(self) -> Parameter | None:
        return None if self.wanted else self._of_form(Syntax.REST)

    def parameter(self, key: str) -> Parameter | None:
        """The argument, or the system's choice, that is typed as `key=`."""
        for each in self._parameters:
            if each.name == key and each.form is not Syntax.FIELDS:
                return each
        form = self.context.system.choices.get(key.partition(".")[0])
        return Parameter(key, form.annotation, Syntax.OPTION) if form else None

    def order(self) -> Request:
        for each in self.unfilled:
            if each.default is attrs.NOTHING:
                raise Incomplete(f"{each.label} is missing: {usage(self.command, brief=True)}")
        if open_fields := self._of_form(Syntax.FIELDS):
            self.values[open_fields.field] = self._open
        state = self.context.state
        throws = [
            *self._throws,
            *(
                called_out(each, state, self.values.get("by") or state.active)
                for each in self._numbers
            ),
        ]
        if self._called:
            throws = [_call(self._called), *throws]
        return Request(
            self.command(**self.values), self._force, tuple(throws), tuple(self._answers)
        )

    def _of_form(self, form: Syntax) -> Parameter | None:
        return next((each for each in self._parameters if each.form is form), None)

    def _take(self, token: Token) -> None:
        if token.key:
            self._take_keyed(token)
        elif wanted := self.wanted:
            self._fill_wanted(wanted, token)
        elif token.quoted or not self._take_flag(fold(token.text)):
            self._take_bare(token)

    def _fill_wanted(self, wanted: Parameter, token: Token) -> None:
        try:
            self._fill(wanted, token)
        except BadField as bad:
            is_a_name = any(
                fold(each.name) == fold(token.text)
                for each in self.context.state.combatants.values()
            )
            raise (
                Refused(f"{bad} Several names are joined by commas.") if is_a_name else bad
            ) from None

    def _fill(self, parameter: Parameter, token: Token) -> None:
        value = _read(parameter, token, self.context)
        if parameter.form is Syntax.REPEATS:
            value = self.values.get(parameter.field, parameter.default) + value
        elif parameter.field in self.values:
            raise Refused(f"{parameter.name} is given twice.")
        self.values[parameter.field] = value

    def _take_keyed(self, token: Token) -> None:
        key, parameter = token.key, self.parameter(token.key)
        if parameter in self._parameters:
            self._fill(parameter, token)
        elif parameter:
            name, _, nth = key.partition(".")
            value = _read(parameter, token, self.context)
            self._answers.append(Answer(name, value, fields.read(int, nth or 1)))
        elif key == "roll":
            self._throws += [DiceResult(fields.read(int, part)) for part in token.parts]
        elif key in CALLS:
            self._called[key] = token.text
        elif self._of_form(Syntax.FIELDS):
            self._take_field(key, token.text)
        else:
            raise self._stray(key)

    def _take_field(self, key: str, text: str) -> None:
        if key in self._open:
            raise Refused(f"{key} is given twice.")
        self._open[key] = text

    def _take_flag(self, word: str) -> bool:
        choice = self.context.system.choices.get(word)
        if flag := next(
            (each for each in self._parameters if each.is_flag and each.name == word), None
        ):
            self.values[flag.field] = (
                True if flag.form is Syntax.FLAG else self.values.get(flag.field, 0) + 1
            )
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
        return (
            fields.core_type(self.command.open_fields(self.context).get(fields.key(word))) is bool
        )

    def _stray(self, word: str) -> Refused:
        known = [
            *(
                each.name if each.is_flag else f"{each.name}="
                for each in self.unfilled
                if not each.is_bare
            ),
            *(
                word
                for each in self.unfilled
                if each.is_bare
                for word in fields.allowed(each.annotation)
            ),
            *(
                name if self._is_flag_field(name) else f"{name}="
                for name in self.command.open_fields(self.context)
            ),
            *("force", "roll=", *self.context.system.choices),
        ]
        near = nearest(word, known)
        hint = f"Did you mean {near}?" if near else "A name with spaces goes in double quotes."
        return Refused(
            f"{self.command.verb} does not take “{word}”. {hint} Usage: {usage(self.command, brief=True)}"
        )


def calls_totals(state: State, who: Id | None) -> bool:
    """Only players call out totals: for the GM's own creatures Fracas does the adding."""
    return state.settings.typed == "total" and (who is None or state[who].side == PARTY)


def called_out(number: int, state: State, who: Id | None) -> DiceResult:
    """What a number that is typed for a roll stands for."""
    return DiceResult(total=number) if calls_totals(state, who) else DiceResult(number)


def parse_call(text: str) -> DiceResult:
    """What a player calls out, typed by itself: `success`, or `total=15 natural=17`."""
    return _call({token.key or "result": token.text for token in tokens(printable(text))})


def _call(words: dict[str, str]) -> DiceResult:
    throw = fields.read(DiceResult, words)
    if throw == DiceResult():
        raise Incomplete("The number is missing.")
    return throw
