# docker compose up -d --build                    polls Telegram; needs only the token in .env
# docker compose --profile https up -d --build    also serves WEBHOOK_URL, through Caddy
name: yesnope

x-service: &service
  restart: unless-stopped
  init: true
  logging:
    driver: local # Rotates by itself.

x-yesnope: &yesnope
  <<: *service
  build: .
  cap_drop: [ALL]
  depends_on:
    redis:
      condition: service_healthy

services:
  redis:
    <<: *service
    image: redis:8-alpine
    # The loop rewrites the append-only file daily, so that erased secrets leave the disk.
    command:
      - sh
      - -c
      - |
        while sleep 86400; do redis-cli bgrewriteaof; done &
        exec docker-entrypoint.sh redis-server --appendonly yes --appendfsync always --save ''
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 60s

  # No port is published: /healthz and /metrics stay inside the Compose network.
  bot:
    <<: *yesnope
    command: [yesnope, bot]
    environment:
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
      TELEGRAM_API_URL: ${TELEGRAM_API_URL:-}
      WEBHOOK_URL: ${WEBHOOK_URL:-}
      WEBHOOK_SECRET: ${WEBHOOK_SECRET:-}
      HOST: 0.0.0.0
      PORT: "8080"
      REDIS_URL: redis://redis:6379/0
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import os, urllib.request as r; r.urlopen(f"http://127.0.0.1:{os.environ['PORT']}/healthz")
      interval: 15s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *yesnope
    command: [yesnope-worker]
    environment:
      REDIS_URL: redis://redis:6379/0
    healthcheck:
      test: [CMD, yesnope-worker, --check]
      interval: 30s
      timeout: 10s
      start_period: 30s

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2-alpine
    # Splits WEBHOOK_URL into the site and the path that the Caddyfile needs.
    command:
      - sh
      - -c
      - |
        url=$${WEBHOOK_URL:?Set it in .env, such as https://bot.example.org/telegram}
        url=$${url%%\?*}
        export WEBHOOK_SITE="$$(echo "$$url" | cut -d/ -f1-3)"
        export WEBHOOK_PATH="/$$(echo "$$url" | cut -d/ -f4-)"
        exec caddy run --config Caddyfile
    working_dir: /etc/caddy
    environment:
      WEBHOOK_URL: ${WEBHOOK_URL:-}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 30s
    depends_on: [bot]

volumes:
  redis:
  caddy:
