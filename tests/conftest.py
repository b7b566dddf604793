import pytest

from fracas.app.playing import collector


def pytest_collection_finish():
    """Tune the garbage collector as the program does, which saves a good part of a run."""
    collector.collect_rarely()
    collector.ignore_what_exists()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real library or the real fights."""
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "home"))
    # No key that a test presses may reach the internet.
    monkeypatch.setenv("FRACAS_PUBLISHED", str(tmp_path / "published"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"
