"""The test database as SQL, in the dialect of whichever kind the tests run on."""

import os
import re
import subprocess
from urllib.parse import urlsplit

from django.db import connection


def dump():
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        return "\n".join(connection.connection.iterdump()) + "\n"
    name = connection.settings_dict["NAME"]
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
    sql = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    # Comments, psql's own commands, and settings that would outlast the load.
    return re.sub(r"^(--|\\|SET |SELECT pg_catalog.set_config|$).*\n", "", sql, flags=re.MULTILINE)


def load(sql):
    """Replaces the schema as well as the rows."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"DROP SCHEMA public CASCADE; CREATE SCHEMA public; {sql}")
        return
    drops = "".join(f'DROP TABLE "{name}";' for name in connection.introspection.table_names())
    with connection.constraint_checks_disabled():
        connection.connection.executescript(drops + sql)
