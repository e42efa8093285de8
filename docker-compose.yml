# Mapweave on MongoDB, for this machine only: docker compose up --build
# The overrides in deploy/compose open it up; docs/migrating.md explains them.
services:
  mapweave:
    build: .
    environment:
      MAPWEAVE_HOST: 0.0.0.0
      MAPWEAVE_TRUSTUSERIDS: "true" # safe only because the ports are published on loopback
      MAPWEAVE_MONGOURL: mongodb://mongo:27017
      MAPWEAVE_NODENAME: mapweave # a new container then takes up the players of the old one
      MAPWEAVE_TOKENSECRET: ${MAPWEAVE_TOKENSECRET:-}
      MAPWEAVE_OLDTOKENSECRETS: ${MAPWEAVE_OLDTOKENSECRETS:-}
      MAPWEAVE_TOKENISSUER: ${MAPWEAVE_TOKENISSUER:-}
      MAPWEAVE_TOKENAUDIENCE: ${MAPWEAVE_TOKENAUDIENCE:-}
      MAPWEAVE_ADMINTOKEN: ${MAPWEAVE_ADMINTOKEN:-}
    ports:
      - 127.0.0.1:8050:8050/udp
      - 127.0.0.1:8060:8060
    volumes:
      - mapweave:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test: [CMD, mapweave, health]
      interval: 10s
      timeout: 5s
      start_period: 1m
    depends_on:
      mongo:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 15s

  mongo:
    image: mongo:${MONGO_VERSION:-8}
    depends_on:
      mongo-check:
        condition: service_completed_successfully
    volumes:
      - mongo:/data/db
    healthcheck:
      test: [CMD, mongosh, --quiet, --eval, "db.runCommand('ping')"]
      interval: 10s
      timeout: 10s
      start_period: 30s
    restart: unless-stopped

  # Ends the start, and logs why, if that MongoDB cannot run on this kernel or on its data.
  mongo-check:
    image: mongo:${MONGO_VERSION:-8}
    entrypoint: [sh, /check.sh, "${MONGO_VERSION:-8}", /proc/sys/kernel/osrelease, /mongo]
    volumes: ["./deploy/mongo-check.sh:/check.sh:ro,z", "mongo:/mongo"]
    network_mode: none

volumes:
  mapweave:
  mongo:
