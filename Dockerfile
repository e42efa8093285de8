FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath \
      -ldflags "-s -w -X github.com/mapweave/mapweave/internal/cli.release=$VERSION" -o /out/mapweave . \
 && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/mapweave /usr/local/bin/mapweave
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# A container's loopback cannot be reached from outside it, so set MAPWEAVE_TOKENSECRET or MAPWEAVE_TRUSTUSERIDS too.
ENV PATH=/usr/local/bin MAPWEAVE_HOST=0.0.0.0 MAPWEAVE_DATADIR=/data
VOLUME /data
EXPOSE 8050/udp 8060/tcp
HEALTHCHECK --interval=10s --timeout=5s --start-period=1m CMD ["mapweave", "health"]
ENTRYPOINT ["mapweave"]
