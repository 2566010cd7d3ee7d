import re
from datetime import datetime, timedelta
from operator import attrgetter
from urllib.parse import parse_qsl

import pytest
from django.contrib import admin
from django.db import IntegrityError, transaction
from django.urls import reverse

from bot.models import Update
from bot.playground import Fault
from games.matches.models import Match, Round, Seat, Step
from games.notices.models import Notice
from games.players.models import Player

TO_LEAGUE = {
    "act": "league_id",
    "member": "league_id",
    "round": "season.league_id",
    "fixture": "round.season.league_id",
}


def act(client, row, action, **more):
    url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_changelist")
    return client.post(url, {"action": action, "_selected_action": row.pk, **more}, follow=True)


def text_of(response):
    return re.sub(r"<[^>]*>|\s+", " ", response.content.decode())


def test_no_page_shows_a_card_of_a_running_match(club, duel, admin_user, admin_client):
    # An account's page shows the start of its password's random salt, which can spell a card.
    admin_user.set_unusable_password()
    admin_user.save()
    admin_client.force_login(admin_user)
    duel()
    club.say(club.bob, "/play R6")
    club.tap(club.bob, "Line it up")
    club.telegram.fault = lambda method, _: (
        Fault(429, retry_after=999) if "edit" in method else None
    )
    message, button = club.find("R5", club.ann.chat)
    club.telegram.tap(club.ann, message, button.data)
    club.until(Notice.objects.filter(error__contains="999").exists)
    assert admin_client.get("/admin/").status_code == 200
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        pages = [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all()]
        for url in [reverse(f"{name}_changelist"), *pages]:
            response = admin_client.get(url)
            assert response.status_code == 200
            assert not re.findall(r"[ROYGBIV][1-7]\b", text_of(response)), url


def passes(row, lookup, value):
    """Whether a filter's parameter asks for this row, worked out without the database's help."""
    field, _, test = lookup.partition("__")
    held = attrgetter(TO_LEAGUE[row._meta.model_name] if field == "league" else field)(row)
    if test in ("gte", "lt"):
        return (held >= datetime.fromisoformat(value)) == (test == "gte")
    return str(int(held) if isinstance(held, bool) else held) == value


def test_every_filter_on_offer_lists_just_the_rows_that_it_names(club, duel, admin_client):
    duel()
    club.wait(timedelta(days=1))
    club.lobby(club.cat, options="game=words pace=live")
    for name in ("Friday League", "Sunday League"):
        club.group = club.add_group(name)
        club.settle()
        club.league(club.friends, "format=round-robin", name)
    club.telegram.block(club.dan)
    club.settle()
    club.stop()
    Player.objects.filter(name="Eve").update(banned=True)
    for model, model_admin in admin.site._registry.items():
        if model._meta.app_label == "auth":  # Django's own
            continue
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        whole = admin_client.get(url).context["cl"]
        rows = list(whole.queryset)
        assert len(whole.filter_specs) == len(model_admin.list_filter), url
        for offered in whole.filter_specs:
            if getattr(offered, "parameter_name", "") == "activity":  # see test_admin_people
                continue
            sizes = set()
            for query in (choice["query_string"] for choice in offered.choices(whole)):
                asked = parse_qsl(query.removeprefix("?"))
                wanted = {row for row in rows if all(passes(row, *each) for each in asked)}
                assert set(admin_client.get(url + query).context["cl"].queryset) == wanted, query
                sizes.add(len(wanted))
            assert len(sizes) > 1, f"these rows do not try the {offered.title} filter of {url}"


@pytest.mark.parametrize(
    "probe",
    [
        "matches/match/?rounds__deal__icontains=R7",
        "matches/match/?button_key__startswith=a",
        "notices/notice/?data__icontains=R7",
        "bot/update/?payload__contains=R7",
    ],
)
def test_an_address_cannot_probe_a_hidden_column(admin_client, probe):
    assert admin_client.get(f"/admin/{probe}").status_code == 400


def test_a_match_is_found_by_its_players_and_shows_a_score_sheet(club, duel, admin_client):
    club.ann.first_name = "<i>Ann"
    match = duel()
    club.say(club.ann, "/pass")
    for query in ("q=Bob", f"q=%23{match.pk}", "status__exact=running", f"group={match.group_id}"):
        assert f">{match}<" in admin_client.get(f"/admin/matches/match/?{query}").content.decode()
    assert f">{match}<" not in admin_client.get("/admin/matches/match/?q=Cat").content.decode()
    page = admin_client.get(f"/admin/matches/match/{match.pk}/change/")
    assert "1 +3 Y3 2 not finished Total 0 3" in " ".join(text_of(page).split())
    assert "&lt;i&gt;Ann" in page.content.decode()


def test_a_banned_player_is_out_of_their_matches_and_of_the_bot(club, trio, admin_client):
    trio()
    ann = Player.objects.get(name="Ann")
    ban = {"reason": "Cheating", "confirmed": "yes"}
    admin_client.post(f"/admin/players/player/{ann.pk}/do/ban/", ban)
    club.settle()
    assert (Step.objects.get().cause, club.mover) == ("organiser", club.bob)
    assert "Ann: left the match" in club.table().text
    assert "banned" in club.say(club.ann, "/new")
    lift = {"reason": "A mistake", "confirmed": "yes"}
    admin_client.post(f"/admin/players/player/{ann.pk}/do/lift-ban/", lift)
    assert "Red7 #" in club.say(club.ann, "/new")


def test_what_was_set_aside_is_counted_and_can_be_tried_again(club, admin_client):
    club.telegram.fault = lambda *_: (
        Fault(400, description="Bad Request: odd") if "send" in _[0] else None
    )
    club.say(club.ann, "/games")
    assert re.search(r"Notices set aside\s+1", text_of(admin_client.get("/admin/")))
    club.telegram.fault = None
    act(admin_client, Notice.objects.get(state="failed"), "retry")
    club.settle()
    assert club.heard(club.ann, "no match")
    club.telegram.push({"message": 1})
    club.settle()
    assert "Queued again: 1" in text_of(
        act(admin_client, Update.objects.get(state="failed"), "retry")
    )
    club.settle()
    Update.objects.filter(state="failed").delete()


def test_the_database_refuses_what_must_never_happen(club, duel):
    match = duel()
    club.say(club.ann, "/play R5")
    seat, step = match.seating[0], Step.objects.first()
    for breach in (
        lambda: Seat.objects.create(match=match, player=seat.player),
        lambda: Seat.objects.filter(match=match).update(number=0),
        lambda: Round.objects.create(match=match, number=2, deal={}),
        lambda: Step.objects.create(round=step.round, number=0, seat=seat, cause="player"),
        lambda: Match.objects.update(mover=None),
        lambda: Match.objects.update(status="finished", mover=None),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            breach()
