# Three nodes, NATS and a MongoDB replica set, for this machine only:
#   MAPWEAVE_ADMINTOKEN=$(openssl rand -hex 16) docker compose -f deploy/cluster/docker-compose.yml up --build
# scripts/cluster.sh runs the same as local processes.
name: mapweave-cluster

x-settings: &settings
  MAPWEAVE_HOST: 0.0.0.0
  MAPWEAVE_TRUSTUSERIDS: "true" # safe only because the ports are published on loopback
  MAPWEAVE_MONGOURL: mongodb://mongo1,mongo2,mongo3/?replicaSet=mapweave
  MAPWEAVE_NATSURL: nats://nats:4222
  MAPWEAVE_TOKENSECRET: ${MAPWEAVE_TOKENSECRET:-}
  MAPWEAVE_OLDTOKENSECRETS: ${MAPWEAVE_OLDTOKENSECRETS:-}
  MAPWEAVE_TOKENISSUER: ${MAPWEAVE_TOKENISSUER:-}
  MAPWEAVE_TOKENAUDIENCE: ${MAPWEAVE_TOKENAUDIENCE:-}
  MAPWEAVE_ADMINTOKEN: ${MAPWEAVE_ADMINTOKEN:?the nodes need one admin credential, of 16 characters or more}

x-node: &node
  build: ../..
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    nats: {condition: service_healthy}
    replica-set: {condition: service_completed_successfully}
  restart: unless-stopped
  stop_grace_period: 15s

x-mongo: &mongo
  image: mongo:${MONGO_VERSION:-8}
  depends_on:
    mongo-check: {condition: service_completed_successfully}
  command: [--replSet, mapweave, --bind_ip_all]
  healthcheck:
    test: [CMD, mongosh, --quiet, --eval, "db.runCommand('ping')"]
    interval: 10s
    timeout: 10s
    start_period: 30s
  restart: unless-stopped

services:
  node1:
    <<: *node
    environment: {<<: *settings, MAPWEAVE_NODENAME: node1}
    ports: ["127.0.0.1:8051:8050/udp", "127.0.0.1:8061:8060"]
  node2:
    <<: *node
    environment: {<<: *settings, MAPWEAVE_NODENAME: node2}
    ports: ["127.0.0.1:8052:8050/udp", "127.0.0.1:8062:8060"]
  node3:
    <<: *node
    environment: {<<: *settings, MAPWEAVE_NODENAME: node3}
    ports: ["127.0.0.1:8053:8050/udp", "127.0.0.1:8063:8060"]

  nats:
    image: nats:2-alpine
    command: [nats-server, --http_port, "8222"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 5s
    restart: unless-stopped

  mongo1: {<<: *mongo, volumes: ["mongo1:/data/db"]}
  mongo2: {<<: *mongo, volumes: ["mongo2:/data/db"]}
  mongo3: {<<: *mongo, volumes: ["mongo3:/data/db"]}

  # Ends the start, and logs why, if that MongoDB cannot run on this kernel or on its data.
  mongo-check:
    image: mongo:${MONGO_VERSION:-8}
    entrypoint: [sh, /check.sh, "${MONGO_VERSION:-8}", /proc/sys/kernel/osrelease, /mongo1, /mongo2, /mongo3]
    volumes: ["../mongo-check.sh:/check.sh:ro,z", "mongo1:/mongo1", "mongo2:/mongo2", "mongo3:/mongo3"]
    network_mode: none

  # Forms the replica set on the first start, and ends once it has a primary.
  replica-set:
    image: mongo:${MONGO_VERSION:-8}
    entrypoint: [mongosh, --quiet, --host, mongo1, --eval]
    command:
      - |
        if (!db.hello().setName) {
          rs.initiate({_id: "mapweave", members: [1, 2, 3].map((n) => ({_id: n, host: "mongo" + n}))});
        }
        while (!db.hello().primary) sleep(200);
    depends_on:
      mongo1: {condition: service_healthy}
      mongo2: {condition: service_healthy}
      mongo3: {condition: service_healthy}

volumes:
  mongo1:
  mongo2:
  mongo3:
