# Takes user ids on trust, as the unmodified Unity client needs.
# Anyone who can reach the ports can join as any user.
services:
  mapweave:
    environment:
      MAPWEAVE_TRUSTUSERIDS: "true"
      MAPWEAVE_TOKENSECRET: ""
      MAPWEAVE_OLDTOKENSECRETS: ""
      MAPWEAVE_TOKENISSUER: ""
