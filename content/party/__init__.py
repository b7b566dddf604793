"""A party between fights: its ledger, and keeping that in step with its saves."""
