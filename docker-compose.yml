# Put a token in .env, then: docker compose up -d
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      REDIS_URL: redis://redis:6379
      SPIDER_DATA_DIR: /data
      # The table and the webhook share the one port that the proxies below call.
      SPIDER_WEB_LISTEN: 0.0.0.0:8080
      TELEGRAM_WEBHOOK_LISTEN: 0.0.0.0:8080
    init: true
    stop_grace_period: 20s
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    # A move is on the disk before the player is told, and no game is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 20

  # HTTPS for SPIDER_PUBLIC_URL and TELEGRAM_WEBHOOK_URL: docker compose --profile https up -d
  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    command: [sh, /caddy.sh, "${SPIDER_PUBLIC_URL:-}", "${TELEGRAM_WEBHOOK_URL:-}"]
    ports: ["80:80", "443:443"]
    volumes:
      - ./caddy.sh:/caddy.sh:ro
      - certificates:/data
    depends_on: [bot]

  # 127.0.0.1:8080, for a tunnel on this machine: docker compose --profile tunnel up -d
  # The bot itself publishes nothing, so it starts even where that port is taken.
  tunnel:
    image: caddy:2-alpine
    profiles: [tunnel]
    restart: unless-stopped
    command: [sh, /caddy.sh, "http://:8080"]
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - ./caddy.sh:/caddy.sh:ro
    depends_on: [bot]

volumes:
  games:
  certificates:
