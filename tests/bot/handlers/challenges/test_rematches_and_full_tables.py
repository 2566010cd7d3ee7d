from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player
from tests.bot.handlers.challenges.friends import GAMES, played, seated


class TestRematches:
    def test_computers_sit_at_once_and_the_people_are_challenged(self, club):
        club.lobby(club.ann, club.dan, options="game=words")
        club.post(club.ann, "/addbot easy")
        club.post(club.ann, "/begin")
        club.post(club.admin, "/cancel")
        club.tap(club.admin, "Yes, cancel it", club.group)
        old = club.match
        club.post(club.ann, "/rematch")
        assert "✅ 🤖 Easy" in club.last(club.dan).text
        assert "kept for those" in club.post(club.cat, "/join")
        club.say(club.dan, f"/rematch {old}")
        assert (club.match.status, club.match.game, len(club.match.seating)) == (
            "running",
            "words",
            3,
        )

    def test_whoever_cannot_be_challenged_is_left_out(self, club):
        played(club, club.ann, club.bob, club.cat)
        club.telegram.block(club.cat)
        assert "I had to leave out Cat" in club.post(club.ann, "/rematch@red7bot")
        club.tap(club.bob, "Accept")
        assert (club.match.status, seated(club)) == ("running", {club.ann, club.bob})

    def test_with_nobody_left_there_is_no_table(self, club):
        old = played(club, club.ann, club.bob)
        club.telegram.block(club.bob)
        assert "Bob can't be challenged" in club.say(club.ann, "/rematch")
        assert club.match == old

    def test_a_notice_queued_by_an_earlier_release_still_invites(self, club):
        match = club.lobby(club.ann)
        tell(club.bob.id, Kind.REMATCH, match.pk)
        club.settle()
        club.tap(club.bob, "Join")
        assert seated(club) == {club.ann, club.bob}


class TestFullTables:
    @GAMES
    def test_the_fourth_person_deals(self, club, game):
        assert club.lobby(*club.friends, options=game).status == "running"

    def test_a_late_begin_does_not_begin_someone_elses_table(self, club):
        club.lobby(club.admin, club.bob, club.cat, club.dan)
        club.lobby(club.ann, club.bob)
        assert "has begun" in club.post(club.admin, "/begin@red7bot")
        assert club.match.status == "lobby"

    def test_a_host_who_fills_it_with_computers_still_begins(self, club):
        club.lobby(club.ann, club.bob, club.cat)
        club.post(club.ann, "/addbot")
        assert club.match.status == "lobby"

    def test_a_ladders_table_deals_through_its_league(self, club):
        club.league(club.friends, "format=ladder")
        club.post(club.ann, "/league@red7bot play")
        for user in club.friends[1:]:
            club.post(user, "/join@red7bot")
        assert club.match.status == "running"
        assert Player.objects.filter(participants__fixture__match=club.match).count() == 4

    def test_a_ladders_table_waits_if_someone_seated_may_no_longer_play(self, club):
        club.league(club.friends, "format=ladder open=1")
        club.post(club.ann, "/league@red7bot play")
        table = club.match
        for user in club.bob, club.cat:
            club.post(user, "/join@red7bot")
        club.post(club.bob, "/league@red7bot play")
        club.post(club.cat, f"/join@red7bot {club.match}")
        club.post(club.bob, "/begin@red7bot")
        club.post(club.dan, "/join@red7bot")
        table.refresh_from_db()
        assert (table.status, table.seats.count()) == ("lobby", 4)
        assert "Bob has as many rated matches" in club.post(club.ann, "/begin@red7bot")
