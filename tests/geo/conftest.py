import pytest

from harness import pyramids


@pytest.fixture
def globe(start, tmp_path):
    """The client of a daemon that shows a white world of 16 levels, and may go anywhere."""
    return start(pyramids.write_globe(tmp_path), "--set", "clamp=false").client
