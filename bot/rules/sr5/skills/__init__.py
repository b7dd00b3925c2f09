"""Tests by name: what their words mean on a sheet, and the pool and limit that follow."""
