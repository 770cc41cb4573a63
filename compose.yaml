# A course: `docker/prepare-host`, then `docker compose up`. Settings go in a file called .env. See docs/self-hosting.md.
name: hotpath

x-confined: &confined
  platform: linux/amd64
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges"]
  tmpfs: ["/tmp"]
  logging: { options: { max-size: 20m } }

x-queue: &queue
  HOTPATH_QUEUE: redis://valkey:6379
  HOTPATH_QUEUE_PASSWORD_FILE: /secrets/queue-password

x-checks: &checks
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 180s

services:
  server:
    <<: *confined
    image: ${HOTPATH_IMAGE:-localhost/hotpath}-server:${HOTPATH_TAG:-latest}
    build: { context: ., dockerfile: docker/Dockerfile, target: server }
    environment:
      <<: *queue
      HOTPATH_URL: ${HOTPATH_URL:-http://localhost:3000}
      HOTPATH_READING: ${HOTPATH_READING:-open}
      HOTPATH_METRICS_TOKEN: ${HOTPATH_METRICS_TOKEN:-}
      HOTPATH_LIMIT_WAITING: ${HOTPATH_LIMIT_WAITING:-}
      HOTPATH_ALLOWED_HOSTS: server
      HOTPATH_PROXIES: ${HOTPATH_SUBNET:-172.31.254}.200
      HOTPATH_CE_ALLOW: ${HOTPATH_SUBNET:-172.31.254}.201
      HOTPATH_CE_ORIGIN: ${HOTPATH_CE_ORIGIN:-http://localhost:10240}
    ports: ["${HOTPATH_LISTEN:-127.0.0.1:3000}:3000"]
    volumes: ["data:/data", "secrets:/secrets:ro"]
    networks: [web, jobs]
    mem_limit: 2g
    depends_on: { valkey: { condition: service_healthy } }
    healthcheck:
      <<: *checks
      test: ["CMD-SHELL", 'node -e "fetch(''http://127.0.0.1:3000/api/v1/session'').then((r) => process.exit(+!r.ok))"']

  # It makes the queue's password on its first start.
  valkey:
    <<: *confined
    image: ${HOTPATH_IMAGE:-localhost/hotpath}-queue:${HOTPATH_TAG:-latest}
    build: { context: ., dockerfile: docker/Dockerfile, target: queue }
    environment: *queue
    volumes: ["secrets:/secrets"]
    networks: [jobs, workers]
    mem_limit: 1g
    healthcheck:
      <<: *checks
      interval: 5s
      test:
        [
          "CMD-SHELL",
          "VALKEYCLI_AUTH=`cat /secrets/queue-password` /opt/hotpath/toolchains/valkey-*/bin/valkey-cli ping | grep -q PONG",
        ]

  worker:
    <<: *confined
    image: ${HOTPATH_IMAGE:-localhost/hotpath}-worker:${HOTPATH_TAG:-latest}
    build:
      { context: ., dockerfile: docker/Dockerfile, target: worker, args: { TOOLCHAINS: "${HOTPATH_TOOLCHAINS:-}" } }
    environment:
      <<: *queue
      HOTPATH_NAME: ${HOTPATH_NAME:-docker}
      HOTPATH_CORES: ${HOTPATH_CORES:-}
    # Each job gets a sandbox inside this container, which needs namespaces, mounts and a /proc with nothing over it.
    security_opt:
      - no-new-privileges
      - seccomp=docker/seccomp.json
      - apparmor=${HOTPATH_APPARMOR:-unconfined}
      - systempaths=unconfined
    # Every Hotpath process on the host takes its turn to measure by locking /run/lock.
    volumes: ["builds:/opt/hotpath/builds", "secrets:/secrets:ro", "/run/lock:/run/lock:ro"]
    networks: [workers]
    mem_limit: ${HOTPATH_WORKER_MEMORY:-8g}
    pids_limit: 4096
    stop_grace_period: 3m
    depends_on: { valkey: { condition: service_healthy } }
    healthcheck:
      <<: *checks
      test: ["CMD-SHELL", "find /tmp/healthy -newermt '-15 seconds' | grep -q ."]

  proxy:
    <<: *confined
    profiles: [https]
    image: ${HOTPATH_IMAGE:-localhost/hotpath}-proxy:${HOTPATH_TAG:-latest}
    build: { context: ., dockerfile: docker/Dockerfile, target: proxy }
    environment:
      HOTPATH_DOMAIN: ${HOTPATH_DOMAIN:-localhost}
    ports: ["${HOTPATH_HTTP:-80}:8080", "${HOTPATH_HTTPS:-443}:8443"]
    volumes: ["certificates:/data"]
    networks: { web: { ipv4_address: "${HOTPATH_SUBNET:-172.31.254}.200" } }
    mem_limit: 512m
    healthcheck:
      <<: *checks
      test: ["CMD-SHELL", 'node -e "net.connect(8443, ''127.0.0.1'', () => process.exit())"']

  # There is no official image, so name your own. It gets our compilers, and none of its own.
  explorer:
    profiles: [explorer]
    image: ${HOTPATH_CE_IMAGE:-localhost/set-hotpath-ce-image}
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges"]
    ports: ["${HOTPATH_CE_LISTEN:-127.0.0.1:10240}:10240"]
    volumes:
      - ./docker/explorer.properties:${HOTPATH_CE_CONFIG:-/compiler-explorer/etc/config}/c++.local.properties:ro
      - ./docker/explorer.properties:${HOTPATH_CE_CONFIG:-/compiler-explorer/etc/config}/java.local.properties:ro
    networks: { web: { ipv4_address: "${HOTPATH_SUBNET:-172.31.254}.201" } }
    depends_on: { server: { condition: service_healthy }, worker: { condition: service_healthy } }

# The worker shares a network with the queue alone, and has no way out.
networks:
  web: { ipam: { config: [{ subnet: "${HOTPATH_SUBNET:-172.31.254}.0/24" }] } }
  jobs: { internal: true }
  workers: { internal: true }

volumes: { data: {}, secrets: {}, builds: {}, certificates: {} }
