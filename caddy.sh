#!/bin/sh
# The proxy of docker-compose.yml. It passes the host of each address that it is given to the bot.
set -eu

# Caddy takes no path in a site's address, and no site twice.
sites=$(printf '%s\n' "$@" | cut -d/ -f1-3 | tr '[:upper:]' '[:lower:]' | sed 's/:443$//' | sort -u | xargs)
: "${sites:?Set SPIDER_PUBLIC_URL or TELEGRAM_WEBHOOK_URL in .env}"

exec caddy run --adapter caddyfile --config - <<END
{
	admin off
}

$sites {
	reverse_proxy bot:8080
}
END
