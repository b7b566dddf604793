"""The commands beside the books' claims still run."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from support.program import FRACAS

PAGE = (Path(__file__).parents[2] / "docs/forecast.md").read_text("utf-8")
(PRELUDE,) = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
LAST_ROWS = [
    (system, re.findall(r"\| `(\"\$.*)` \|", section)[-1])
    for system, section in re.findall(r"`claim (\w+) …`(.*?)\n\n", PAGE, re.DOTALL)
]


def test_the_pages_claims_are_found():
    assert len(LAST_ROWS) > 0
    assert len(LAST_ROWS) == len(re.findall(r"`claim \w+ …`", PAGE))


@pytest.mark.skipif(not shutil.which("bash"), reason="The page's commands are for a shell")
@pytest.mark.parametrize(("system", "row"), LAST_ROWS)
def test_a_claims_command_gives_a_forecast(system, row):
    define_fracas = f'fracas() {{ {shlex.join(FRACAS)} "$@"; }}'
    script = f"{define_fracas}\n{PRELUDE}claim {system} {row} --runs 2 --json"
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
    forecast = json.loads(done.stdout)
    assert forecast["runs"] == 2
    assert set(forecast["wins"]) == {"party", "foes"}
    assert sum(forecast["wins"].values()) + forecast["stalemates"] == 1
