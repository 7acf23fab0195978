"""A practice question in a page: its HTML, and in `assets/` its scripts."""
