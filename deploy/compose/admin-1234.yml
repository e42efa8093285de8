# Makes user 1234 admin and creator of every map.
services:
  mapweave:
    environment:
      MAPWEAVE_ADMINS: "1234"
