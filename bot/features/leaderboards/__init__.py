"""Each group's ratings, for the week and for all time, and its monthly seasons."""
