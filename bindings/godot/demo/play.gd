## Plays the demo by script and prints a verdict. Given a path, it saves a screenshot there.
extends SceneTree


func _initialize() -> void:
	var main: Node = load("res://main.tscn").instantiate()
	root.add_child(main)
	await process_frame
	var feet: HitmaskBody2D = main.get_node("Hero/Feet")
	var ground: Sprite2D = main.get_node("Ground")
	var undug := ground.texture
	var overlaps := 0
	await create_timer(4).timeout
	Input.action_press("ui_right")
	while main.get_node("Star").modulate == Color.WHITE and Engine.get_physics_frames() < 3000:
		if feet.global_position.x > 190 or feet.is_on_wall():
			Input.action_press("ui_up")
		if feet.global_position.x > 236:
			Input.action_release("ui_right")
		await process_frame
		overlaps += feet.probe().size()
	var has_passed: bool = main.get_node("Star").modulate != Color.WHITE and ground.texture != undug and overlaps == 0
	for path in OS.get_cmdline_user_args():
		await RenderingServer.frame_post_draw
		var image := root.get_texture().get_image()
		image.resize(960, 540, Image.INTERPOLATE_NEAREST)
		image.save_png(path)
	print("VERDICT: ", "passed" if has_passed else "failed")
	quit()
