version: "2"
run:
  build-tags: [slow]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, misspell, modernize, nilerr, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # A bufio.Writer keeps its first error, and Flush returns it.
      exclude-functions: [(*bufio.Writer).Write, (*bufio.Writer).WriteByte, (*bufio.Writer).WriteString]
    misspell:
      ignore-rules: [appareil, probleem, recieved, autor, decembre, opiniones, producto, chambre]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
