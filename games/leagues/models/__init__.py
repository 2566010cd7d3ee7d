from games.leagues.models.fixtures import Entry, Fixture, Outcome, Participant, sides_of
from games.leagues.models.history import Act, Alias, Confirmation, Draft, Flag, Login
from games.leagues.models.leagues import League, Member, Round, Season

__all__ = [
    "Act",
    "Alias",
    "Confirmation",
    "Draft",
    "Entry",
    "Fixture",
    "Flag",
    "League",
    "Login",
    "Member",
    "Outcome",
    "Participant",
    "Round",
    "Season",
    "sides_of",
]
