import pytest
from hypothesis import HealthCheck, settings

from tests.support.discord_sim import held_open, simulated_server
from tests.support.terminal import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def table():
    """The terminal table, with nothing started."""
    terminal = Terminal()
    yield terminal
    terminal.close()


@pytest.fixture
def stored_table(tmp_path):
    """The terminal table on a database file, so that it can `restart()`."""
    terminal = Terminal(tmp_path / "table.db")
    yield terminal
    terminal.close()


@pytest.fixture
async def server(tmp_path):
    """A simulated Discord server with the bot in it."""
    async with held_open(simulated_server(tmp_path / "bot.db")) as simulated:
        yield simulated
