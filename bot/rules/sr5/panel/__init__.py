"""The pages of the private panels. `pages.py` lists them."""
