"""One ranked deal a day for each group and for the world, its morning post, and past days."""
