import pytest

from harness import pyramids


@pytest.fixture
def globe(start, tmp_path):
    """The client of a daemon that shows a white world of 16 levels, and may go anywhere."""
    return start(pyramids.write_globe(tmp_path), "--set", "clamp=false").client


@pytest.fixture
def refuse(client):
    """refuse(path) gives the error of a load, once it has seen that the old map stays up."""
    def refuse(path, **params):
        before = client.call("status")["map"]
        error = client.refused("load", path=path, **params)
        assert client.call("status")["map"] == before
        return error
    return refuse
