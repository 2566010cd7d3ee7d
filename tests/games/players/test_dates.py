from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from games.common.refusal import Refusal
from games.players.times import read_date

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2030, 12, 18, 15, tzinfo=PARIS)  # a Wednesday


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("friday", "2030-12-20 12:00"),
        ("next Friday at 7pm", "2030-12-20 19:00"),
        ("wednesday", "2030-12-25 12:00"),
        ("tomorrow 19:30", "2030-12-19 19:30"),
        ("20:30", "2030-12-18 20:30"),
        ("in 3 days", "2030-12-21 15:00"),
        ("5 March", "2031-03-05 12:00"),
        ("March 5th, 8pm", "2031-03-05 20:00"),
        ("Sat 1st of Feb 2031 18:00", "2031-02-01 18:00"),
        ("le 1er fevrier à 20h30", "2031-02-01 20:30"),
        ("3 mei om 20u", "2031-05-03 20:00"),
        ("5/3", "2031-03-05 12:00"),
        ("12/25", "2030-12-25 12:00"),
        ("5.3.2031 20.30", "2031-03-05 20:30"),
        ("2031-07-01 2000", "2031-07-01 20:00"),
        ("friday evening", "2030-12-20 20:00"),
        ("tonight", "2030-12-18 20:00"),
        ("10 апреля в 7 вечера", "2031-04-10 19:00"),
        ("el viernes a las 8 de la noche", "2030-12-20 20:00"),
        ("5 de março às 9 da manhã", "2031-03-05 09:00"),
        ("dia 5 de março", "2031-03-05 12:00"),
        ("no dia 5/3 às 20h", "2031-03-05 20:00"),
        ("el día 5 de marzo a las 20:30", "2031-03-05 20:30"),
        ("17 dec", "2030-12-17 12:00"),
    ],
)
def test_a_date_is_read_as_people_type_it(typed, meant):
    assert f"{read_date(typed, PARIS, NOW, time(12)).astimezone(PARIS):%Y-%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *((each, "no-such-day") for each in ("31 april", "29 feb 2031", "2031-13-01", "0/0")),
        *((each, "bad-date") for each in ("", "soon", "5 march 25:00", "9999-12-31", "table=3")),
        ("friday morning", "bad-date"),
        ("dia 5", "bad-date"),
    ],
)
def test_what_is_no_date_is_refused(typed, code):
    with pytest.raises(Refusal) as refused:
        read_date(typed, PARIS, NOW, time(12))
    assert refused.value.code == code
