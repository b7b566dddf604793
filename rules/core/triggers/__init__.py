"""The one engine for triggers, zones and countdowns. What they do is ordinary commands."""
