version: "2"
run:
  build-tags: [wine]
linters:
  default: standard
  enable:
    - errorlint
    - gochecknoglobals
    - gochecknoinits
    - gocognit
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    gocognit:
      min-complexity: 30
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: indent-error-flow
        - name: error-strings
    staticcheck:
      # The built-in maps are written in the vocabulary of mason and kit.
      dot-import-whitelist: [footfall/assets/builtin/internal/mason, footfall/assets/builtin/internal/kit]
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
