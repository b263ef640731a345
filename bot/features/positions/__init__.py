"""Advice on a game that is really played elsewhere, whose hidden cards are named as they show."""
