"""Stat blocks as text: the layout of the books, and Chummer's text sheet."""
