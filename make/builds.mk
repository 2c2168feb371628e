# The libraries that ship. Each is built once, and installed under STAGE, for the tests and the packages alike.
# All but this machine's are built by the oldest Rust that Cargo.toml allows. A platform has the name that .NET gives it.

HOST_CPU := $(shell uname -m)
HOST_RID := $(if $(filter Darwin,$(shell uname -s)),osx,linux-$(subst x86_64,x64,$(subst aarch64,arm64,$(HOST_CPU))))

OLD_RUST_VERSION := $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
OLD_RUST ?= $(abspath $(BUILD)/rust-$(OLD_RUST_VERSION))
OLD_CARGO := $(OLD_RUST)/bin/cargo
OLD_TARGET := $(abspath $(TARGET)/old-rust)
WITH_OLD_RUST = export RUSTC=$(OLD_RUST)/bin/rustc CARGO_TARGET_DIR=$(OLD_TARGET);
# -Zbuild-std needs this, for the targets of which conda-forge has no standard library. A change of it rebuilds all
# macros, so the other targets have it too.
WITH_CROSS_RUST = $(WITH_OLD_RUST) export RUSTC_BOOTSTRAP=1;
# Cargo's profile for other platforms than this one.
CROSS_PROFILE ?= dist

ARM := aarch64-unknown-linux-gnu
WASM := wasm32-unknown-unknown
MACOS := aarch64-apple-darwin
ANDROID := x86_64-linux-android
MSVC := x86_64-pc-windows-msvc

STAGE := $(abspath $(BUILD)/stage)
stage = rm -rf $(STAGE)/$(1) && cmake --install $(2) --prefix $(STAGE)/$(1) >/dev/null
# $(call stage-build,NAME,CMAKE_OPTIONS)
stage-build = $(call cmake-build,$(BUILD)/cmake/$(1),-DCMAKE_INSTALL_LIBDIR=lib $(2)) \
	&& $(call stage,$(1),$(BUILD)/cmake/$(1))
cross-build = $(WITH_CROSS_RUST) $(call stage-build,$(1),-DHITMASK_TARGET_DIR=$(OLD_TARGET) \
	-DHITMASK_CARGO=$(OLD_CARGO) -DHITMASK_PROFILE=$(CROSS_PROFILE) $(2))
BUILD_STD := -DHITMASK_CARGO_FLAGS=-Zbuild-std

.PHONY: needs-old-rust needs-arm needs-mingw needs-old-glibc needs-host stage-host stage-minimal
.PHONY: $(addprefix stage-,linux-x64 linux-arm64 win-x64 osx ios-arm64 browser-wasm)

OLD_RUST_PACKAGES := rust rust-src $(addprefix rust-std-,$(ARM) $(WASM) $(MACOS) $(ANDROID) $(MSVC))

needs-old-rust: $(OLD_CARGO)

$(OLD_CARGO):
	$(call conda-install,Rust $(OLD_RUST_VERSION),$(OLD_RUST),$(OLD_RUST_PACKAGES:%=%=$(OLD_RUST_VERSION).0), \
		Install micromamba$(comma) or set OLD_RUST: see docs/platforms.md.)

# A Linux library needs the glibc that it was linked against, so it is linked against an old one.
OLD_GLIBC := 2.28
SYSROOTS := $(if $(shell command -v micromamba),$(abspath $(BUILD)/glibc-$(OLD_GLIBC)))
sysroot = $(SYSROOTS)/$(1)-conda-linux-gnu/sysroot
# $(call old-glibc,CPU) gives GCC's options. With --sysroot alone, Debian's GCC would still look in its own folders first.
old-glibc = $(if $(SYSROOTS),--sysroot=$(sysroot) -B$(sysroot)/usr/lib64 -L$(sysroot)/usr/lib64)
cmake-old-glibc = -DHITMASK_LINK_FLAGS='$(subst $() ,;,$(old-glibc))'

$(BUILD)/glibc-$(OLD_GLIBC):
	@echo "Installing conda-forge's glibc $(OLD_GLIBC) into $@"
	micromamba create -q -y -p $(SYSROOTS) -c conda-forge libgcc $(patsubst %,sysroot_linux-%=$(OLD_GLIBC),64 aarch64)

needs-old-glibc: $(if $(SYSROOTS),$(BUILD)/glibc-$(OLD_GLIBC))
	@$(if $(SYSROOTS),,echo "WARNING: without micromamba, the library needs this machine's glibc, not $(OLD_GLIBC).")

needs-arm: $(OLD_CARGO) needs-cmake needs-old-glibc
	@tools/need 'GCC for aarch64 Linux' gcc-aarch64-linux-gnu libc6-dev-arm64-cross

needs-mingw: $(OLD_CARGO) needs-cmake
	@tools/need 'MinGW-w64' gcc-mingw-w64-x86-64-win32

UNIVERSAL := -DCMAKE_OSX_ARCHITECTURES='arm64;x86_64'
UNIVERSAL_TARGETS := $(MACOS) x86_64-apple-darwin

ifeq ($(HOST_RID),osx)
HOST_OPTIONS = $(UNIVERSAL)

needs-host:
	-rustup target add $(UNIVERSAL_TARGETS)

stage-osx: stage-host
else
HOST_OPTIONS = $(call cmake-old-glibc,$(HOST_CPU))

needs-host: needs-old-glibc needs-c

# Zig links for macOS with no SDK of Apple's.
stage-osx: $(OLD_CARGO) needs-cmake needs-python
	@tools/need "LLVM's tools for Mach-O" llvm
	$(PYTHON) -m pip -q --disable-pip-version-check install cargo-zigbuild==0.24.0 ziglang==0.15.2
	export PATH="$(VENV)/bin:$$(llvm-config --bindir):$$PATH"; $(call cross-build,osx,$(BUILD_STD) $(UNIVERSAL) \
		-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_C_COMPILER=$(abspath tools/macos-cc) -DCMAKE_C_COMPILER_FORCED=ON \
		-DCMAKE_OSX_SYSROOT=/ -DHITMASK_LIPO=llvm-lipo -DCMAKE_INSTALL_NAME_TOOL=llvm-install-name-tool)
endif

stage-host: needs-cmake needs-host
	$(call stage-build,$(HOST_RID),$(HOST_OPTIONS) $(CMAKE_CARGO))

stage-linux-x64: stage-host
	@test $(HOST_RID) = linux-x64 || { echo 'Build linux-x64 on Linux on x86-64.'; exit 1; }

stage-minimal: $(OLD_CARGO) needs-cmake
	$(call cross-build,minimal,-DHITMASK_CARGO_FLAGS=--no-default-features -DHITMASK_PROFILE=small)

stage-linux-arm64: needs-arm
	$(call cross-build,linux-arm64,-DHITMASK_RUST_TARGET=$(ARM) $(call cmake-old-glibc,aarch64) \
		-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc)

stage-win-x64: needs-mingw
	$(call cross-build,win-x64,-DHITMASK_RUST_TARGET=x86_64-pc-windows-gnu $(BUILD_STD) \
		-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc)

ANDROID_STAGES := stage-android-arm64 stage-android-arm stage-android-x64
.PHONY: needs-ndk $(ANDROID_STAGES)

needs-ndk:
	@test -f '$(ANDROID_NDK_HOME)/build/cmake/android.toolchain.cmake' \
		|| { echo "Name the folder of Android's NDK in ANDROID_NDK_HOME. Unity's is in PlaybackEngines/AndroidPlayer."; exit 1; }

stage-android-arm64: ANDROID_OPTIONS := -DANDROID_ABI=arm64-v8a -DHITMASK_RUST_TARGET=aarch64-linux-android
stage-android-arm: ANDROID_OPTIONS := -DANDROID_ABI=armeabi-v7a -DHITMASK_RUST_TARGET=armv7-linux-androideabi
stage-android-x64: ANDROID_OPTIONS := -DANDROID_ABI=x86_64 -DHITMASK_RUST_TARGET=$(ANDROID)

$(ANDROID_STAGES): stage-%: needs-ndk $(OLD_CARGO) needs-cmake needs-python
	$(call cross-build,$*,$(BUILD_STD) $(ANDROID_OPTIONS) -DANDROID_PLATFORM=android-21 \
		--toolchain '$(ANDROID_NDK_HOME)/build/cmake/android.toolchain.cmake')
	$(CHECK_NATIVES) $(STAGE)/$*/lib

# An app links the static library, and making that takes nothing of Xcode's.
stage-ios-arm64: $(OLD_CARGO) needs-c
	$(WITH_CROSS_RUST) $(OLD_CARGO) rustc --locked --lib --crate-type staticlib --profile $(CROSS_PROFILE) \
		-Zbuild-std --target aarch64-apple-ios
	mkdir -p $(STAGE)/ios-arm64/lib $(STAGE)/ios-arm64/include
	cp $(OLD_TARGET)/aarch64-apple-ios/$(CROSS_PROFILE)/libhitmask.a $(STAGE)/ios-arm64/lib
	cp include/hitmask.h include/hitmask.hpp $(STAGE)/ios-arm64/include

stage-browser-wasm: emscripten
	ln -sfn emscripten $(STAGE)/browser-wasm

# $(call staged-library,RID) is the file that a package holds.
staged-library = $(STAGE)/$(1)/$(if $(filter win-%,$(1)),bin/hitmask.dll,lib/libhitmask.$(strip \
	$(if $(filter ios-% browser-%,$(1)),a,$(if $(filter osx,$(1)),dylib,so))))

CHECK_NATIVES = $(PYTHON) tools/check_natives.py --glibc $(OLD_GLIBC)

.PHONY: test-natives

# For libraries that were built elsewhere.
test-natives: needs-python
	$(CHECK_NATIVES) $(NATIVES)
