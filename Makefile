export CGO_ENABLED = 0
# Property tests draw the same cases each time. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1
# On arm64 Go fuses a multiply and an add, which changes the last bit. This stops it,
# so that every machine computes the same game. make dist does the same.
UNFUSED = -gcflags=all=-d=fmahash=qn
ifeq ($(shell go env GOARCH),arm64)
export GOFLAGS += $(UNFUSED)
endif

.PHONY: arm64 wine dist run test lint race soak fuzz vuln assets bench pictures

run:
	go run ./cmd/footfall $(ARGS)

test:
	go test ./...

# Go builds these tools on first use. They stay out of go.mod.
lint:
	go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 run ./...

vuln:
	go run golang.org/x/vuln/cmd/govulncheck@v1.1.4 ./...

# The detector is the one use of cgo, and ten times slower. It gets the small packages that start goroutines and
# the world whole, and of the large ones the tests in which goroutines meet: ticks, links, loads, saves and reloads.
CONCURRENT = ./net/link/... ./net/internal/cores ./net/sim ./assets/library ./render/cpu ./render/internal/pool \
	./client/internal/settings ./client/internal/sound ./client/internal/preview ./client/internal/window
LARGE = ./assets/bsp ./assets/mapc ./render ./net/server ./client/session ./client/internal/shell ./client ./cmd/footfall/app
MEETINGS = ExampleLoad|AnyNumberOfCores|RealMapsHaveNoCracks|TestCharacters$$|ALoadedServer|Soak|WhoIsDownloading|OverQUIC|SavingTheMap|ADroppedGamePlays|ServeRuns|TimedBenchmarks
race:
	CGO_ENABLED=1 go test -race -short -skip TheBuiltIn $(CONCURRENT)
	CGO_ENABLED=1 go test -race -short -run '$(MEETINGS)' $(LARGE)

# 64 clients over QUIC with loss, joining, fighting and leaving across maps.
SOAKTIME = 10m
soak:
	FOOTFALL_SOAK=$(SOAKTIME) go test ./client/session -run '^TestSoak$$' -count 1 -timeout 0 -v

# Runs each Fuzz target in turn. A find is kept under its package's testdata, as a test.
FUZZTIME = 2m
fuzz:
	@grep -rHo --include '*_test.go' '^func Fuzz[A-Za-z0-9]*' . | sort | while IFS=': ' read -r file _ target; do \
		echo "== $${file%/*} $$target"; \
		go test "$${file%/*}" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x || exit; \
	done

# GROUP=sounds, for example, remakes one group of files. DRAFT=DIR compiles maps roughly, into that game folder.
assets:
	go run ./assets/builtin/internal/generate -draft "$(DRAFT)" $(GROUP)

# Times Footfall and QuakeSpasm in turn. ARGS="-rounds 5 e0m2" chooses what to run.
# Without a display it uses Xvfb, if that is installed.
HEADLESS = $(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a -s "-screen 0 1280x720x24"))
bench:
	go build -o bin/footfall ./cmd/footfall
	$(HEADLESS) go run ./cmd/footfall/internal/compare -program bin/footfall $(ARGS)

# The README's screenshot and animation, taken from the game as it runs.
pictures:
	go build -o bin/footfall ./cmd/footfall
	$(HEADLESS) go run ./cmd/footfall/internal/pictures -program bin/footfall
	go run ./cmd/footfall/internal/sheet -scale 90 -o docs/images/characters.jpg
	go run ./cmd/footfall/internal/sheet -scale 90 -strip summary -o docs/images/creatures.jpg

# Archives for every platform, in dist/. PLATFORMS=linux/amd64, for example, makes one.
PLATFORMS ?= linux/amd64 linux/arm64 windows/amd64 windows/arm64 darwin/amd64 darwin/arm64
dist:
	go run ./cmd/footfall/internal/dist $(PLATFORMS)

# The tests of what both sides compute, on arm64, and games between that build and this machine's.
# It needs qemu-user and libc6-arm64-cross. The guest is built as go install would, with fused arithmetic.
QEMU = qemu-aarch64 -L /usr/aarch64-linux-gnu
PORTABLE = ./anim/... ./assets/bsp ./net/wire/... ./net/interp ./net/sim ./net/sim/collide ./net/sim/move ./render/cpu/...
# The emulator is twenty times slower, so the tests that load many models or try many cases are left out.
SLOW = AnySkeleton|Clips|Creatures|Plans|Rigged|LeftIsLeft|NeverPops|AtEverySpeed|EveryWord|Fuzz
CROSSING = -test.run 'AnotherProcessor'
arm64:
	GOARCH=arm64 go test $(UNFUSED) -short -skip '$(SLOW)' -exec "$(QEMU)" $(PORTABLE)
	GOARCH=arm64 go test $(UNFUSED) -exec "$(QEMU)" ./net/server -run 'Playthroughs|SaveOfVersion1' -skip Playthroughs/episode
	GOARCH=arm64 go test -c -o bin/session-arm64.test ./client/session
	go test -c -o bin/session.test ./client/session
	cd client/session && FOOTFALL_TEST_HOST=../../bin/session.test $(QEMU) ../../bin/session-arm64.test $(CROSSING)
	cd client/session && FOOTFALL_TEST_HOST="$(QEMU) ../../bin/session-arm64.test" ../../bin/session.test $(CROSSING)

# Plays the Windows program. It needs wine, wine64, binutils-mingw-w64-x86-64, Xvfb and xdotool.
wine:
	go test -tags wine ./client -run '^TestWine$$' -count 1
