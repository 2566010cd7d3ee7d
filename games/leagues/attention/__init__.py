"""What needs an organiser: finding it, reminding the player first, and the daily digest."""

from games.leagues.attention.finding import concerns
from games.leagues.attention.topics import Concern, Topic

__all__ = ["Concern", "Topic", "concerns"]
