import pytest

from harness.plans import write_site, write_svg


@pytest.fixture
def plan(client, tmp_path):
    """plan(body, box=..., attributes=...) shows that SVG, and gives the client."""
    def plan(body, **options):
        client.call("load", path=write_svg(tmp_path, body, **options))
        return client
    return plan


@pytest.fixture
def site(client, tmp_path):
    """site(head, Ground=body, ...) does the same for a site."""
    def site(head="", **floors):
        client.call("load", path=write_site(tmp_path, head, **floors))
        return client
    return site
