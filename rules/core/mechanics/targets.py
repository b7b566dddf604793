"""Targets that no attack may have, in any game."""

from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.state import GONE, Id


def require_another(scene: Scene, attacker: Id, target: Id) -> None:
    """Forbid an attack on oneself."""
    if attacker == target:
        scene.forbid(f"{scene[attacker].name} is the attacker. Pick another target, or say by=WHO.")


def require_present(scene: Scene, target: Id) -> None:
    """Forbid an attack on one who is out of the fight."""
    if scene[target].status in GONE:
        scene.forbid(f"{scene[target].name} is {scene[target].status}, and out of the fight.")
