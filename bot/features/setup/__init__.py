"""An admin's one panel: the home channel, what members may start, and the regular posts."""
