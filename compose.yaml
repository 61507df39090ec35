# A club's server, for a proxy on this machine: POSTGRES_PASSWORD=... docker compose up --detach
services:
  boxnight:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8420:8420"]
    volumes: ["data:/data"]
    environment:
      BOXNIGHT_DB: postgresql://boxnight@postgres/boxnight
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      # The proxy's requests arrive from Docker's gateway, and nothing else can reach the port.
      BOXNIGHT_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    depends_on:
      postgres:
        condition: service_healthy
  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: boxnight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=boxnight"]
      interval: 2s
      retries: 30
volumes:
  data:
  postgres:
