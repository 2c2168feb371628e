# The Python package: its generated layer, tests, wheel and benchmarks.

PYTHON_ABI := bindings/python/hitmask/_abi.py
# Python with the package of this tree, on the library of this tree.
WITH_PACKAGE = PYTHONPATH=$(abspath bindings/python) HITMASK_LIBRARY=$(RELEASE)/libhitmask.so
WHEEL_FILES := $(abspath $(BUILD)/wheel)
WHEEL_PLATFORM = $(if $(filter osx,$(HOST_RID)),macosx_11_0_universal2,$(if \
	$(SYSROOTS),manylinux_$(subst .,_,$(OLD_GLIBC))_$(HOST_CPU)))

.PHONY: python-abi asteroids wheel test-python test-packages test-packages-python lint-python-package bench-python

python-abi: needs-python
	$(PYTHON) tools/abi/generate_python.py > $(PYTHON_ABI).new
	mv $(PYTHON_ABI).new $(PYTHON_ABI)

asteroids: library needs-python
	$(WITH_PACKAGE) $(PYTHON) bindings/python/examples/asteroids.py

# The sdist and a wheel for this machine, in dist/.
wheel: stage-host needs-python
	rm -rf $(WHEEL_FILES) dist/hitmask-*.whl
	$(call copy-licenses,.,$(WHEEL_FILES))
	cp -L $(call staged-library,$(HOST_RID)) $(WHEEL_FILES)
	HITMASK_WHEEL_FILES=$(WHEEL_FILES) HITMASK_WHEEL_PLATFORM=$(WHEEL_PLATFORM) \
		$(PYTHON) -m build --no-isolation --sdist --wheel --outdir dist

dist: wheel

test: test-python

test-python: library needs-python needs-sdl $(BOX2D)/libbox2d.a
	BOX2D_LIBRARY=$(abspath $(BOX2D))/libbox2d.so $(WITH_PACKAGE) xvfb-run -a $(PYTHON) -m pytest -q

ci: test-packages
test-packages: test-packages-python

# The sdist builds the library again. That is a test of packaging alone, so it does not optimise.
test-packages-python: wheel
	$(WITH_PYTHON) CARGO_PROFILE_DIST_OPT_LEVEL=0 CARGO_PROFILE_DIST_LTO=off CARGO_PROFILE_DIST_CODEGEN_UNITS=16 \
		CARGO_TARGET_DIR=$(abspath $(TARGET)/sdist) $(PYTHON) bindings/python/tests/installs.py dist $(WHEEL_FILES)

lint: lint-python-package

lint-python-package: needs-python
	$(PYTHON) tools/abi/generate_python.py | diff -u $(PYTHON_ABI) - || { echo 'Run `make python-abi`.'; exit 1; }
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(addprefix bindings/python/,hitmask examples hatch_build.py)

$(BUILD)/python-frame.so: bindings/python/benches/frame.c library needs-c | $(BUILD)
	$(C_PROGRAM) -shared -fPIC $< -o $@ $(LINK_HITMASK)

bench-python: $(BUILD)/python-frame.so needs-python
	$(WITH_PACKAGE) $(PYTHON) bindings/python/benches/frames.py $<
