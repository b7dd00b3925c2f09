"""Readers of map files: pictures, and Universal VTT."""
