# What the other rules need of the system. `tools/need WHAT PACKAGE...` installs what Debian or Ubuntu lacks.

.PHONY: needs-c needs-gl needs-sdl

comma := ,

needs-c:
	@tools/need 'a C and a C++ compiler' build-essential

needs-gl: needs-c
	@tools/need "EGL and Mesa's software drivers for OpenGL and Vulkan" \
		libegl-dev libgl-dev libgles-dev libgl1-mesa-dri mesa-vulkan-drivers

needs-sdl: needs-gl
	@tools/need 'SDL2, GLFW and a virtual X server' libsdl2-dev libglfw3-dev pkg-config xvfb xauth

# $(call conda-install,WHAT,FOLDER,PACKAGES,ADVICE) says ADVICE if there is no micromamba.
define conda-install
@command -v micromamba >/dev/null || { echo '$(strip $(4))'; exit 1; }
@echo "Installing conda-forge's $(1) into $(2)"
micromamba create -q -y -p $(abspath $(2)) -c conda-forge $(strip $(3))
endef
