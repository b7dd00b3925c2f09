import pytest

from tests.support.matrix import RUN


@pytest.fixture
def run(table):
    table(RUN)
    return table
