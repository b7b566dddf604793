"""An ability's extras: the passages that apply only if more Malice or resource is spent."""

import re
from collections import Counter
from itertools import combinations
from textwrap import shorten

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.state import Id
from fracas.rules.steel import counters
from fracas.rules.steel.sheets import Ability, Passage, Scene

# How often each extra was bought, by its number among the ability's extras, from 1.
Bought = Counter[int]

MOST_EXTRAS = 9
_PRICE = re.compile(r"(?P<least>\d{1,3})(?P<or_more>\+)?")
_GIST = 44


def price(extra: Passage) -> int:
    """Return what an extra costs, or 0 if its cost names no number."""
    found = _PRICE.search(extra.cost)
    return int(found["least"]) if found else 0


def _is_repeatable(extra: Passage) -> bool:
    found = _PRICE.search(extra.cost)
    return bool(found and found["or_more"])


def _for_sale(ability: Ability) -> dict[int, Passage]:
    numbered = enumerate(ability.extras[:MOST_EXTRAS], 1)
    return {number: extra for number, extra in numbered if price(extra)}


def applies(ability: Ability, passage: Passage, bought: Bought) -> bool:
    """Return whether a passage holds for this use: it has no price, or it was bought."""
    return not price(passage) or bool(bought[ability.extras.index(passage) + 1])


def bought_with(ability: Ability, amount: int) -> Bought:
    """Return the fewest extras that cost just this much, or else all that it covers in order."""
    for_sale = _for_sale(ability)
    for count in range(1, len(for_sale) + 1):
        for numbers in combinations(for_sale, count):
            if sum(price(for_sale[number]) for number in numbers) == amount:
                return Counter(numbers)
    bought: Bought = Counter()
    for number, extra in for_sale.items():
        times = amount // price(extra)
        if not _is_repeatable(extra):
            times = min(times, 1)
        if times:
            bought[number] = times
            amount -= times * price(extra)
    return bought


def offer(scene: Scene, who: Id, ability: Ability, bought: Bought) -> int:
    """Offer each extra that is left and affordable. Add those taken, and return what they cost."""
    for_sale = _for_sale(ability)
    paid = 0
    while for_sale:
        left = {
            number: extra
            for number, extra in for_sale.items()
            if not bought[number] or _is_repeatable(extra)
        }
        funds = counters.funds(scene.state, who)
        labels = [_label(number, extra) for number, extra in left.items() if price(extra) <= funds]
        answer = scene.choose("extra", who, tuple(labels))
        if not answer:
            break
        number = _number_in(answer)
        if number not in left:
            raise Refused(f"{ability.name} has no extra “{answer}” left to buy.")
        counters.pay(scene, who, price(left[number]), ability.name)
        paid += price(left[number])
        bought[number] += 1
    return paid


def _label(number: int, extra: Passage) -> str:
    """Return the answer that buys an extra. Only its number counts: the rest is for the GM."""
    words = " ".join(re.findall(r"[\w+<'-]+", extra.text))
    return f"{number} ({extra.cost}) {shorten(words, _GIST, placeholder='…')}".strip()


def _number_in(answer: str) -> int:
    first = answer.partition(" ")[0]
    return int(first) if first.isdecimal() and len(first) == 1 else 0
