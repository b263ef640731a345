"""What is stored about challenges and rivalries."""
