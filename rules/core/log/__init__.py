"""Events as the sentences of the log."""
