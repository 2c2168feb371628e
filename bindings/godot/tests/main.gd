## Runs suites. Its arguments are the back end, `cpu` or `gl`, and then their names.
extends SceneTree

const Suite := preload("suite.gd")


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	var checks := 0
	var failures := 0
	for name: String in arguments.slice(1):
		var script: GDScript = load("res://suites/%s.gd" % name)
		for method: Dictionary in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			ProjectSettings.set_setting(Suite.PIXEL_SIZE, 1.0)
			ProjectSettings.set_setting(Suite.BACKEND, int(arguments[0] == "gl"))
			Hitmask.sync()
			var suite: Suite = script.new()
			suite.name = "%s_%s" % [name, method.name]
			root.add_child(suite)
			suite.check(suite.space().is_using_opengl() == (arguments[0] == "gl"), "the back end is as asked")
			await suite.call(method.name)
			suite.check(suite.checks > 1, "the test checked something")
			checks += suite.checks
			failures += suite.failures
			suite.queue_free()
			await process_frame
	print("VERDICT: %s, %d checks" % ["failed" if failures > 0 or checks == 0 else "passed", checks])
	quit()
