"""What the subcommands print alike."""

import json
import sys
from collections.abc import Iterable


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def warn(problems: Iterable[object]) -> None:
    for problem in problems:
        print(f"warning: {problem}", file=sys.stderr)
