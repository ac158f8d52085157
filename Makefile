# The first two targets are all that a newcomer needs. Both install what is missing.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PREFIX ?= $(HOME)/.local
SOAK ?= 10m
EARLIER ?= 54a0143
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := bin/actionlint-$(ACTIONLINT_VERSION)
WINDOWS := cmd/zstar/packaging/windows
# Runs the tests of the plugins that ship again, on the other engine.
COMPILED = ZSTAR="$(CURDIR)/bin/zstar" ZSTAR_ENGINE=wasm go test -count=1 -timeout 30m $(addprefix ./,examples/ripples \
	examples/arena/... examples/quake/... examples/remote examples/entities/plugin plugins/std/... sdk/predict)
# Runs the picture tests again, with Mesa posing as a graphics card that lacks ARB_clip_control, as a Mac's does.
AS_HARDWARE = force_gl_renderer=FakeGPU MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control ZSTAR="$(CURDIR)/bin/zstar" \
	go test -count=1 -timeout 30m -skip GLSL410 ./runtime/render

.PHONY: demo test race build install dist windows cross test-windows lint generate bench soak clean

demo: build
ifeq ($(DISPLAY)$(filter Darwin,$(shell uname)),)
	bin/zstar demo --headless --screenshot demo.png
	@echo "There is no display, so the picture is in $(CURDIR)/demo.png"
else
	bin/zstar demo
endif

# -count=1, because go test cannot tell that a test of the binary is out of date.
test:
	@sh .ci/install-packages build test
	go build -ldflags "-X main.version=$(VERSION)" -o bin/zstar ./cmd/zstar
	ZSTAR="$(CURDIR)/bin/zstar" go test -count=1 -timeout 30m ./...
	$(COMPILED)
	$(AS_HARDWARE)

# The same tests as test, with the race detector on each package that needs no cgo.
race:
	@sh .ci/install-packages build test
	go build -ldflags "-X main.version=$(VERSION)" -o bin/zstar ./cmd/zstar
	ZSTAR="$(CURDIR)/bin/zstar" sh .ci/race
	$(COMPILED)
	$(AS_HARDWARE)

build:
	@sh .ci/install-packages build
	go build -ldflags "-X main.version=$(VERSION)" -o bin/zstar ./cmd/zstar

install: build
	mkdir -p "$(PREFIX)/bin"
	cp bin/zstar "$(PREFIX)/bin/zstar.new" && mv "$(PREFIX)/bin/zstar.new" "$(PREFIX)/bin/zstar"

dist:
	@sh .ci/install-packages build dist
	go build -trimpath -tags staticdraco -ldflags "-s -w -X main.version=$(VERSION)" -o bin/dist/zstar ./cmd/zstar
	sh cmd/zstar/packaging/dist.sh bin/dist/zstar "$(VERSION)" dist
ifneq ($(wildcard /etc/debian_version),)
	$(MAKE) windows
	sh $(WINDOWS)/dist.sh "$(VERSION)" dist
else
	@echo "There is no zip for Windows, since that takes Debian's packages."
endif

windows:
	@sh .ci/install-packages windows
	sh $(WINDOWS)/build.sh "$(VERSION)"

cross: windows
	sh .ci/cross-compile

test-windows: build windows
	@sh .ci/install-packages test wine
	zip=$$(sh $(WINDOWS)/dist.sh test "$(CURDIR)/bin/windows") && \
		ZSTAR="$(CURDIR)/bin/zstar" ZSTAR_WINDOWS_ZIP="$$zip" go test -count=1 ./$(WINDOWS)
	GOOS=windows go test -count=1 -p 1 -exec "$(CURDIR)/$(WINDOWS)/wine.sh" ./plugins/sandbox ./runtime/asset ./sdk/pack -run '^Test(AGuest|Pipe|Output|Kill|Abs$$|Hidden)'

lint: $(LINT) $(ACTIONLINT)
	@files=$$(gofmt -l .); if [ -n "$$files" ]; then echo "not formatted: $$files"; exit 1; fi
	go vet ./...
	$(LINT) run --allow-parallel-runners ./...
	$(ACTIONLINT)

$(ACTIONLINT):
	GOBIN="$(CURDIR)/bin" go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
	mv bin/actionlint $@

$(LINT):
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

# The plugins' view of the SDK is made from the SDK's typed calls, so they go first.
generate:
	go generate ./sdk/...
	go generate ./plugins/...
	sh cmd/zstar/packaging/notices.sh >NOTICES

# BENCH takes flags, such as BENCH="-run cubes"; see docs/performance.md.
bench: build
	go build -o bin/ ./cmd/zstar-bench/...
	-$(MAKE) bin/zstar-$(EARLIER)
	bin/zstar-bench -earlier bin/zstar-$(EARLIER) $(BENCH)

# The release that some lines of the benchmark are measured beside. It needs the repository's history.
bin/zstar-$(EARLIER):
	dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && git archive $(EARLIER) | tar -x -C "$$dir" && \
		go build -C "$$dir" -o "$(CURDIR)/$@" ./cmd/zstar

soak:
	@sh .ci/install-packages build test
	go test -count=1 -timeout 0 -v -run '^TestSoak$$' ./cmd/zstar -soak $(SOAK)

clean:
	rm -rf bin dist demo.png
