"""A group's tournaments, races and knockouts: planning, running, linking groups and moderating."""
