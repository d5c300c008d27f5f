# `make` builds the programs, runs four algorithms on queens and on the puzzle, and prints the table.
# Copy it for an experiment of your own: add a line to ALGORITHMS, and only that row is computed.

COUNT ?= 100000
SEED ?= 0
OUT ?= target/results
PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= target

PROBLEMS = queens puzzle
queens.options =
puzzle.options =

ALGORITHMS = steepest first-choice restart anneal
steepest.command = hill
first-choice.command = hill --variant first-choice
restart.command = restart
anneal.command = anneal

# More options for every search, and for the report.
SEARCH_OPTIONS =
REPORT_OPTIONS =

# For `make hard`. A problem may have a count of its own, and algorithms that suit only it.
tsp.options = --size 200
tsp.count = 8
tsp.algorithms = lin-kernighan
sat.options = --size 100
sat.count = 24
sat.algorithms = walksat probsat
maxcut.options = --size 200
maxcut.count = 4
maxcut.algorithms = population
genetic.command = hill --variant genetic
population.command = anneal --population 32
lin-kernighan.command = restart --variant lin-kernighan
walksat.command = hill --variant walksat
probsat.command = hill --variant probsat

ifneq ($(words $(OUT)) $(words $(CARGO_TARGET_DIR)),1 1)
$(error OUT and CARGO_TARGET_DIR must each be one path with no space in it, such as OUT=results)
endif

BIN = $(CARGO_TARGET_DIR)/release
NAMES = gen hill restart anneal report
PROGRAMS = $(NAMES:%=$(BIN)/%)
RECORDS = $(foreach p,$(PROBLEMS),$(patsubst %,$(OUT)/$p.%.jsonl,$(ALGORITHMS) $($p.algorithms)))

.PHONY: compare build exercise hard published bench install uninstall dist clean always
.DELETE_ON_ERROR:
.SECONDEXPANSION:

compare: $(OUT)/table.txt $(OUT)/report.html
	@echo; cat $<; echo; echo "The plots are in $(OUT)/report.html"

# Cargo knows what is stale, and touches only the programs that it rebuilds.
$(PROGRAMS): build
	@:
build:
	cargo build --release --locked --bins --target-dir $(CARGO_TARGET_DIR)

# A result's stem is PROBLEM or PROBLEM.ALGORITHM.
problem = $(firstword $(subst ., ,$*))
algorithm = $(patsubst $(problem).%,%,$*)
generate = gen $(problem) --count $(or $($(problem).count),$(COUNT)) --seed $(SEED) $($(problem).options)
search = $($(algorithm).command) --seed $(SEED) --time $(SEARCH_OPTIONS)

# A result is stale if the commands that made it have changed. The time cannot tell, as some makes
# see only whole seconds.
print-commands = printf '%s\n' '$(subst ','\'',$(generate) $(if $(suffix $*),| $(search)))'
commands = $(OUT)/.$*.commands
if-changed = $(shell $(print-commands) | cmp -s - $(commands) || echo always)

$(PROBLEMS:%=$(OUT)/%.txt): $(OUT)/%.txt: $$(if-changed) $(BIN)/gen
	@mkdir -p $(OUT)
	$(BIN)/$(generate) > $@
	@$(print-commands) > $(commands)
$(RECORDS): $(OUT)/%.jsonl: $(OUT)/$$(problem).txt $$(if-changed) $(PROGRAMS)
	$(BIN)/$(search) < $< > $@
	@$(print-commands) > $(commands)

$(OUT)/table.txt: $(RECORDS) always
	$(BIN)/report $(REPORT_OPTIONS) $(RECORDS) > $@
$(OUT)/report.html: $(RECORDS) always
	$(BIN)/report $(REPORT_OPTIONS) --format html --plots $(OUT)/plots $(RECORDS) > $@

# The textbook's exercise. Random puzzles are seldom shallow, so the plots by depth have cases of their
# own, whose table has a row for each depth: a share of them all would be true of no random puzzle.
exercise: $(PROGRAMS)
	@$(MAKE) --no-print-directory OUT=$(OUT)/exercise/by-depth PROBLEMS=puzzle puzzle.count=31000 \
	    puzzle.options='--depth 1..31' SEARCH_OPTIONS='--label "1,000 puzzles of each depth from 1 to 31"' \
	    REPORT_OPTIONS='--by optimal' $(OUT)/exercise/by-depth/report.html
	@$(MAKE) --no-print-directory OUT=$(OUT)/exercise SEARCH_OPTIONS='--label "random cases"'
	@echo "The plots of 1,000 puzzles of each depth are in $(OUT)/exercise/by-depth/report.html"

hard: $(PROGRAMS)
	@$(MAKE) --no-print-directory OUT=$(OUT)/hard PROBLEMS='tsp sat maxcut' \
	    ALGORITHMS='steepest restart anneal genetic' SEARCH_OPTIONS='--runs 3 --trace'

published: $(PROGRAMS)
	PATH="$(abspath $(BIN)):$$PATH" COUNT=$(COUNT) SEED=$(SEED) bash docs/published.sh $(OUT)/published

bench:
	cargo bench --locked --target-dir $(CARGO_TARGET_DIR) -p foothill-tests --features bench --bench '*'

# Under sudo there is often no cargo, and then the programs must be built already.
install:
	@if cargo --version > /dev/null 2>&1; then $(MAKE) --no-print-directory build; fi
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(PROGRAMS) "$(DESTDIR)$(PREFIX)/bin"
uninstall:
	rm -f $(NAMES:%="$(DESTDIR)$(PREFIX)/bin/%")

dist: $(PROGRAMS)
	bash .ci/dist $(CARGO_TARGET_DIR)/dist $(PROGRAMS)

clean:
	cargo clean --target-dir $(CARGO_TARGET_DIR)
