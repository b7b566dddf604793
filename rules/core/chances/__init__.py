"""Exact odds and forecasts. They have no rules of their own: they give ordinary commands."""
