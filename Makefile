.PHONY: test test-browsers lint dist

CLIENT_PACKAGES := web/client/node_modules/.package-lock.json

# The Go tests, and the client's unit and browser tests.
test:
	@scripts/test

# The longest Chromium tests, a few journeys in Firefox and WebKit, and one on two PostgreSQL nodes.
# ONLY=chromium, firefox, webkit or cluster chooses.
test-browsers:
	@scripts/test-browsers $(ONLY)

# golangci-lint, Biome, tsc, the Go API against the release, and a check that generated files are fresh.
lint: $(CLIENT_PACKAGES)
	@scripts/lint

# Release archives in dist/. VERSION=v1.2.3 overrides the version that git describes.
dist:
	@scripts/dist

# Installs Sesame from an archive and by go install, and runs each away from the checkout.
.PHONY: check-install
check-install:
	@scripts/check-install

# Generates a TypeScript client from a server's /openapi.yaml, and has it log in and read a board, on both databases.
.PHONY: check-client
check-client:
	@scripts/check-client
	@go run ./scripts/withpostgres scripts/check-client

$(CLIENT_PACKAGES): web/client/package.json web/client/package-lock.json
	cd web/client && npm ci --no-audit --no-fund

# The hub beside its peers (docs/contributors/performance.md). ARGS='-only hold -rounds 5' chooses; ARGS=-help lists more.
.PHONY: bench
bench:
	go build -o .tools/sesame ./cmd/sesame
	go run -C bench ./hub -sesame $(CURDIR)/.tools/sesame $(ARGS)

# The table at the top of docs/contributors/performance.md, in about a quarter of an hour.
.PHONY: bench-targets
bench-targets:
	$(MAKE) bench ARGS='-only costs,hold,day,nodes -ladder 10000 -rounds 2 -window 4s -tail 20s $(ARGS)'

# Drags a card on a phone whose CPU is slowed four times (docs/contributors/client.md).
.PHONY: bench-drag
bench-drag: $(CLIENT_PACKAGES)
	cd web/client && npm run --silent bench:drag

# Kills servers while bots play, on both databases (docs/operators/reliability.md). ARGS='-seed 7 -kills 1000' chooses.
.PHONY: soak
soak:
	go test -C internal/e2e -run '^TestSoak$$' -count 1 -timeout 0 -kills 200 $(ARGS)

# Upgrades both databases from the released program, which it builds from the repository's history, while bots play.
.PHONY: soak-upgrade
soak-upgrade:
	dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && \
	git archive $$(sed -n 's/^RELEASED=//p' scripts/apidiff) | tar -x -C "$$dir" && go build -C "$$dir" -o sesame ./cmd/sesame && \
	go test -C internal/e2e -run '^TestUpgradeFromTheRelease$$' -count 1 -release "$$dir/sesame" $(ARGS)

# Kills servers all through a tournament of three rounds, on SQLite and in a cluster. ARGS='-seed 7' chooses.
.PHONY: soak-tournament
soak-tournament:
	go test -C internal/e2e -run '^TestKillsThroughATournament$$' -count 1 -tournament $(ARGS)

# The tables of solver.md and blind-player.md in docs/contributors, and the cost of the coach's reports.
# OTHER='COMMAND' runs another solver beside ours, and RELEASE=PROGRAM an earlier Sesame. ARGS='-only speed,par,pools' chooses; ARGS=-help lists more.
.PHONY: bench-solver
bench-solver:
	go build -o .tools/sesame ./cmd/sesame
	go build -C bench -o ../.tools/bench-solver ./solver
	.tools/bench-solver -sesame .tools/sesame -other '$(OTHER)' -release '$(RELEASE)' $(ARGS)
	$(if $(findstring -only,$(ARGS)),,go test ./solver/coach -run '^$$' -bench Analyse)

# The long run of the tests that check the proofs of losses (docs/contributors/proofs.md).
.PHONY: check-proofs
check-proofs:
	go test ./solver ./solver/internal/bottleneck ./solver/internal/proof ./solver/internal/suitwise -timeout 0 -v -run 'PlainSearch|WinningLine|Jammed' -soundness 70

# How many honest games and disguised copies are held, and what a check costs (docs/contributors/fair-play.md).
.PHONY: bench-fair-play
bench-fair-play:
	go test ./internal/race/fairplay/likeness -run '^$$' -bench . -timeout 0
	go test ./internal/race/fairplay/likeness -run '^TestRates$$' -v -count 1 -timeout 0 -deals 104 -players 10 -top-level 5 $(ARGS)

# Trains the solver's networks from nothing, each from the one before (docs/contributors/solver.md).
.PHONY: solver-weights
solver-weights: TRAIN := go run ./solver/internal/train
solver-weights: W := solver/internal/network/weights
solver-weights:
	mkdir -p .tools
	$(TRAIN) -game limited -deals 2000 -width 3 -lambda .95 -out .tools/first.gz
	$(TRAIN) -game limited -deals 4000 -width 3 -seed 2 -from .tools/first.gz -out .tools/first.gz
	$(TRAIN) -game forty-thieves -deals 3500 -spare 1 -lambda .8 -seed 3 -from .tools/first.gz -out $W/forty-thieves.gz
	$(TRAIN) -game forty-thieves -deals 7000 -spare 1 -width 6 -lambda .8 -rate .0005 -seed 4 -from $W/forty-thieves.gz -out $W/forty-thieves.gz
	$(TRAIN) -game limited -deals 3500 -lambda .7 -rate .0004 -seed 5 -from $W/forty-thieves.gz -out $W/limited.gz
	$(TRAIN) -game limited -deals 3000 -lambda .9 -rate .0007 -toll .04 -seed 6 -from $W/limited.gz -out $W/limited.gz
	$(TRAIN) -game lower-48 -deals 8000 -lambda .9 -from .tools/first.gz -out $W/lower-48.gz
	$(TRAIN) -game lower-48 -deals 4000 -width 7 -lambda .7 -rate .0004 -seed 2 -from $W/lower-48.gz -out $W/lower-48.gz
	$(TRAIN) -game forty-and-eight -deals 5000 -width 6 -lambda .8 -rate .0006 -from $W/lower-48.gz -out $W/forty-and-eight.gz
	$(TRAIN) -game lower-48 -deals 4000 -width 7 -lambda .8 -rate .0004 -toll .015 -seed 3 -from $W/lower-48.gz -out $W/lower-48.gz
	$(TRAIN) -game lower-48 -deals 40000 -width 6 -lambda .8 -rate .0006 -toll .012 -seed 11 -from $W/lower-48.gz -out $W/lower-48.gz
	$(TRAIN) -game forty-thieves -deals 40000 -spare 1 -width 6 -lambda .8 -rate .0006 -seed 12 -from $W/forty-thieves.gz -out $W/forty-thieves.gz
	$(TRAIN) -game forty-and-eight -deals 30000 -width 7 -lambda .8 -rate .0005 -seed 13 -from $W/forty-and-eight.gz -out $W/forty-and-eight.gz

# Trains the blind player's networks, starting from the solver's (docs/contributors/blind-player.md).
.PHONY: blind-weights
blind-weights: TRAIN := go run ./solver/internal/train -blind
blind-weights: W := solver/internal/network/weights
blind-weights:
	$(TRAIN) -game limited -deals 3000 -width 4 -from $W/limited.gz -out $W/blind-limited.gz
	$(TRAIN) -game limited -deals 20000 -width 4 -seed 2 -from $W/blind-limited.gz -out $W/blind-limited.gz
	$(TRAIN) -game lower-48 -deals 12000 -width 4 -seed 2 -from $W/lower-48.gz -out $W/blind-lower-48.gz
	$(TRAIN) -game lower-48 -deals 12000 -lambda .6 -rate .0002 -seed 4 -from $W/blind-lower-48.gz -out $W/blind-lower-48.gz
	$(TRAIN) -game forty-thieves -deals 30000 -lambda .8 -rate .0007 -seed 3 -from $W/blind-limited.gz -out $W/blind-forty-thieves.gz
	$(TRAIN) -game forty-thieves -deals 30000 -width 6 -lambda .5 -rate .0002 -seed 5 -from $W/blind-forty-thieves.gz -out $W/blind-forty-thieves.gz
	$(TRAIN) -game forty-and-eight -deals 10000 -lambda .7 -rate .0005 -seed 3 -from $W/forty-and-eight.gz -out $W/blind-forty-and-eight.gz

# The ARM kernels beside the Go ones, bit for bit, on any machine with Debian's qemu-user.
.PHONY: test-arm
test-arm:
	GOARCH=arm64 go test -exec qemu-aarch64 ./solver/internal/network
