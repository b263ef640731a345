"""The kinds of tournament, and how one is opened in its groups."""
