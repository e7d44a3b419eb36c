# The front door. premake5.lua describes the build; this file installs what it needs and runs it.
#
#   make run      build and play
#   make test     build and run every test; BULLET=all repeats every Lua spec on Bullet, not a few
#   make bench    build and run the benchmarks; JSON=FOLDER also writes their figures there
#   make lint     formatters' checks, linters and the Lua type checker
#   make reference   write docs/reference.md from the Lua annotations
#   make build    build everything, or TARGETS="app physics_test"
#   make install  install into PREFIX (/usr/local), under DESTDIR if set; LIBDIR is lib by default
#   make dist     pack the same tree as build/gore-VERSION-SYSTEM.tar.gz, to unpack anywhere
#
# CONFIG is release, debug, sanitize (address and undefined behaviour), thread (data races) or fuzz
# (clang; adds tests/fuzz). WERROR=1 makes warnings errors.

CONFIG ?= release
TARGETS ?= all
PACKAGES ?= build test
PREMAKE ?= $$(command -v premake5 || command -v premake4)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BENCHMARKS ?= $(basename $(notdir $(wildcard tests/bench/*_bench.c)))
PREFIX ?= /usr/local
LIBDIR ?= lib
CACHE ?= $(CURDIR)/build/cache
PRODUCTS = app gore gore-gl lua-module

ifeq ($(CONFIG),fuzz)
  PREMAKE_OPTIONS = --fuzzers
  COMPILERS = CC=clang CXX=clang++
else ifndef CCACHE_DIR
  # With ccache, the second checkout that the install test builds costs seconds and not minutes.
  export CCACHE_DIR = $(CACHE)
  export CCACHE_DEPEND = 1
  export CCACHE_NOHASHDIR = 1
  export CCACHE_MAXSIZE = 500M
  export COMPILERS = $(if $(shell command -v ccache),CC="ccache $(CC)" CXX="ccache $(CXX)")
endif

export WARNING_OPTIONS = $(if $(WERROR),-Werror)
export DEPENDENCY_OPTIONS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I bullet luajit sdl2 stb 2>/dev/null))

.PHONY: reference packages build run test bench lint products install dist clean
.DEFAULT_GOAL := build
MAKEFLAGS += --no-print-directory

# A step of its own, so that pkg-config is asked only once the packages are there.
packages:
	@tools/packages $(PACKAGES)

build: packages
	@said=$$($(PREMAKE) --file=premake5.lua $(PREMAKE_OPTIONS) gmake) || { echo "$$said"; exit 1; }
	@$(MAKE) -s -j$(JOBS) -C build/make config=$(CONFIG) $(COMPILERS) $(TARGETS)

run:
	@$(MAKE) build TARGETS=app PACKAGES=build
	@tools/play build/$(CONFIG)/gore

test: build
	@tests/run build/$(CONFIG)

bench:
	@$(MAKE) build TARGETS="$(BENCHMARKS)"
	@$(if $(JSON),mkdir -p "$(JSON)")
	@status=0; for name in $(BENCHMARKS); do \
	  build/$(CONFIG)/tests/$$name $(if $(JSON),--json "$(JSON)/$$name.json") || status=1; echo; \
	done; exit $$status

lint:
	@tools/packages build test lint
	@.ci/lint

products:
	@$(MAKE) build TARGETS="$(PRODUCTS)" PACKAGES=build

install: products
	@tools/install build/$(CONFIG) "$(DESTDIR)$(PREFIX:~/%=$(HOME)/%)" "$(LIBDIR)"
	@echo "Installed in $(DESTDIR)$(PREFIX)"

dist: products
	@tools/dist build/$(CONFIG)

reference: packages
	@mkdir -p build && luajit tools/write_reference.lua >build/reference.md && mv build/reference.md docs/

clean:
	rm -rf build
