"""Text and buttons: the router, the commands, their replies, and what groups are sent."""
