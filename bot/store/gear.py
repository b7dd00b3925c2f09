"""A user's own weapons."""

from bot.model.gear import OwnWeapon
from bot.model.names import fold
from bot.store.database import Database, Statement


async def owned_by(database: Database, user: int) -> list[OwnWeapon]:
    sql = "SELECT name, rules, stats FROM gear WHERE user = ? ORDER BY key"
    return [OwnWeapon(*row) for row in await database.query(sql, user)]


def save(user: int, weapon: OwnWeapon) -> Statement:
    sql = "INSERT OR REPLACE INTO gear (user, key, name, rules, stats) VALUES (?, ?, ?, ?, ?)"
    return sql, (user, fold(weapon.name), weapon.name, weapon.rules, weapon.stats)


def delete(user: int, weapon: OwnWeapon) -> Statement:
    return "DELETE FROM gear WHERE user = ? AND key = ?", (user, fold(weapon.name))


def delete_all(user: int) -> Statement:
    return "DELETE FROM gear WHERE user = ?", (user,)
