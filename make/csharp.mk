# The C# binding: its generated layer, its tests on Mono and on .NET, and its NuGet package.

CSHARP := $(BUILD)/csharp
CSHARP_SOURCES := $(wildcard bindings/csharp/src/*.cs)
CSHARP_TOOL := PYTHONPATH=tools/abi python3 -B tools/csharp
MCS := mcs -unsafe -langversion:7.2 -warnaserror -optimize -debug
WITH_LIBRARY = LD_LIBRARY_PATH=$(RELEASE) DYLD_LIBRARY_PATH=$(RELEASE)

# The .NET 10 SDK: the one named, or the one on PATH, or else conda-forge's.
OWN_DOTNET := $(abspath $(BUILD)/dotnet/lib/dotnet/dotnet)
DOTNET ?= $(or $(shell dotnet --list-sdks 2>/dev/null | grep -q '^10\.' && command -v dotnet),$(OWN_DOTNET))
DOTNET_ENV = DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
	DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=0 \
	$(if $(filter $(OWN_DOTNET),$(DOTNET)),DOTNET_ROOT=$(dir $(DOTNET)))
DOTNET_OPTIONS := --configuration Release --verbosity quiet --disable-build-servers

# A folder of further native libraries to package, as <rid>/<library>, such as win-x64/hitmask.dll.
NATIVES ?=
# Further platforms to build and package, such as android-arm64.
PLATFORMS :=

.PHONY: csharp-sources csharp-example csharp-natives nuget needs-mono needs-dotnet
.PHONY: lint-csharp test-csharp test-dotnet test-packages test-packages-nuget

needs-mono:
	@tools/need 'Mono with its C# compiler, and Python 3' mono-mcs mono-runtime python3

needs-dotnet: $(filter $(OWN_DOTNET),$(DOTNET))

$(OWN_DOTNET):
	$(call conda-install,.NET 10 SDK,$(BUILD)/dotnet,'dotnet-sdk=10',Install the .NET 10 SDK$(comma) or name its dotnet in DOTNET.)

$(CSHARP):
	mkdir -p $@

csharp-sources:
	$(CSHARP_TOOL)/csharp_sources.py

$(CSHARP)/Hitmask.Managed.dll: $(CSHARP_SOURCES) | needs-mono $(CSHARP)
	$(MCS) -target:library -out:$@ $^

$(CSHARP)/Manual.cs: docs/csharp.md tools/csharp/csharp_manual.py | $(CSHARP)
	$(CSHARP_TOOL)/csharp_manual.py statements $< > $@.new
	mv $@.new $@

$(CSHARP)/tests.exe: $(CSHARP)/Hitmask.Managed.dll $(CSHARP)/Manual.cs $(wildcard bindings/csharp/tests/*.cs)
	$(MCS) -out:$@ -r:$^

$(CSHARP)/artillery.exe: $(CSHARP)/Hitmask.Managed.dll bindings/csharp/example/Artillery.cs
	$(MCS) -out:$@ -r:$^

csharp-example: $(CSHARP)/artillery.exe library
	$(WITH_LIBRARY) mono $< $(CSHARP)/artillery.png

# The libraries of this machine and of PLATFORMS, and those of NATIVES, which win.
csharp-natives: stage-host $(PLATFORMS:%=stage-%)
	rm -rf $(CSHARP)/natives
	$(foreach rid,$(HOST_RID) $(PLATFORMS),mkdir -p $(CSHARP)/natives/$(rid) \
		&& cp -L $(call staged-library,$(rid)) $(CSHARP)/natives/$(rid) &&) true
	$(if $(NATIVES),cp -RL $(NATIVES)/. $(CSHARP)/natives)

nuget: csharp-natives needs-dotnet
	rm -rf $(BUILD)/nuget
	$(call copy-licenses,.,$(CSHARP)/licenses)
	$(DOTNET_ENV) $(DOTNET) pack bindings/csharp/src $(DOTNET_OPTIONS) --output $(BUILD)/nuget \
		-p:Natives=$(abspath $(CSHARP)/natives) -p:Licenses=$(abspath $(CSHARP)/licenses)

lint: lint-csharp
test: test-csharp
test-packages: test-packages-nuget
ci: test-dotnet test-packages

lint-csharp:
	$(CSHARP_TOOL)/csharp_sources.py --check

test-csharp: $(CSHARP)/tests.exe library needs-gl csharp-example
	$(WITH_LIBRARY) mono --debug $<

test-dotnet: $(CSHARP)/Manual.cs library needs-gl needs-dotnet
	for binding in net10.0 netstandard2.0; do \
		$(DOTNET_ENV) $(DOTNET) build bindings/csharp/tests $(DOTNET_OPTIONS) -p:Binding=$$binding && \
		$(DOTNET_ENV) $(WITH_LIBRARY) $(DOTNET) $(CSHARP)/dotnet/bin/Tests/$$binding/Tests.dll || exit 1; \
	done

test-packages-nuget: nuget needs-python
	$(DOTNET_ENV) $(WITH_PYTHON) tools/csharp/test-nuget $(DOTNET) $(BUILD)/nuget
