"""What a closed contest does to its players' ratings, and to their month's season."""
