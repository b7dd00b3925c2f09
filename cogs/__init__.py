"""The slash commands, one family a file: options in, request out."""

from importlib import import_module
from pkgutil import iter_modules

from discord.ext import commands


def all_cogs() -> list[commands.Cog]:
    """One of each cog that a module of this package defines."""
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return [
        kind()
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, commands.Cog) and kind.__module__ == module.__name__
    ]
