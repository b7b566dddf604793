import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real library or the real fights."""
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "home"))
    # No key that a test presses may reach the internet.
    monkeypatch.setenv("FRACAS_PUBLISHED", str(tmp_path / "published"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"
