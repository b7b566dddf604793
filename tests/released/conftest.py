import pytest
from released.support import unpack


@pytest.fixture
def corpus(home):
    """Makes a copy of the corpus the Fracas folder, and returns its path."""
    unpack(home)
    return home
