import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Save text under a name in the test's own working folder."""
    monkeypatch.chdir(tmp_path)

    def save(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_bytes(text.encode())
        return name

    return save
