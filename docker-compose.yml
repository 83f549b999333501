name: tricklog

x-tricklog: &tricklog
  build:
    context: .
    args:
      GAMES: ${GAMES:-}
  init: true
  restart: unless-stopped
  # It stops in seconds, unless TRICKLOG_DRAIN_SECONDS says to wait.
  stop_grace_period: 2m
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Your settings go in .env, one NAME=value a line. An `environment` here would override them.
  env_file:
    - deploy/compose.env
    - path: .env
      required: false
  volumes: ["redis-socket:/run/redis:ro", "postgres-socket:/run/postgresql:ro"]
  depends_on:
    redis:
      condition: service_healthy
    postgres:
      condition: service_healthy

services:
  # The stores have no password, so they have no network, whose ports any user of the host could reach.
  # Only a container that is given their sockets can talk to them.
  redis:
    image: redis:7.2-alpine
    network_mode: none
    command:
      - sh
      - -ec
      - |
        chown redis /run/redis
        # Deleted names stay in Redis's file until it is rewritten, and in a rewrite that a kill cut short.
        rm -f temp-rewriteaof-*
        while sleep 60; do
          find appendonlydir -name '*.base.*' -mmin +1320 -exec redis-cli -s /run/redis/redis.sock bgrewriteaof ';' || :
          sleep 3540
        done &
        exec docker-entrypoint.sh redis-server --port 0 --unixsocket /run/redis/redis.sock --unixsocketperm 666 \
          --appendonly yes --appendfsync always --save '' --maxmemory-policy noeviction
    restart: unless-stopped
    volumes: ["games:/data", "redis-socket:/run/redis"]
    healthcheck:
      # While it loads its data, Redis answers, but not with PONG.
      test: [CMD-SHELL, "redis-cli -s /run/redis/redis.sock ping | grep -q PONG"]
      interval: 2s
      timeout: 3s
      start_period: 5m

  postgres:
    image: postgres:17-alpine
    network_mode: none
    environment:
      POSTGRES_USER: tricklog
      POSTGRES_HOST_AUTH_METHOD: trust
    restart: unless-stopped
    volumes: ["history:/var/lib/postgresql/data", "postgres-socket:/run/postgresql"]
    healthcheck:
      # Over its own loopback, since the server that sets up a new volume answers on the socket, and then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tricklog]
      interval: 2s
      timeout: 5s
      start_period: 5m

  api:
    <<: *tricklog
    command: [serve, --host, 0.0.0.0, --web, "2", --workers, "0"]
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8000/readyz', trust_env=False).raise_for_status()"]
      interval: 10s
      timeout: 8s
      start_period: 30s

  worker:
    <<: *tricklog
    command: [worker]
    healthcheck:
      # The API counts the workers whose heartbeat it finds in Redis.
      test: [CMD, python, -c, "import httpx; assert httpx.get('http://api:8000/readyz', trust_env=False).json()['workers']"]
      interval: 10s
      timeout: 8s
      start_period: 30s

volumes:
  games:
  history:
  redis-socket:
  postgres-socket:
