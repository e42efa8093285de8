version: "2"

linters:
  default: standard
  enable:
    - bodyclose # an HTTP response that is never closed
    - copyloopvar
    - durationcheck # a duration multiplied by a duration
    - errorlint # a wrapped error compared with ==
    - gocheckcompilerdirectives # a misspelt //go: line, which is silently ignored
    - makezero # append to a slice that was made with a length
    - nilnesserr # returning an error that is known to be nil
    - unconvert
  exclusions:
    generated: strict
    presets:
      - std-error-handling # Close, Flush, and printing
    paths:
      - node_modules

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
