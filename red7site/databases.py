"""How each kind of database is opened."""

from typing import Any, Self

import psycopg

SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
# In bytes. SQLite's log is copied into the database once it is longer: see `housekeeping`.
LONGEST_LOG = 4_000_000

# Not sent as `options`, which a pooler refuses. Whatever the URL's own `options` set is left alone.
_TUNING = """
    SELECT set_config(name, ours.value, false) FROM pg_settings JOIN (VALUES
        -- The default cost of a page is a spinning disk's, and favours reading whole tables.
        ('random_page_cost', '1.1'),
        -- A machine that vanishes must not keep its row locks.
        ('idle_in_transaction_session_timeout', '10s')
    ) AS ours (name, value) USING (name) WHERE source <> 'client'
"""


class _TunedConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        connection.execute(_TUNING)
        return connection


def tuned(database: dict[str, Any]) -> dict[str, Any]:
    options: dict[str, Any]
    if database["ENGINE"] == POSTGRESQL:
        options = {
            "pool": {
                "min_size": 1,
                "max_size": 8,
                "timeout": 3,
                "connection_class": _TunedConnection,
            },
            "connect_timeout": 3,
            # The server then plans the statements of a turn once, not every time.
            "server_side_binding": True,
            "prepare_threshold": 5,
            # Nor must a machine that vanishes leave us waiting for it.
            "tcp_user_timeout": 10_000,
            "keepalives_idle": 5,
        }
        lifetime: dict[str, Any] = {"CONN_HEALTH_CHECKS": True}
    else:
        options = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LONGEST_LOG}",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
        lifetime = {"CONN_MAX_AGE": None}
    return database | lifetime | {"OPTIONS": options | database.get("OPTIONS", {})}
