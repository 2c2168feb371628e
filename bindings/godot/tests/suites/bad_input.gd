## Each mistake is logged once, with its cause, and changes nothing.
extends "../suite.gd"


func test_bad_properties() -> void:
	var body := box("a", Rect2(0, 0, 4, 4))
	var mistakes := [
		["shape", 0, "its parent draws no frame"],
		["shape", 1, "texture is empty"],
		["shape", 9, "shape is 9"],
		["size", Vector2(0, 1), "both sides must be over 0"],
		["size", Vector2(1e30, 1e30), "limit"],
		["alpha_threshold", 256, "alpha_threshold is 256"],
		["min_pixels", -1, "min_pixels is -1"],
		["position", Vector2(NAN, 0), "finite"],
		["position", Vector2(1e9, 0), "limit"],
	]
	for mistake: Array in mistakes:
		var good: Variant = body.get(mistake[0])
		body.set(mistake[0], mistake[1])
		expect_log(mistake[2])
		await tick()
		same(coverage(1, 1), ["."])
		body.set(mistake[0], good)
		same(coverage(1, 1), ["#"])


func test_bad_textures() -> void:
	sprite(PlaceholderTexture2D.new())
	expect_log("cannot be read")
	Hitmask.sync()
	var node: Sprite2D = sprite(texture(["#"])).get_parent()
	node.region_enabled = true
	for side: float in [20000, 1e20, INF]:
		node.region_rect = Rect2(0, 0, 1, 1)
		same(coverage(1, 1), ["#"])
		node.region_rect = Rect2(0, 0, side, side)
		expect_log("the region is")
		same(coverage(1, 1), ["."])


func test_bad_calls() -> void:
	var body := box("a", Rect2(0, 0, 4, 4))
	expect_log("intersect_circle(): radius is -1")
	same(space().intersect_circle(Vector2.ZERO, -1).size(), 0)
	expect_log("move_and_collide(): the motion is")
	body.move_and_collide(Vector2(INF, 0))
	body.up_direction = Vector2.ONE
	expect_log("move_and_slide(): ")
	body.move_and_slide()
	expect_log("has an image to change")
	body.erase_circle(Vector2.ZERO, 1)
	expect_log("other is null")
	body.get_contact(null)
	expect_log("not one of two bodies")
	space().intersect_point(Vector2.ONE)[0].get_contact()
	body.root_node = "nowhere"
	expect_log("root_node is 'nowhere'")
	body.sweep(Vector2.ONE)
	same([$a.position, coverage(1, 1)], [Vector2.ZERO, ["#"]])
	$a.remove_child(body)
	expect_log("not in the tree")
	body.push_out()
	expect_log("not in the tree")
	same(Hitmask.get_space(body), null)
	body.free()


func test_bad_bullets() -> void:
	var bullets := HitmaskBullets2D.new()
	var ids := bullets.add_bullets([Vector2.ZERO])
	expect_log("positions[1] is NaN")
	bullets.add_bullets([Vector2.ZERO, Vector2(NAN, 0)])
	expect_log("1 ids but 0 positions")
	bullets.set_bullet_positions(ids, [])
	expect_log("there is no bullet 77")
	bullets.set_bullet_positions([ids[0], 77], [Vector2.ONE, Vector2.ONE])
	same(bullets.get_bullet_positions(), PackedVector2Array([Vector2.ZERO]))
	bullets.shape = HitmaskBullets2D.SHAPE_CIRCLE
	bullets.add_bullets([Vector2(1e9, 0)])
	add_child(bullets)
	expect_log("limit")
	same(coverage(1, 1), ["#"], "beside one that has flown too far, the coverage")


func test_a_bad_setting() -> void:
	box("a", Rect2(0, 0, 4, 4))
	ProjectSettings.set_setting(PIXEL_SIZE, 0)
	expect_log("pixel_size is 0")
	same(coverage(1, 1), ["#"])


func test_another_thread() -> void:
	var thread := Thread.new()
	expect_log("another thread")
	thread.start(func() -> void: Hitmask.sync())
	thread.wait_to_finish()
