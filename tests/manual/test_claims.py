"""The commands beside the books' claims still run."""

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


@pytest.mark.skipif(not shutil.which("bash"), reason="The page's commands are for a shell")
@pytest.mark.parametrize(("system", "row"), LAST_ROWS)
def test_a_claims_command_gives_a_forecast(system, row):
    script = f'fracas() {{ {shlex.join(FRACAS)} "$@"; }}\n{PRELUDE}claim {system} {row} --runs 2'
    assert (
        "party win"
        in subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout
    )
