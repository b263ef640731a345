"""The shared table: one game in a group, which any member may play."""
