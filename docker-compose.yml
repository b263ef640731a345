# Put a token in .env, then: docker compose up -d
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      REDIS_URL: redis://redis:6379
      SPIDER_DATA_DIR: /data
      SPIDER_WEB_LISTEN: 0.0.0.0:8080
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

  # HTTPS for the browser table. Set SPIDER_PUBLIC_URL, then: docker compose --profile https up -d
  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    command: ["caddy", "reverse-proxy", "--from", "${SPIDER_PUBLIC_URL:-}", "--to", "bot:8080"]
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    depends_on: [bot]

volumes:
  games:
  certificates:
