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
# PLATFORM=windows or arm64 cross-builds into build/PLATFORM. `make test` then runs under Wine or qemu,
# and `make dist` for Windows writes a zip. TESTS="WORD..." runs only the files whose paths hold one.
#
# CONFIG is release, debug, sanitize (address and undefined behaviour), thread (data races) or fuzz
# (clang; adds tests/fuzz). WERROR=1 makes warnings errors.

CONFIG ?= release
PLATFORM = native
TARGETS ?= all
PACKAGES ?= build test test-$(PLATFORM)
PREMAKE ?= $$(command -v premake5 || command -v premake4)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BENCHMARKS ?= $(basename $(notdir $(wildcard tests/bench/*_bench.c)))
PREFIX ?= /usr/local
LIBDIR ?= lib
CACHE ?= $(CURDIR)/build/cache
PRODUCTS = app gore gore-gl lua-module

ifeq ($(filter native windows arm64,$(PLATFORM)),)
  $(error PLATFORM is windows or arm64, or left out)
endif
OUT = $(patsubst %/native,%,build/$(PLATFORM))
TOOLS_windows = x86_64-w64-mingw32-
TOOLS_arm64 = aarch64-linux-gnu-
TOOLS = $(TOOLS_$(PLATFORM))
ifneq ($(PLATFORM),native)
  CC = $(TOOLS)gcc
  CXX = $(TOOLS)g++
  export AR = $(TOOLS)ar
  export LD = $(TOOLS)ld
  export NM = $(TOOLS)nm
  export OBJCOPY = $(TOOLS)objcopy
endif

ifeq ($(CONFIG),fuzz)
  PREMAKE_OPTIONS = --fuzzers
  COMPILERS = CC=clang CXX=clang++
else ifndef CCACHE_DIR
  # With ccache, the second checkout that the install test builds costs seconds and not minutes.
  export CCACHE_DIR = $(CACHE)
  export CCACHE_DEPEND = 1
  export CCACHE_NOHASHDIR = 1
  export CCACHE_MAXSIZE = 500M
  CCACHE = $(if $(shell command -v ccache),ccache )
endif
export COMPILERS ?= CC="$(CCACHE)$(CC)" CXX="$(CCACHE)$(CXX)"

export WARNING_OPTIONS = $(if $(WERROR),-Werror)
export DEPENDENCY_OPTIONS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I bullet luajit sdl2 stb 2>/dev/null))

.PHONY: reference packages build run test bench lint products install dist clean
.DEFAULT_GOAL := build
MAKEFLAGS += --no-print-directory

# A step of its own, so that pkg-config is asked only once the packages are there.
packages:
	@tools/packages $(PACKAGES) $(PLATFORM)

build: packages
	@said=$$($(PREMAKE) --file=premake5.lua --target=$(PLATFORM) $(PREMAKE_OPTIONS) gmake) || { echo "$$said"; exit 1; }
	@$(MAKE) -s -j$(JOBS) -C $(OUT)/make config=$(CONFIG) $(COMPILERS) $(TARGETS)

run:
	@$(MAKE) build TARGETS=app PACKAGES=build
	@tools/play build/$(CONFIG)/gore

test: build
	@$(if $(TOOLS),env -u AR -u LD -u NM -u OBJCOPY -u COMPILERS $(MAKE) build PLATFORM=native TARGETS=app CCACHE="$(CCACHE)")
	@tests/run $(OUT)/$(CONFIG) $(TESTS)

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
	@tools/install $(OUT)/$(CONFIG) "$(DESTDIR)$(PREFIX:~/%=$(HOME)/%)" "$(LIBDIR)"
	@echo "Installed in $(DESTDIR)$(PREFIX)"

dist: products
	@tools/dist $(OUT)/$(CONFIG)

reference: packages
	@mkdir -p build && luajit tools/write_reference.lua >build/reference.md && mv build/reference.md docs/

clean:
	rm -rf build
