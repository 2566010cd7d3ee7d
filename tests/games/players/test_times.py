from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from games.common.refusal import Refusal
from games.players import times

# A Wednesday. The clocks in Paris go forward on the Sunday.
NOW, PARIS = datetime(2027, 3, 24, 12, tzinfo=UTC), "Europe/Paris"


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("24 20:30", "20:30|20h30|20u30|20.30|2030|8:30 PM|at 8.30pm|tonight 8:30"),
        ("24 20:00", "8pm|8 p.m|20|20h|om 20 uur|ce soir à 8h|20:00 uur|tonight at 8 o’clock"),
        ("24 20:00", "8|at 8|om 8 uur|today 8|wed 8"),
        ("25 13:00", "1|13|tomorrow 1"),
        ("25 12:00", "12"),
        ("25 08:00", "08|tomorrow 8"),
        ("24 00:00", "12am"),
        ("25 09:00", "tomorrow 9:00|9am tomorrow|demain à 9h|morgen om 9|2027-03-25 9:00"),
        ("28 20:00", "sunday 8pm|dimanche 20h|zondag 20:00"),
        ("31 09:00", "wed 9:00"),
        ("24 13:15", "in 15 min|15 minutes|dans 15 min"),
        ("24 15:00", "in 2h|over 2 uur"),
        ("24 13:30", "in half an hour|через полчаса|en media hora|daqui a meia hora"),
        ("24 14:00", "in an hour|через час|in einer Stunde|dans une heure|daqui a uma hora"),
        ("24 15:00", "в 3 дня|3 in the afternoon|esta tarde a las 3|vanmiddag om 3 uur"),
        ("24 20:00", "в 8 вечера|heute Abend um 8|esta noche a las 8|hoje à noite às 8"),
        ("25 20:00", "завтра в 8 вечера|завтра вечером в 8|morgen Abend um 8|demain soir à 8h"),
        ("25 20:00", "mañana a las 8 de la noche|amanhã às 8 da noite|tomorrow night at 20:00"),
        ("25 09:00", "завтра в 9 утра|mañana a las 9 de la mañana|morgen früh um 9"),
        ("25 01:00", "tonight at 1|в 1 ночи|tonight at 1am"),
        ("25 00:00", "tonight at 12|a las 12 de la noche"),
        ("26 19:00", "übermorgen 19:00|pasado mañana a las 19|the day after tomorrow at 7pm"),
        ("26 20:00", "в пятницу в 8 вечера|Freitag um 8 Uhr abends|sexta às 8 da noite"),
    ],
)
def test_a_time_is_read_in_the_callers_zone(meant, spellings):
    for text in spellings.split("|"):
        assert f"{times.read(text, PARIS, NOW).astimezone(ZoneInfo(PARIS)):%d %H:%M}" == meant, text


@pytest.mark.parametrize(
    "text",
    [
        *("25:00", "20:75", "13pm", "tomorrow", "soon 8", "8 9", "9" * 30, "2027-02-30 9:00"),
        *("20:00 in the morning", "8am tonight", "friday night at 1", "morning evening 8"),
    ],
)
def test_what_is_no_time_is_refused(text):
    with pytest.raises(Refusal, match="as a time"):
        times.read(text, PARIS, NOW)
