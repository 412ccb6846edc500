# One machine: docker compose -f deploy/compose.yaml up
# Settings go into deploy/.env, one NAME=value on each line.
services:
  filewright:
    build: { context: .., dockerfile: deploy/Dockerfile }
    # Reaps the processes of killed engines.
    init: true
    restart: unless-stopped
    # Running jobs get 25 seconds to finish.
    stop_grace_period: 30s
    ports: ["127.0.0.1:5000:5000"]
    env_file: [{ path: .env, required: false }]
    volumes: ["data:/data", "models:/engines/models"]
    cap_drop: [ALL]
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

volumes:
  data:
  models:
