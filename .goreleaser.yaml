version: 2
project_name: mapweave

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/mapweave/mapweave/internal/cli.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, CHANGELOG.md, config.json, docs/*]

nfpms:
  - formats: [deb]
    description: UDP server for people who build a 3D map together
    homepage: https://github.com/mapweave/mapweave
    maintainer: The Mapweave authors
    license: MIT
    section: net
    contents:
      - src: deploy/mapweave.service
        dst: /lib/systemd/system/mapweave.service
      - src: deploy/debian/config.json
        dst: /etc/mapweave/config.json
        type: config|noreplace
        file_info: {mode: 0600}
      - src: deploy/debian/60-mapweave.conf
        dst: /usr/lib/sysctl.d/60-mapweave.conf
      - src: LICENSE
        dst: /usr/share/doc/mapweave/copyright
      - src: docs
        dst: /usr/share/doc/mapweave/docs
        type: tree
    scripts:
      postinstall: deploy/debian/postinst
      preremove: deploy/debian/prerm

release:
  github: {owner: mapweave, name: mapweave}

changelog:
  disable: true # CHANGELOG.md has it
