import pytest

CHARACTERS = """
@alice /character create name:Ghost stats:"body=4 willpower=3 edge=4" weapons:"Ares Predator V"
@bob /character create name:Doc stats:"logic=5 first-aid=4 medicine=3"
@wanda /character create name:Wisp stats:"magic=6 spellcasting=6"
"""
PARTY = """
@carol /party start
@alice /party join
@bob /party join
@wanda /party join
"""


@pytest.fixture
def party(table):
    """Carol, who has no Manage Server, runs Ghost, Doc and Wisp."""
    table(CHARACTERS + PARTY)
    return table
