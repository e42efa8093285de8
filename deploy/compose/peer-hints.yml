# Tells a joiner the file server of another player, and so that player's address.
services:
  mapweave:
    environment:
      MAPWEAVE_PEERHINTS: "true"
