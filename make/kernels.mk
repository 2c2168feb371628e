# The Rust tests on the kernels that this machine would not choose. Each compiles and runs all again, so CI has neither.

.PHONY: test-portable test-neon

# The test programs to run.
KERNEL_TESTS ?= --tests

test-portable: needs-gl
	$(CARGO) test --locked $(KERNEL_TESTS) --features portable

# There is no EGL for ARM here, so the tests of GL are left out.
test-neon: needs-arm needs-c
	@tools/need QEMU qemu-user
	$(WITH_OLD_RUST) CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
		CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='$(QEMU_ARM)' \
		$(OLD_CARGO) test --locked $(KERNEL_TESTS) --target $(ARM) --no-default-features --features image,saving,shapes,threads
