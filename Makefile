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

BIN = $(CARGO_TARGET_DIR)/release
NAMES = gen hill restart anneal report
PROGRAMS = $(NAMES:%=$(BIN)/%)
RECORDS = $(foreach problem,$(PROBLEMS),$(ALGORITHMS:%=$(OUT)/$(problem).%.jsonl))

.PHONY: compare build exercise published bench install uninstall dist clean always
.DELETE_ON_ERROR:
.SECONDEXPANSION:

compare: $(OUT)/table.txt $(OUT)/report.html
	@echo; cat $<; echo; echo "The plots are in $(OUT)/report.html"

# Cargo knows what is stale, and touches only the programs that it rebuilds.
$(PROGRAMS): build
	@:
build:
	cargo build --release --locked --target-dir $(CARGO_TARGET_DIR)

# Each result depends on a file that holds its settings, and that changes only when they do.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@

$(OUT)/.%.cases: always
	$(call remember,$* --count $(COUNT) --seed $(SEED) $($*.options))
$(OUT)/.%.search: always
	$(call remember,$($*.command) --seed $(SEED) --time)
$(OUT)/.records: always
	$(call remember,$(RECORDS))

$(PROBLEMS:%=$(OUT)/%.txt): $(OUT)/%.txt: $(OUT)/.%.cases $(BIN)/gen
	$(BIN)/gen $(shell cat $<) > $@

# The stem is PROBLEM.ALGORITHM.
$(RECORDS): $(OUT)/%.jsonl: $(OUT)/$$(suffix $$*).search $(OUT)/$$(basename $$*).txt $(PROGRAMS)
	$(BIN)/$(shell cat $<) $(word 2,$^) > $@

$(OUT)/table.txt: $(RECORDS) $(OUT)/.records
	$(BIN)/report $(RECORDS) > $@
$(OUT)/report.html: $(RECORDS) $(OUT)/.records
	$(BIN)/report --format html --plots $(OUT)/plots $(RECORDS) > $@

# The textbook's exercise, with 1,000 puzzles of each optimal cost.
exercise: $(PROGRAMS)
	@$(MAKE) --no-print-directory OUT=$(OUT)/exercise COUNT=31000 puzzle.options='--depth 1..31'

published: $(PROGRAMS)
	PATH="$(abspath $(BIN)):$$PATH" COUNT=$(COUNT) SEED=$(SEED) bash docs/published.sh $(OUT)/published

bench:
	cargo bench --locked --target-dir $(CARGO_TARGET_DIR) -p foothill-tests --features bench --bench '*'

install: $(PROGRAMS)
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(PROGRAMS) "$(DESTDIR)$(PREFIX)/bin"
uninstall:
	rm -f $(NAMES:%="$(DESTDIR)$(PREFIX)/bin/%")

dist: $(PROGRAMS)
	name=foothill-$$($(BIN)/gen --version | cut -d' ' -f3)-$$(uname -sm | tr 'A-Z ' 'a-z-') && \
	rm -rf $(CARGO_TARGET_DIR)/dist && mkdir -p $(CARGO_TARGET_DIR)/dist/$$name/bin && \
	cp $(PROGRAMS) $(CARGO_TARGET_DIR)/dist/$$name/bin && \
	cp -R README.md CHANGELOG.md docs $(CARGO_TARGET_DIR)/dist/$$name && \
	cd $(CARGO_TARGET_DIR)/dist && tar -czf $$name.tar.gz $$name && rm -r $$name && ls $$PWD/$$name.tar.gz

clean:
	cargo clean --target-dir $(CARGO_TARGET_DIR)
