# make            build build/gomokud and build/pbrain-gomokud
# make deps run   install what is missing, build, and serve on localhost:8080
# make deps test  install what is missing, build, and run the tests

BUILD ?= build
CFLAGS ?= -O3 -g
PYTEST_ARGS ?= tests/blackbox tests/tools
PREFIX ?= /usr/local
HOST_CC ?= $(CC)
# The first interpreter that has the tests' modules: Debian installs them for /usr/bin/python3.
PYTHON ?= $(firstword $(foreach python,python3 /usr/bin/python3,\
  $(shell $(python) -c 'import jsonschema, pytest, yaml' 2>/dev/null && echo $(python))) python3)

# pkg-config runs only inside recipes, so `deps` can install it earlier in the same make.
LIBRARIES = libmicrohttpd jansson
BASE_FLAGS = -std=c11 -D_GNU_SOURCE -I. -pthread -Wall -Wextra -Wconversion -Wshadow
COMPILE = $(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread $^ -o $@ -lm
LINK_API = $(LINK) $$(pkg-config --libs jansson)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
TABLEGEN = $(wildcard engine/tablegen/*.c)
ENGINE = $(call objects,$(filter-out $(TABLEGEN),$(wildcard engine/*/*.c))) $(BUILD)/generated/tables.o
API = $(call objects,$(wildcard api/*.c api/*/*.c))
SERVER = $(call objects,$(filter-out %/main.c,$(wildcard server/*.c server/*/*.c))) $(BUILD)/generated/embedded.o
ARCHIVES = $(BUILD)/libserver.a $(BUILD)/libapi.a $(BUILD)/libgomoku.a
EMBEDDED = openapi.yaml $(wildcard server/viewer/*)
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
TEST_SUPPORT = $(call objects,$(wildcard tests/support/*.c))

# With `deps` among the goals, nothing is built before it has run, even under -j.
AFTER_DEPS = $(filter deps,$(MAKECMDGOALS))

.PHONY: all browser-test install dist image-check fuzz tools deps run test unit-test blackbox-test test-programs clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/gomokud $(BUILD)/pbrain-gomokud

deps:
	@sh tools/deps.sh build $(if $(filter-out deps run all install,$(MAKECMDGOALS))$(filter 1,$(words $(MAKECMDGOALS))),test)

run: all
	$(BUILD)/gomokud serve

test: unit-test blackbox-test

tools: $(addprefix $(BUILD)/,selfplay fit features libcells.so)

test-programs: $(UNIT_TESTS) tools

unit-test: $(UNIT_TESTS)
	@failed=0; for test in $^; do $$test || failed=1; done; exit $$failed

blackbox-test: all tools
	BUILD=$(BUILD) $(PYTHON) -B -m pytest -q -rs -p no:cacheprovider $(PYTEST_ARGS)

# make -j2 fuzz FUZZ_SECONDS=600. Findings are left in build/fuzz/.
FUZZ_SECONDS ?= 60
FUZZ_TARGETS = $(notdir $(wildcard tests/fuzz/corpus/*))
FUZZ_FLAGS = -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
fuzz:
	@sh tools/deps.sh build fuzz
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS="$(FUZZ_FLAGS)" $(FUZZ_TARGETS:%=run-fuzzer-%)

run-fuzzer-%: $(BUILD)/fuzzer-%
	@mkdir -p $(BUILD)/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$(BUILD)/$*- -verbosity=0 \
	  -print_final_stats=1 $(BUILD)/corpus/$* tests/fuzz/corpus/$*

$(BUILD)/fuzzer-%: tests/fuzz/entry.c $(call objects,tests/support/fuzz_targets.c) $(ARCHIVES)
	$(LINK_API) -I. -DTARGET=fuzz_$* -fsanitize=fuzzer

install: all
	install -Dm755 -t "$(DESTDIR)$(PREFIX)/bin" $(BUILD)/gomokud $(BUILD)/pbrain-gomokud
	install -Dm644 -t "$(DESTDIR)$(PREFIX)/share/man/man1" docs/gomokud.1
	install -Dm644 -t "$(DESTDIR)$(PREFIX)/share/doc/gomokud" README.md LICENSE openapi.yaml
	install -Dm644 -t "$(DESTDIR)$(PREFIX)/share/doc/gomokud/docs" $(filter-out %.1,$(wildcard docs/*))

RELEASE = gomokud-$(shell sed -n 's/.*VERSION "\(.*\)"/\1/p' api/version.h)
dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(RELEASE).tar.gz --transform 's,^,$(RELEASE)/,' --owner=0 --group=0 \
	  --exclude=node_modules --exclude=__pycache__ \
	  Makefile README.md LICENSE openapi.yaml .dockerignore package*.json api docker docs engine server tests tools

image-check:
	@sh tools/deps.sh image
	sh docker/check-image.sh

browser-test: all node_modules
	BUILD=$(BUILD) npm test

node_modules: package-lock.json
	@sh tools/deps.sh browser
	npm ci --no-audit --no-fund && touch $@

clean:
	rm -rf $(BUILD)

$(BUILD)/gomokud: $(call objects,server/cli/main.c) $(ARCHIVES)
	$(LINK) $$(pkg-config --libs $(LIBRARIES))

$(BUILD)/pbrain-gomokud: $(call objects,server/gomocup/main.c) $(ARCHIVES)
	$(LINK)

$(BUILD)/selfplay: $(call objects,$(addprefix tools/training/,selfplay.c record.c tuner.c)) $(ARCHIVES)
	$(LINK)

$(BUILD)/fit: $(call objects,$(filter-out %/selfplay.c %/tuner.c,$(wildcard tools/training/*.c))) $(ARCHIVES)
	$(LINK)

$(BUILD)/features: $(call objects,tools/network/features.c $(addprefix tools/training/,positions.c record.c)) $(ARCHIVES)
	$(LINK)

# Python loads this, so it takes none of a build's own flags. Add -march=native to train faster.
TRAINER_FLAGS ?=
$(BUILD)/libcells.so: tools/network/cells.c tools/network/examples.h engine/eval/network.h | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CC) $(BASE_FLAGS) $(filter -Werror,$(CFLAGS)) -O3 -ffast-math $(TRAINER_FLAGS) -shared -fPIC $< -o $@ -lm

$(BUILD)/obj/engine/eval/network.o: engine/eval/network.bin

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK_API) $$(pkg-config --libs cmocka)

$(BUILD)/libgomoku.a: $(ENGINE)
$(BUILD)/libapi.a: $(API)
$(BUILD)/libserver.a: $(SERVER)
$(ARCHIVES):
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/obj/engine/%.o: engine/%.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/obj/%.o: %.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@pkg-config --exists $(LIBRARIES) || { echo "Missing $(LIBRARIES) or pkg-config: run 'make deps'." >&2; exit 1; }
	$(COMPILE) $$(pkg-config --cflags $(LIBRARIES) $(if $(filter-out %/fuzz_targets.c,$(filter tests/%,$<)),cmocka))

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(COMPILE)

$(BUILD)/generated/tables.c: $(TABLEGEN) $(wildcard engine/tablegen/*.h) engine/board/line.h engine/board/point.h engine/fs05/lag.h | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(HOST_CC) $(BASE_FLAGS) -O2 $(TABLEGEN) -o $(BUILD)/generated/tablegen
	$(BUILD)/generated/tablegen > $@

$(BUILD)/generated/embedded.c: server/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	sh server/embed.sh $(EMBEDDED) > $@

-include $(shell find $(BUILD)/obj $(BUILD)/generated -name '*.d' 2>/dev/null)
