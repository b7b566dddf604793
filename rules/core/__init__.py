"""What every rule system shares. It knows none of them by name."""
