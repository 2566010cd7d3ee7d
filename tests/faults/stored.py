"""Prints what the run left in the database. It is run by `red7 shell`."""

import json
from collections import defaultdict

from bot.models import Update
from games.leagues.models import Fixture, Season
from games.leagues.scoring.standings import standings
from games.matches.models import Match, Step
from games.matches.replay import exported
from games.notices.models import Notice


def matches():
    steps = defaultdict(list)
    rows = Step.objects.order_by("number").values_list("round__match", "cause", "at")
    for match, cause, at in rows.iterator():
        steps[match].append((cause, at.timestamp()))
    for match in Match.objects.select_related("group").iterator():
        yield exported(match) | {
            "league": match.league_name,
            "begun": match.begun_at.timestamp(),
            "steps": steps[match.pk],
            "people": [seat.player.telegram_id for seat in match.seating],
            "charged": [seat.time_used.total_seconds() for seat in match.seating],
        }


def fixture(row: Fixture):
    places = [(part.player.telegram_id, part.place) for part in row.participants.all()]
    return {"match": row.match_id, "outcome": row.outcome, "places": places}


def seasons():
    for season in Season.objects.select_related("league"):
        rounds = [
            {
                "due": each.deadline.timestamp() - each.days * 24 * 3600,
                "fixtures": list(map(fixture, each.fixtures.all())),
            }
            for each in season.rounds.order_by("number")
        ]
        table = [
            (row.entry.player.telegram_id, row.played, row.wins, float(row.points), row.rank)
            for row in standings(season)[0]
        ]
        champions = season.entries.filter(champion=True).values_list("player__telegram_id")
        yield {
            "league": season.league.name,
            "ended": bool(season.ended_at),
            "rounds": rounds,
            "standings": table,
            "champions": [each for (each,) in champions],
        }


failed = [
    f"{row}: {row.error}"
    for model in (Update, Notice)
    for row in model.objects.filter(state=model.State.FAILED)
]
print(json.dumps({"matches": list(matches()), "seasons": list(seasons()), "set aside": failed}))
