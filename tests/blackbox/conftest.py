import pytest
from service import Service


@pytest.fixture(scope="session")
def server():
    with Service("--workers", 2) as service:
        yield service
