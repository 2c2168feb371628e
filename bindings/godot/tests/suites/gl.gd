## Colliding on Godot's own GL context.
extends "../suite.gd"


func test_the_picture_is_unchanged() -> void:
	var shown := texture(["#+##", "##.#", ".##+", "###."])
	var bodies: Array[HitmaskBody2D] = []
	var clip := Control.new()
	clip.clip_contents = true
	clip.size = Vector2(100, 90)
	add_child(clip)
	for i in 30:
		var body := sprite(shown, Vector2(i * 37 % 110, i * 53 % 110))
		body.get_parent().transform *= Transform2D(i, Vector2(7, 7), 0, Vector2.ZERO)
		body.get_parent().modulate = Color.from_hsv(i / 30.0, 0.7, 1, 0.8)
		if i % 2:
			body.get_parent().reparent(clip)
		bodies.append(body)
	var label := Label.new()
	label.text = "hitmask"
	add_child(label)
	var pictures: Array[PackedByteArray] = []
	var overlaps := []
	for backend: int in [0, 1, 0, 1]:
		ProjectSettings.set_setting(BACKEND, backend)
		await tick()
		same(space().is_using_opengl(), backend == 1)
		pictures.append((await picture(get_viewport())).get_data())
		overlaps.append(bodies.map(func(body: HitmaskBody2D) -> int: return body.get_overlaps().size()))
		check(pictures[-1] == pictures[0], "the picture is the same")
		same(overlaps[-1], overlaps[0])
	check(overlaps[0].max() > 1, "there was work for GL")
	bodies[0].get_parent().position += Vector2(9, 9)
	check((await picture(get_viewport())).get_data() != pictures[0], "the picture is not a stale one")


func test_a_viewport_texture_from_the_editor() -> void:
	listen(box("a", Rect2(0, 0, 2, 2)))
	listen(box("b", Rect2(0, 6, 2, 2)))
	add_child(load("res://live.tscn").instantiate())
	await picture(get_viewport())
	await tick()
	same(heard, ["a entered live"])


func test_a_subviewport_collides_live() -> void:
	var viewport := clear_viewport(32)
	var blot := ColorRect.new()
	blot.size = Vector2(8, 8)
	viewport.add_child(blot)
	await picture(viewport)
	var live := sprite(viewport.get_texture())
	live.name = "live"
	listen(box("top", Rect2(2, 2, 3, 3)))
	listen(box("bottom", Rect2(2, 27, 3, 3)))
	listen(box("far", Rect2(50, 50, 3, 3)))
	await next_tick_gives(["top entered live"])

	blot.position.y = 24
	await RenderingServer.frame_post_draw
	await next_tick_gives(["top exited live", "bottom entered live"])
	same(names(space().intersect_point(Vector2(3, 28))), ["bottom"], "what a query finds")

	viewport.size = Vector2i(64, 64)
	blot.position = Vector2(48, 48)
	await picture(viewport)
	await picture(viewport)
	check(live.overlaps($far/far) and not live.overlaps($bottom/bottom), "it follows a new size")

	expect_log("sweep(): ")
	same(live.sweep(Vector2.ONE), null)
	expect_log("draw in that instead")
	same(live.erase_circle(Vector2(50, 50), 3), false)

	expect_log("only OpenGL can test")
	ProjectSettings.set_setting(BACKEND, 0)
	await next_tick_gives(["far exited live"])
	ProjectSettings.set_setting(BACKEND, 1)
	await next_tick_gives(["far entered live"])
