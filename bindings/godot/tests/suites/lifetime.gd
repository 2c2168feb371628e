## Freeing, pausing, and changing scenes.
extends "../suite.gd"


func test_both_may_queue_free() -> void:
	for title: String in ["a", "b"]:
		var body := listen(box(title, Rect2(0, 0, 4, 4)))
		body.entered.connect(func(_hit: HitmaskHit) -> void: body.get_parent().queue_free())
	await next_tick_gives(["a entered b", "b entered a"])
	await next_tick_gives([])
	same(is_covered(1, 1), false)


func test_a_handler_may_free_others_at_once() -> void:
	var a := listen(box("a", Rect2(0, 0, 9, 4)))
	var others := [listen(box("b", Rect2(0, 0, 4, 4))), listen(box("c", Rect2(5, 0, 4, 4)))]
	var id: int = others[0].get_instance_id()
	a.entered.connect(func(_hit: HitmaskHit) -> void: others.map(func(it: Node) -> void: it.get_parent().free()))
	a.exited.connect(func(hit: HitmaskHit) -> void:
		check(hit.collider_id == id and not hit.node and not hit.get_contact(), "only its id is left")
	)
	await next_tick_gives(["a entered b"])
	await next_tick_gives(["a exited null"])


func test_a_handler_may_call_anything() -> void:
	var a := sprite(texture(["####", "####"]))
	a.name = "a"
	var b := box("b", Rect2(0, 0, 2, 2))
	var handler := func(hit: HitmaskHit) -> void:
		same(hit.get_contact().pixels, 4)
		a.erase_body(hit.collider)
		a.move_and_collide(Vector2(10, 0))
		a.collision_layer = 4
		box("c", Rect2(12, 0, 2, 2))
		b.get_parent().reparent($c, true)
		Hitmask.sync()
		same(names(a.probe()), ["c"])
	listen(a).entered.connect(handler, CONNECT_ONE_SHOT)
	await next_tick_gives(["a entered b"])
	await next_tick_gives(["a exited b", "a entered c"])


func test_leaving_the_tree_and_coming_back() -> void:
	listen(box("a", Rect2(0, 0, 4, 4)))
	var node := listen(box("b", Rect2(2, 2, 4, 4))).get_parent()
	await tick()
	remove_child(node)
	same(is_covered(5, 5), false)
	await next_tick_gives(["a exited b", "b exited a"])
	add_child(node)
	await next_tick_gives(["a entered b", "b entered a"])


func test_a_paused_body_hears_afterwards() -> void:
	listen(box("a", Rect2(0, 0, 4, 4)))
	listen(box("menu", Rect2(2, 2, 4, 4))).process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await next_tick_gives(["menu entered a"])
	await next_tick_gives([])
	get_tree().paused = false
	await next_tick_gives(["a entered menu"])


func test_a_node_with_processing_disabled_is_out() -> void:
	listen(box("a", Rect2(0, 0, 4, 4)))
	var node := listen(box("b", Rect2(2, 2, 4, 4))).get_parent()
	await tick()
	node.process_mode = PROCESS_MODE_DISABLED
	await next_tick_gives(["a exited b", "b exited a"])
	node.process_mode = PROCESS_MODE_INHERIT
	await next_tick_gives(["a entered b", "b entered a"])


func test_changing_scenes() -> void:
	listen(box("a", Rect2(0, 0, 4, 4)))
	for title: String in ["first", "second"]:
		var body := box(title, Rect2(2, 2, 4, 4))
		body.owner = body.get_parent()
		var scene := PackedScene.new()
		scene.pack(body.get_parent())
		body.get_parent().free()
		get_tree().change_scene_to_packed(scene)
		for i in 3:
			await tick()
	get_tree().unload_current_scene()
	await tick()
	same(heard, ["a entered first", "a exited null", "a entered second", "a exited null"])


func test_each_world_is_apart() -> void:
	listen(box("a", Rect2(0, 0, 4, 4)))
	var viewport := clear_viewport(8)
	box("b", Rect2(2, 2, 4, 4)).get_parent().reparent(viewport)
	await next_tick_gives([])
	same(names(Hitmask.get_space(viewport).intersect_point(Vector2(3, 3))), ["b"])
	viewport.world_2d = get_world_2d()
	await next_tick_gives(["a entered b"])


func test_a_scene_may_be_made_on_a_thread() -> void:
	var thread := Thread.new()
	var make := func() -> Node:
		var body := HitmaskBody2D.new()
		body.shape = HitmaskBody2D.SHAPE_CIRCLE
		return body
	thread.start(make)
	add_child(thread.wait_to_finish())
	same(is_covered(0, 0), true)
