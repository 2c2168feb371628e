# The Unity package, and its tests on Mono against the declarations in bindings/unity/tests/engine.

UNITY := $(BUILD)/unity
UNITY_TESTS := $(UNITY)/tests
PACK_UNITY = $(CSHARP_TOOL)/unity_package.py
PLAY_UNITY = MCS='$(MCS)' bindings/unity/tests/run

.PHONY: unity-package test-unity test-unity-roslyn test-packages test-packages-unity lint-unity

unity-package: csharp-natives
	$(PACK_UNITY) $(CSHARP)/natives $(UNITY)

lint: lint-unity
test: test-unity
test-packages: test-packages-unity
ci: test-unity-roslyn test-packages

# Core compiles with no engine at all, both where the library is shared and where it is linked in.
lint-unity: needs-mono | $(CSHARP)
	for platform in STANDALONE_LINUX IOS; do \
		$(MCS) -define:UNITY_$$platform -target:library -out:$(CSHARP)/core.dll -nowarn:649 \
			bindings/csharp/src/*.cs bindings/unity/Runtime/Core/*.cs || exit 1; \
	done

# In a package that has the library of this tree.
test-unity: library needs-mono needs-gl
	rm -rf $(UNITY_TESTS)
	mkdir -p $(UNITY_TESTS)/natives/$(HOST_RID)
	cp $(RELEASE)/libhitmask.so $(UNITY_TESTS)/natives/$(HOST_RID)
	$(PACK_UNITY) $(UNITY_TESTS)/natives $(UNITY_TESTS)
	$(PLAY_UNITY) $(UNITY_TESTS)/com.hitmask.unity $(UNITY_TESTS) bindings/unity/tests/*Tests.cs

test-packages-unity: unity-package needs-mono needs-python
	$(PYTHON) -B tools/csharp/test_unity_package.py
	work=$$(mktemp -d) && trap 'rm -rf "$$work"' EXIT && tar -xf $(UNITY)/*.tgz -C "$$work" \
		&& $(WITH_PYTHON) tests/install/shippable "$$work/package" "$$work/package" png \
		&& $(PLAY_UNITY) "$$work/package" "$$work" bindings/unity/tests/ManualTests.cs

# Unity compiles with Roslyn, which refuses some of what Mono's compiler accepts.
test-unity-roslyn: needs-dotnet
	$(DOTNET_ENV) $(DOTNET) build bindings/unity/tests/Roslyn.csproj $(DOTNET_OPTIONS) \
		--artifacts-path $(abspath $(CSHARP)/dotnet) -p:RestoreConfigFile=$(abspath bindings/csharp/nuget.config)
