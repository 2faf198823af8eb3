# Untested: these containers have never been started. See docs/hosting.md.
name: kiwf

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: kiwf
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kiwf]
      interval: 5s
      retries: 20

  table:
    build: .
    command: kiwf serve --host 0.0.0.0 --workers 2
    init: true
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://kiwf@database/kiwf
      PGPASSWORD: ${DATABASE_PASSWORD}
      KIWF_URL: https://${KIWF_DOMAIN:?Set KIWF_DOMAIN in .env}
      KIWF_SIGN_UP: ${KIWF_SIGN_UP:-closed}
      # Docker's networks. This service publishes no port, so visitors come only through the proxy.
      KIWF_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/var/lib/kiwf

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    environment:
      KIWF_DOMAIN: ${KIWF_DOMAIN}
      KIWF_UPSTREAM: table:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  certificates:
  data:
  database:
