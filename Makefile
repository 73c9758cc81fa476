.PHONY: test lint dist

CLIENT_PACKAGES := web/client/node_modules/.package-lock.json

# The Go tests, and the client's unit and browser tests.
test:
	@scripts/test

# golangci-lint, Biome, tsc, and a check that the committed client bundle is fresh.
lint: $(CLIENT_PACKAGES)
	@scripts/lint

# Release binaries in dist/. VERSION=v1.2.3 overrides the version that git describes.
dist:
	@scripts/dist

$(CLIENT_PACKAGES): web/client/package.json web/client/package-lock.json
	cd web/client && npm ci --no-audit --no-fund

# The hub beside its peers (docs/performance.md). ARGS='-only hub -rounds 5' chooses; ARGS=-help lists more.
.PHONY: bench
bench:
	go build -o .tools/sesame ./cmd/sesame
	go run -C bench ./hub -sesame $(CURDIR)/.tools/sesame $(ARGS)

# Kills servers while bots play, on both databases (docs/reliability.md). ARGS='-seed 7 -kills 1000' chooses.
.PHONY: soak
soak:
	go test -C internal/faults -run '^TestSoak$$' -count 1 -timeout 0 -kills 200 $(ARGS)
