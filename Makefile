# The front door. premake5.lua describes the build; this file installs what it needs and runs it.
#
#   make run      build and play
#   make test     build and run every test
#   make bench    build and run the benchmarks
#   make lint     formatters' checks, linters and the Lua type checker
#   make build    build everything, or TARGETS="player physics_test"
#
# CONFIG is release, debug or sanitize. WERROR=1 makes warnings errors.

CONFIG ?= release
TARGETS ?= all
PACKAGES ?= build test
PREMAKE ?= $$(command -v premake5 || command -v premake4)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

export WARNING_OPTIONS = $(if $(WERROR),-Werror)
export DEPENDENCY_OPTIONS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I bullet luajit sdl2 stb 2>/dev/null))

.PHONY: packages build run test bench lint clean
.DEFAULT_GOAL := build
MAKEFLAGS += --no-print-directory

# A step of its own, so that pkg-config is asked only once the packages are there.
packages:
	@tools/packages $(PACKAGES)

build: packages
	@said=$$($(PREMAKE) --file=premake5.lua gmake) || { echo "$$said"; exit 1; }
	@$(MAKE) -s -j$(JOBS) -C build/make config=$(CONFIG) $(TARGETS)

run:
	@$(MAKE) build TARGETS=player PACKAGES=build
	@tools/play build/$(CONFIG)/gore

test: build
	@tests/run build/$(CONFIG)

bench: build
	@status=0; for source in tests/bench/*_bench.c; do \
	  build/$(CONFIG)/tests/$$(basename $$source .c) || status=1; echo; done; exit $$status

lint:
	@tools/packages build test lint
	@.ci/lint

clean:
	rm -rf build
