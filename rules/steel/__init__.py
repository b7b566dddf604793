"""Draw Steel, by MCDM Productions."""
