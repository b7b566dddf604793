"""What the subcommands print alike."""

import json
import sys
from collections.abc import Iterable


def print_json(value: object) -> None:
    """Print a value as indented JSON."""
    print(json.dumps(value, ensure_ascii=False, indent=2))


def warn(problems: Iterable[object]) -> None:
    """Print each problem as a warning, on standard error."""
    for problem in problems:
        print(f"warning: {problem}", file=sys.stderr)
