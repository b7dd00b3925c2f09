"""Chummer5a: saves, which hold the parts, and exports, which hold the totals."""
