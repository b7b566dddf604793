"""The length of the stress tests."""

import os

import pytest


@pytest.fixture
def scale():
    """Return the factor by which FRACAS_STRESS lengthens each of these tests."""
    return int(os.environ.get("FRACAS_STRESS", "1"))
