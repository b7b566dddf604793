"""House rules: where the game leaves a gap that a table might fill another way."""

from typing import Annotated, ClassVar

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import Settings
from fracas.rules.core.triggers.wording import Wording
from fracas.rules.steel import wording


@frozen(kw_only=True)
class House(Settings):
    """The settings of a Draw Steel fight. Each default is our reading of a gap in the book."""

    WORDING: ClassVar[Wording] = wording.WORDING

    bleeding_bypasses: Annotated[bool, "Whether bleeding passes temporary Stamina by"] = True
    spent_flank: Annotated[
        bool, "Whether someone who has spent their triggered action still flanks"
    ] = True
    dying_feed_malice: Annotated[bool, "Whether dying heroes count towards each round's Malice"] = (
        True
    )
    opportunity_net: Annotated[
        bool, "Whether an edge cancels the bane that would forbid an opportunity attack"
    ] = True
