"""Starting, supervising and stopping the process; its health and its logs."""
