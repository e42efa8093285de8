#!/bin/sh
# Stops Compose, with the cause, before a MongoDB starts that would crash on this kernel or cannot open these volumes.
# usage: mongo-check.sh IMAGE_TAG FILE_WITH_KERNEL_RELEASE VOLUME...
set -eu
major=${1%%[!0-9]*}
read -r kernel <"$2"
shift 2

fail() { echo "$*" >&2 && exit 1; }

[ -n "$major" ] || fail "MONGO_VERSION must start with a number, such as 7 or 8.0."

for volume; do
  [ -e "$volume/WiredTiger" ] || continue
  made_by=8 # for a volume without a mark
  if [ -e "$volume/mapweave-mongo-version" ]; then read -r made_by <"$volume/mapweave-mongo-version"; fi
  [ "$made_by" = "$major" ] ||
    fail "This volume holds the data of MongoDB $made_by, and has been left alone. Set MONGO_VERSION=$made_by. To change versions, see docs/installing.md."
done

# MongoDB's release notes for 8.0 name Linux 6.19 to 7.0.13.
case $kernel in
6.19.* | 7.0.[0-9] | 7.0.[0-9][!0-9]* | 7.0.1[0-3] | 7.0.1[0-3][!0-9]*)
  [ "$major" -lt 8 ] ||
    fail "MongoDB $major does not start on Linux 6.19 to 7.0.13, and this is $kernel. Boot another kernel or, if you have no data yet, put MONGO_VERSION=7 in .env."
  ;;
esac

for volume; do echo "$major" >"$volume/mapweave-mongo-version"; done
