import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Keep learning files and recordings out of the checkout."""
    monkeypatch.setenv("PRAETOR_HOME", str(tmp_path / "home"))
