# The same answers on every platform that can be run here, `cargo check` for the others, and the limits on size.

SAME := $(BUILD)/same
SAME_SOURCES := -std=c99 -O2 $(WARNINGS) -ffp-contract=off -Iinclude \
	$(addprefix tests/same/,main.c scene.c bodies.c motion.c shapes.c saving.c hashing.c)
against = -L$(STAGE)/$(1)/lib -Wl,-rpath,$(STAGE)/$(1)/lib -lhitmask
same = tests/same/expect

.PHONY: same-hash test-same test-platforms test-same-linux test-same-arm test-same-windows check-targets test-size

$(SAME):
	mkdir -p $@

$(SAME)/tree: library needs-c | $(SAME)
	$(CC) $(SAME_SOURCES) -o $@ $(LINK_HITMASK)

# A new hash means that games built with the last release no longer agree with this one.
same-hash: $(SAME)/tree
	said=$$($< portable) && set -- $$said && echo "$$1" > tests/same/hash && echo "$$2" > tests/same/bodies-hash \
		&& echo "$$3" > tests/same/motion-hash && echo "$$4" > tests/same/shapes-hash \
		&& echo "$$5" > tests/same/saving-hash

test: test-same

test-same: $(SAME)/tree needs-gl
	$(same) ' portable cpu' $< portable
	$(same) ' cpu' $<
	$(same) ' cpu' $< threads
	$(same) ' headless ' $< headless

ci: test-platforms

test-platforms: test-same-linux test-same-arm test-same-windows check-targets test-size

# Starts a program on the oldest glibc. This machine's libgcc_s may need a newer one, so it has its own.
OLD_LOADER = $(call sysroot,x86_64)/lib64/ld-linux-x86-64.so.2 --library-path $(call sysroot,x86_64)/lib64:$(SYSROOTS)/lib

test-same-linux: stage-linux-x64 stage-minimal needs-gl | $(SAME)
	@tools/need QEMU qemu-user
	$(CC) $(SAME_SOURCES) -o $(SAME)/minimal $(call against,minimal)
	$(CC) $(SAME_SOURCES) -o $(SAME)/linux $(call against,linux-x64)
	SHAPES=unsupported SAVING=unsupported $(same) ' cpu' $(SAME)/minimal
	SHAPES=unsupported SAVING=unsupported $(same) 'refused: .*headless' $(SAME)/minimal headless
	$(same) ' portable cpu' $(SAME)/linux portable threads
	$(same) ' avx2 cpu' $(SAME)/linux threads
	$(CC) $(SAME_SOURCES) -o $(SAME)/old-glibc $(call against,linux-x64) $(call old-glibc,x86_64) \
		-Wl,--allow-shlib-undefined
	$(same) ' avx2 cpu' $(OLD_LOADER) $(SAME)/old-glibc threads
	$(same) ' portable cpu' qemu-x86_64 -cpu qemu64 $(SAME)/linux
	$(same) ' avx2 cpu' qemu-x86_64 -cpu max $(SAME)/linux
	for driver in llvmpipe softpipe zink; do \
		LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=$$driver $(same) " headless $$driver" $(SAME)/linux headless || exit 1; \
	done

QEMU_ARM := qemu-aarch64 -L /usr/aarch64-linux-gnu

test-same-arm: stage-linux-arm64 needs-python | $(SAME)
	@tools/need QEMU qemu-user
	$(call check-exports,$(STAGE)/linux-arm64/lib/libhitmask.so)
	aarch64-linux-gnu-gcc $(SAME_SOURCES) -o $(SAME)/arm $(call against,linux-arm64)
	$(same) ' neon cpu' $(QEMU_ARM) $(SAME)/arm
	$(same) ' neon cpu' $(QEMU_ARM) $(SAME)/arm threads
	$(same) ' portable cpu' $(QEMU_ARM) $(SAME)/arm portable
	$(same) 'refused: .*install EGL' $(QEMU_ARM) $(SAME)/arm headless

MINGW := x86_64-w64-mingw32

test-same-windows: stage-win-x64 needs-gl needs-python | $(SAME)
	@tools/need 'Wine and a virtual X server' wine wine64 xvfb xauth
	$(MINGW)-objdump -p $(STAGE)/win-x64/bin/hitmask.dll | sed -n '/^\[Ordinal\/Name Pointer\]/,/^$$/s/^\t.* //p' \
		| $(PYTHON) tools/abi/symbols.py
	cp $(STAGE)/win-x64/bin/hitmask.dll $(SAME)
	$(MINGW)-gcc $(WARNINGS) -shared tests/same/bcryptprimitives.c -o $(SAME)/bcryptprimitives.dll
	$(MINGW)-gcc $(SAME_SOURCES) -o $(SAME)/shared.exe $(call against,win-x64) -lopengl32 -lgdi32
	$(MINGW)-gcc $(SAME_SOURCES) -o $(SAME)/static.exe -static -lopengl32 -lgdi32 \
		$$(pkg-config --static --libs $(STAGE)/win-x64/lib/pkgconfig/hitmask.pc)
	WINEPREFIX=$(abspath $(BUILD)/wine) xvfb-run -a tests/same/under-wine $(SAME)

CROSS_CHECK = $(WITH_CROSS_RUST) $(OLD_CARGO) check --locked --profile quick

# The crate of layouts depends on the library with no default features, so it is also the check of wasm32.
check-targets: $(OLD_CARGO) layouts needs-c
	$(CROSS_CHECK) --target $(ANDROID) --target $(MSVC)
	$(CROSS_CHECK) --target $(MACOS) --lib --tests
	$(WITH_OLD_RUST) $(OLD_CARGO) $(CHECK_LAYOUTS) --target $(WASM)
	$(CC) -std=c11 -Iinclude -fsyntax-only -ffreestanding -m32 $(LAYOUTS)/layouts.c
	$(CC) -std=c11 -Iinclude -fsyntax-only -ffreestanding -m32 -malign-double $(LAYOUTS)/layouts.c

# $(call smaller-than,BYTES,LIBRARY)
smaller-than = strip -o $(BUILD)/stripped.so $(2) && size=$$(wc -c < $(BUILD)/stripped.so) \
	&& echo "$(2): $$size bytes stripped, of $(1) allowed" && [ $$size -lt $(1) ]

test-size: library stage-linux-x64 stage-minimal needs-python
	@$(call smaller-than,5000000,$(RELEASE)/libhitmask.so)
	@$(call smaller-than,5000000,$(STAGE)/linux-x64/lib/libhitmask.so)
	@$(call smaller-than,2200000,$(STAGE)/minimal/lib/libhitmask.so)
	$(call check-exports,$(STAGE)/linux-x64/lib/libhitmask.so)
	$(call check-exports,$(STAGE)/minimal/lib/libhitmask.so)
