"""The game of Spider: rules, deals, notation and scores. No I/O and no clock."""
