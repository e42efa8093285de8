# Publishes both ports on every interface. The server then starts only with
# MAPWEAVE_TOKENSECRET or MAPWEAVE_TOKENISSUER set, or with trust-user-ids.yml given after this file.
services:
  mapweave:
    environment:
      MAPWEAVE_TRUSTUSERIDS: "false"
    ports: !override
      - 8050:8050/udp
      - 8060:8060
