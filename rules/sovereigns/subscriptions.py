"""The game's own rules, each with the moment that it answers, in the order in which they run."""

from fracas.rules.core.deciding.moments import Rule
from fracas.rules.sovereigns import auras, budget, harm, intents, moments, morale, phases

RULES = (
    Rule("Sovereign Actions", "round start", budget.refresh_actions),
    Rule("Death timer", "turn start", harm.recall_death_timer),
    Rule("Heart", "turn start", harm.move_vigor),
    Rule("Lost turn", "turn start", intents.lose_turn),
    Rule("Declarations", "turn start", intents.recall_what_is_due),
    Rule("Auras", "turn start", auras.recall_as_a_turn_starts),
    Rule("Auras", "moves", auras.recall_on_entering),
    Rule("Declarations", "turn end", intents.lapse),
    Rule("Declarations", "round end", intents.drop_those_of_the_absent),
    Rule("Disruption", "takes damage", harm.force_disruption),
    Rule("Phases", moments.STAYS_UP, phases.advance),
    Rule("Morale", moments.STAYS_UP, morale.after_a_wound),
    Rule("Declarations", moments.DROPS_OUT, intents.drop_those_of_the_gone),
    Rule("Morale", moments.DROPS_OUT, morale.after_a_loss),
)
