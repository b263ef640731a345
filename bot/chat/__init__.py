"""What features build their commands and messages from, and the router that runs them."""
