export CGO_ENABLED = 0

.PHONY: run test lint assets bench

run:
	go run ./cmd/footfall $(ARGS)

test:
	go test ./...

lint:
	golangci-lint run ./...

# GROUP=sounds, for example, remakes one group of files.
assets:
	go run ./assets/builtin/internal/generate $(GROUP)

# Times Footfall and QuakeSpasm in turn. ARGS="-rounds 5 e0m2" chooses what to run.
# Without a display it uses Xvfb, if that is installed.
HEADLESS = $(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a -s "-screen 0 1280x720x24"))
bench:
	go build -o bin/footfall ./cmd/footfall
	$(HEADLESS) go run ./cmd/footfall/internal/compare -program bin/footfall $(ARGS)
