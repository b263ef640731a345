"""Playing one friend: a challenge to beat a result, a duel on a sealed deal, and their score."""
