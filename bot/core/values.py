"""The values of `bot.contests` that a front end may hold. It may not import that package."""

from bot.contests.contest import LONGEST_CONTEST, WORLD, Kind, Order, State, Terms, Venue
from bot.contests.entries import Entry, Result
from bot.contests.groups import Group
from bot.contests.jobs import TellGroup, UpdatePosts
from bot.contests.ranking import Page, Row
from bot.contests.summaries import ContestDetails, ContestSummary, Standings

__all__ = [
    "LONGEST_CONTEST",
    "WORLD",
    "ContestDetails",
    "ContestSummary",
    "Entry",
    "Group",
    "Kind",
    "Order",
    "Page",
    "Result",
    "Row",
    "Standings",
    "State",
    "TellGroup",
    "Terms",
    "UpdatePosts",
    "Venue",
]
