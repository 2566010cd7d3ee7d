"""What 0.1.0 kept of people is brought in line with what the services now see to."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command
from django.db.transaction import atomic

from games.accounts.erasure import forget
from games.leagues.models import Act, Member
from games.leagues.services import organisers
from games.players.models import Player
from games.players.services import meet_player
from tests.games.leagues.office import BY, Office


def test_old_logs_reasons_bans_and_suspended_organisers(transactional_db, admin_user):
    office = Office(None)
    league = office.found(["Ann", "Bob", "Cat"])
    ann, bob, cat = office.players.values()
    organisers.add(office.member("Bob"), BY)
    Member.objects.filter(player=bob).update(status="suspended")
    for row, said in (
        (ann, "Rename: Asked to"),
        (cat, "Ban: Cat cheats"),
        (bob.memberships.get(), ""),
    ):
        LogEntry.objects.log_actions(admin_user.pk, [row], CHANGE, said, single_object=True)
    Act.objects.create(league=league, verb="suspended", about=cat, reason="Cat cheats")
    Act.objects.create(league=league, verb="suspended", about=bob, reason="Rude to Ann")
    Player.objects.filter(pk=cat.pk).update(name="", banned=True)

    call_command("migrate", "leagues", "0002", verbosity=0)
    call_command("migrate", verbosity=0)

    assert not LogEntry.objects.exists()
    assert [(act.about, act.reason) for act in Act.objects.filter(verb="logged")] == [
        (ann, "Rename: Asked to")
    ]
    assert list(league.organisers.all()) == [office.organiser]
    assert not Player.objects.filter(telegram_id=cat.telegram_id).exists()
    assert meet_player(cat.telegram_id, name="Cat", username="", language="").banned
    Player.objects.filter(pk=ann.pk).update(name="Renamed")
    atomic(forget)(ann)
    assert set(Act.objects.values_list("reason", flat=True)) == {"", BY.reason, "Rude to …"}
