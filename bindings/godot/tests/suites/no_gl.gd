## Where OpenGL cannot be used, the user is told why.
extends "../suite.gd"


func test_the_reason_is_given_and_the_cpu_goes_on() -> void:
	var reason := "separate thread"
	if DisplayServer.get_name() == "headless":
		reason = "headless"
	elif RenderingServer.get_rendering_device():
		reason = "choose the Compatibility renderer"
	print("NOTE: the reason is '%s'" % reason)
	listen(box("a", Rect2(0, 0, 4, 4)))
	box("b", Rect2(2, 2, 4, 4))
	expect_log(reason)
	ProjectSettings.set_setting(BACKEND, 1)
	await next_tick_gives(["a entered b"])
	await next_tick_gives([])
	same(space().is_using_opengl(), false)
	check(reason in space().get_opengl_error(), "a script can read the reason")
	ProjectSettings.set_setting(BACKEND, 0)
	Hitmask.sync()
	same(space().get_opengl_error(), "")


func test_a_viewport_needs_opengl() -> void:
	sprite(clear_viewport(8).get_texture())
	expect_log("only OpenGL can test")
	await tick()
	await tick()
