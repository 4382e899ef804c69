export CGO_ENABLED = 0

.PHONY: run test lint

run:
	go run ./cmd/footfall $(ARGS)

test:
	go test ./...

lint:
	golangci-lint run ./...
