# A cluster: docker compose -f deploy/compose.cluster.yaml up --scale worker=4
# Settings go into deploy/.env, one NAME=value on each line. It needs FILEWRIGHT_SECRET, POSTGRES_PASSWORD and
# S3_SECRET_ACCESS_KEY; `openssl rand -hex 32` makes each.
x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
    bucket: { condition: service_completed_successfully }
  # /data is scratch space only. Each process takes a subfolder of its own.
  volumes: ["scratch:/data", "models:/engines/models"]
  env_file: [{ path: .env, required: false }]
  environment:
    FILEWRIGHT_SECRET: ${FILEWRIGHT_SECRET:?}
    DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?}@postgres/postgres
    REDIS_URL: redis://redis
    S3_ENDPOINT: http://s3:8333
    S3_BUCKET: filewright
    S3_ACCESS_KEY_ID: filewright
    S3_SECRET_ACCESS_KEY: ${S3_SECRET_ACCESS_KEY:?}
  cap_drop: [ALL]
  # API nodes need the sandbox as workers do, since they inspect uploads.
  security_opt:
    # Docker's default filter refuses new namespaces, which bubblewrap makes for every engine.
    - seccomp=unconfined
    # Docker's AppArmor profile refuses mounts, also inside those namespaces.
    # On Ubuntu 24.04 and later, "unconfined" is refused the namespaces. There, load
    # apparmor/filewright-container on the host and set FILEWRIGHT_APPARMOR=filewright-container.
    - apparmor=${FILEWRIGHT_APPARMOR:-unconfined}
    # The kernel mounts a fresh /proc only where no part of the present one is masked.
    - systempaths=unconfined
    # None of that needs a privilege, so no program may gain one.
    - no-new-privileges=true

services:
  api:
    <<: *node
    command: [serve, --no-worker]
    ports: ["127.0.0.1:5000:5000"]
  worker:
    <<: *node
    command: [worker]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment: { POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}" }
    # Over TCP, because the first start runs a temporary server on the Unix socket alone.
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres], interval: 2s, retries: 60 }
    volumes: ["postgres:/var/lib/postgresql/data"]
  redis:
    image: redis:7
    restart: unless-stopped
    # The queue is rebuilt from Postgres, so Redis keeps nothing on disk.
    command: [redis-server, --save, ""]
  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -s3, -dir=/data]
    environment: { AWS_ACCESS_KEY_ID: filewright, AWS_SECRET_ACCESS_KEY: "${S3_SECRET_ACCESS_KEY:?}" }
    volumes: ["objects:/data"]
  bucket:
    image: chrislusf/seaweedfs:4.18
    depends_on: [s3]
    # `weed shell` exits with 0 even when its command failed, as it does until the filer is up.
    # So this ends only once the bucket is listed.
    entrypoint:
      - sh
      - -c
      - |
        ask() { echo "$$1" | timeout 20 weed shell -master s3:9333 -filer s3:8888; }
        for attempt in $$(seq 60); do
          ask s3.bucket.list | grep -q 'filewright.*size:' && exit 0
          ask 's3.bucket.create -name filewright'
          sleep 1
        done
        echo 'The bucket could not be made.' >&2
        exit 1

volumes:
  scratch:
  models:
  postgres:
  objects:
