# This workflow has been checked with actionlint, and has never been run. See docs/platforms.md.
name: Build

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # All of the tests, on the system that their rules install packages for.
  ci:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  platform:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { rid: linux-x64, os: ubuntu-24.04, library: lib/libhitmask.so, extension: libhitmask_godot.so }
          - { rid: win-x64, os: windows-2022, library: bin/hitmask.dll, extension: hitmask_godot.dll }
          - { rid: osx, os: macos-15, library: lib/libhitmask.dylib, extension: libhitmask_godot.dylib }
    runs-on: ${{ matrix.os }}
    env:
      STAGE: build/stage/${{ matrix.rid }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      - name: Run the Rust tests that need no GL
        run: cargo test --locked --test core --test motion --test world

      - name: Build the libraries, the wheel and the Godot extension
        if: runner.os != 'Windows'
        run: make wheel godot-library

      - name: Build the same without make
        if: runner.os == 'Windows'
        run: |
          cmake -S . -B build/cmake -DCMAKE_INSTALL_LIBDIR=lib
          cmake --build build/cmake --config Release
          cmake --install build/cmake --config Release --prefix "$STAGE"
          tools/licenses/copy . build/wheel
          cp "$STAGE/bin/hitmask.dll" build/wheel
          HITMASK_WHEEL_FILES=build/wheel python -m pip wheel --wheel-dir dist .
          cargo build --locked --profile godot -p hitmask-godot

      # With MSVC these programs have /MD, so they also show that the static library suits it.
      - name: Run the fixed scene and the C++ example against the installation
        run: |
          export PATH="$PWD/$STAGE/bin:$PATH"
          for project in same install; do
            cmake -S "tests/$project" -B "build/$project" -DCMAKE_PREFIX_PATH="$PWD/$STAGE" \
              -DCMAKE_BUILD_TYPE=Release -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$PWD/build/programs"
            cmake --build "build/$project" --config Release
          done
          tests/same/expect ' cpu' build/programs/same-hitmask
          tests/same/expect ' portable cpu' build/programs/same-hitmask portable
          tests/same/expect ' cpu' build/programs/same-static threads
          tests/same/expect ' headless \| refused: .*headless' build/programs/same-hitmask headless
          build/programs/shared | tr -d '\r' | diff examples/cpp/output.txt -

      - name: Pack the archive
        run: python tools/archive.py "$STAGE"

      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -I -c 'import hitmask; hitmask.World().close()'

      - name: Lay out the libraries for the packages
        run: |
          mkdir -p build/natives/{library,godot}/${{ matrix.rid }}
          cp -L "$STAGE/${{ matrix.library }}" build/natives/library/${{ matrix.rid }}
          cp target/godot/${{ matrix.extension }} build/natives/godot/${{ matrix.rid }}

      - uses: actions/upload-artifact@v4
        with:
          name: natives-${{ matrix.rid }}
          path: build/natives
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.rid }}
          path: dist
          if-no-files-found: error

  # These libraries are built, and not run.
  cross:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { rid: android-arm64, os: ubuntu-24.04, library: libhitmask.so, godot: aarch64-linux-android }
          - { rid: android-x64, os: ubuntu-24.04, library: libhitmask.so, godot: x86_64-linux-android }
          - { rid: android-arm, os: ubuntu-24.04, library: libhitmask.so }
          - { rid: ios-arm64, os: macos-15, library: libhitmask.a, godot: aarch64-apple-ios }
          - { rid: linux-arm64, os: ubuntu-24.04, library: libhitmask.so }
          # By way of `make emscripten`.
          - { rid: browser-wasm, os: ubuntu-24.04, library: libhitmask.a }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2

      - name: Build the library
        run: |
          make stage-${{ matrix.rid }}
          mkdir -p build/natives/library/${{ matrix.rid }}
          cp -L build/stage/${{ matrix.rid }}/lib/${{ matrix.library }} build/natives/library/${{ matrix.rid }}

      - name: Build the Godot extension
        if: matrix.godot
        run: |
          rustup toolchain install 1.95 --profile minimal --target ${{ matrix.godot }}
          ndk=${ANDROID_NDK_HOME:-}/toolchains/llvm/prebuilt/linux-x86_64/bin
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$ndk/aarch64-linux-android21-clang
          export CARGO_TARGET_X86_64_LINUX_ANDROID_LINKER=$ndk/x86_64-linux-android21-clang
          cargo +1.95 build --locked --profile godot -p hitmask-godot --target ${{ matrix.godot }}
          mkdir -p build/natives/godot/${{ matrix.rid }}
          find target/${{ matrix.godot }}/godot -maxdepth 1 \( -name '*.so' -o -name '*.dylib' \) \
            -exec cp {} build/natives/godot/${{ matrix.rid }} \;

      - uses: actions/upload-artifact@v4
        with:
          name: natives-${{ matrix.rid }}
          path: build/natives
          if-no-files-found: error

  npm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: make npm
      - uses: actions/upload-artifact@v4
        with:
          name: dist-npm
          path: dist
          if-no-files-found: error

  packages:
    needs: [ci, platform, cross, npm]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: actions/download-artifact@v4
        with:
          pattern: natives-*
          path: build/natives
          merge-multiple: true
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true

      - name: Put every platform's library into each package
        run: |
          make test-natives NATIVES=build/natives
          make nuget unity-package NATIVES="$PWD/build/natives/library"
          make -o godot-library godot-zip NATIVES="$PWD/build/natives/godot"
          cp build/nuget/*.nupkg build/unity/*.tgz dist

      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist
          if-no-files-found: error
