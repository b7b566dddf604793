import os

import pytest


@pytest.fixture
def scale():
    """FRACAS_STRESS=100 makes each of these tests a hundred times as long."""
    return int(os.environ.get("FRACAS_STRESS", "1"))
