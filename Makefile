export CGO_ENABLED = 0

.PHONY: run test lint assets

run:
	go run ./cmd/footfall $(ARGS)

test:
	go test ./...

lint:
	golangci-lint run ./...

# GROUP=sounds, for example, remakes one group of files.
assets:
	go run ./assets/builtin/internal/generate $(GROUP)
