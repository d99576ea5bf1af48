# docker compose up -d --build                    polls Telegram; needs only the token in .env
# docker compose --profile https up -d --build    also serves WEBHOOK_URL and the sprint's page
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
    # First, a log that a power cut has torn is mended, as tgbot/launcher/torn_log.py explains. It
    # takes Redis two starts to drop half a transaction, and no bot can reach the first.
    # The loop rewrites the append-only file daily, so that erased secrets leave the disk.
    command:
      - sh
      - -c
      - |
        manifest=appendonlydir/appendonly.aof.manifest
        if [ -f $$manifest ] && ! redis-check-aof $$manifest; then
          log=appendonlydir/$$(tail -n 1 $$manifest | cut -d ' ' -f 2)
          zeros=$$(tr -c '\000' x <$$log | tr '\000' 0 | sed 's/.*x//' | tr -cd 0 | wc -c)
          if [ $$zeros -gt 0 ]; then
            cp $$log torn-$$(date +%s).aof && sync &&
              truncate -s $$(($$(wc -c <$$log) - zeros)) $$log || exit
          fi
          docker-entrypoint.sh redis-server --appendonly yes --save '' --bind 127.0.0.1 &
          while kill -0 $$! && ! redis-cli ping | grep -q PONG; do sleep 0.1; done
          redis-cli shutdown
          wait
        fi
        while sleep 86400; do
          redis-cli bgrewriteaof
          find . -name 'torn-*' -mtime +5 -delete
        done &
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
    extra_hosts: ["host.docker.internal:host-gateway"] # For a proxy on this machine.
    environment:
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
      TELEGRAM_API_URL: ${TELEGRAM_API_URL:-}
      WEBHOOK_URL: ${WEBHOOK_URL:-}
      WEBHOOK_SECRET: ${WEBHOOK_SECRET:-}
      APP_URL: ${APP_URL-auto}
      OWNER_IDS: ${OWNER_IDS:-}
      NEW_GROUPS: ${NEW_GROUPS:-}
      HTTPS_PROXY: ${HTTPS_PROXY:-${https_proxy:-}}
      ALL_PROXY: ${ALL_PROXY:-${all_proxy:-}}
      NO_PROXY: ${NO_PROXY:-${no_proxy:-}}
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

  backups:
    <<: *yesnope
    command: [yesnope, daily-backups]
    environment:
      REDIS_URL: redis://redis:6379/0
      DATA_DIR: /data
      BACKUP_DIR: /backups
      BACKUP_KEEP: ${BACKUP_KEEP:-}
    volumes:
      - ${BACKUP_DIR:-backups}:/backups
      - redis:/data:ro # Only to see how full its disk is.
    healthcheck:
      test: [CMD, yesnope, daily-backups, --check]
      interval: 10m
      timeout: 30s
      start_period: 30s

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2-alpine
    # Splits the two addresses into the site and the paths that the Caddyfile needs, and checks
    # that the port is published: Compose cannot read a port out of an address.
    command:
      - sh
      - -c
      - |
        url=$${WEBHOOK_URL:?Set it in .env, such as https://bot.example.org/telegram}
        url=$${url%%\?*}
        export WEBHOOK_SITE="$$(echo "$$url" | cut -d/ -f1-3)"
        export WEBHOOK_PATH="/$$(echo "$$url" | cut -d/ -f4-)"
        page=$$(echo "$$APP_URL" | sed 's|^auto$$|///sprint|' | cut -s -d/ -f4-)
        page=/$${page%/}
        [ -z "$$APP_URL" ] || export APP_PATHS="$$page $${page%/}/ $${page%/}/live $${page%/}/static/*"
        port=$$(echo "$$WEBHOOK_SITE" | sed -n 's/.*:\([0-9][0-9]*\)$$/\1/p')
        refuse() { echo "$$1" >&2; exit 78; }
        case $${url%%:*}:$$port in
          http: | http:80) ;;
          https:80) refuse "Caddy needs port 80 for certificates. Give WEBHOOK_URL port 443, 88 or 8443." ;;
          *) [ "$${WEBHOOK_PORT:-$$port}" = "$${port:=443}" ] ||
            refuse "WEBHOOK_URL's port is not published. Set WEBHOOK_PORT=$$port in .env." ;;
        esac
        exec caddy run --config Caddyfile
    working_dir: /etc/caddy
    environment:
      WEBHOOK_URL: ${WEBHOOK_URL:-}
      WEBHOOK_PORT: ${WEBHOOK_PORT:-443}
      APP_URL: ${APP_URL-auto}
    ports: ["80:80", "${WEBHOOK_PORT:-443}:${WEBHOOK_PORT:-443}"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "${WEBHOOK_PORT:-443}"]
      interval: 30s
    depends_on: [bot]

volumes:
  redis:
  backups:
  caddy:
