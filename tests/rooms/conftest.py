import pytest

from boxnight.whats_in_the_box.table import WhatsInTheBox


@pytest.fixture(autouse=True)
def no_model_download(monkeypatch):
    """The reader is still built when it is first needed."""
    monkeypatch.setattr(WhatsInTheBox, "warm_up", lambda self: None)
