# Red7 with PostgreSQL. The variables go in .env, beside this file: see docs/operating.md.
services:
  red7:
    build: .
    env_file: .env
    environment:
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:?put it in .env}
      DATABASE_URL: postgres://red7:${POSTGRES_PASSWORD:?put it in .env}@database/red7
      # With RED7_OPERATORS, "on" keeps strangers out.
      RED7_PRIVATE: ${RED7_PRIVATE:-off}
      # A proxy on the host is seen as Docker's gateway, which is in one of these.
      RED7_PROXIES: ${RED7_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      # The secret key, and the backups.
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    init: true
    restart: unless-stopped
    stop_grace_period: 90s

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: red7
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=red7]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  data:
  database:
