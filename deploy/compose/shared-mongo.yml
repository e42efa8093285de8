# Uses the map server and its MongoDB instead of a MongoDB of our own. By default both are
# on the Docker host, where they must listen on an address that containers can reach.
services:
  mapweave:
    environment:
      MAPWEAVE_MONGOURL: ${MAPWEAVE_MONGOURL:-mongodb://host.docker.internal:27017}
      MAPWEAVE_MAPSERVERURL: ${MAPWEAVE_MAPSERVERURL:-http://host.docker.internal:8070}
    extra_hosts:
      - host.docker.internal:host-gateway
    depends_on: !reset {}

  mongo:
    profiles: [unused]

  mongo-check:
    profiles: [unused]
