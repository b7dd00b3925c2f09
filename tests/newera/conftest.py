import pytest


@pytest.fixture
def duel(table):
    """Ann (+0 with everything, first to act) against Bo (Passive Agility 10, 100 HP), who does not react."""

    def start(ann="", bo="", blade="damage=1d100 type=slashing", *, order="plain", rolled=True):
        bo = bo if "hp=" in bo else f"hp=100 {bo}"
        table(f"""
            /combat start rules:newera
            /combat add name:Ann stats:"hp=100 {ann}" player:@ann
            /weapon add name:Blade stats:"{blade}" as:Ann
            /combat add name:Bo stats:"{bo}" weapons:longsword player:@bo
            /defend order:{order} as:Bo
            /defend order:plain as:Ann
        """)
        if rolled:
            table("dice 20 | 1\n/combat next")
        return table

    return start
