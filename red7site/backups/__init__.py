"""The backups that are made unasked: daily, and before a migration."""
