# Installing for C and C++. CMakeLists.txt does the work, so that there is one way on every platform.

PREFIX ?= /usr/local
LIBDIR ?= lib

# $(call cmake-build,FOLDER,OPTIONS) builds the libraries that ship. Cargo cannot share make's jobs through CMake.
cmake-build = cmake -S . -B $(1) --log-level=WARNING -DHITMASK_TARGET_DIR=$(abspath $(TARGET)) $(2) \
	&& MAKEFLAGS= cmake --build $(1)
CMAKE_CARGO = -DHITMASK_CARGO="$$(command -v $(CARGO))"
NATIVE := $(BUILD)/cmake/native

.PHONY: needs-cmake installable install test-packages test-packages-c

needs-cmake: needs-c
	@tools/need 'CMake 3.21 or later, and pkg-config' cmake pkg-config

installable: needs-cmake
	$(call cmake-build,$(NATIVE),-DCMAKE_INSTALL_LIBDIR:PATH=$(LIBDIR) $(CMAKE_CARGO))

install: installable
	DESTDIR='$(DESTDIR)' cmake --install $(NATIVE) --prefix '$(PREFIX)'

ci: test-packages

test-packages: test-packages-c

# `make install` is given the folder that has built the library already.
test-packages-c: stage-host
	tests/install/run NATIVE=$(BUILD)/cmake/$(HOST_RID)
