## Layers and masks mean what they do in Godot's physics.
extends "../suite.gd"


func test_they_agree_with_area2d() -> void:
	var bodies := [box("a", Rect2(0, 0, 4, 4)), box("b", Rect2(2, 2, 4, 4))]
	var values := [0, 1, 1 << 31, 1 | 1 << 31]
	var detections := 0
	for choice in 256:
		var areas := [area(), area()]
		for side in 2:
			for node: Node2D in [bodies[side], areas[side]]:
				node.collision_layer = values[choice >> side * 4 & 3]
				node.collision_mask = values[choice >> side * 4 + 2 & 3]
		await tick()
		await tick()
		for side in 2:
			var detects: bool = areas[side].overlaps_area(areas[1 - side])
			same(bodies[side].overlaps(bodies[1 - side]), detects, "detection %d of choice %d" % [side, choice])
			detections += int(detects)
		areas.map(func(node: Node) -> void: node.free())
	same(detections, 2 * 16 * 7)


func test_each_side_hears_for_itself() -> void:
	var a := listen(box("a", Rect2(0, 0, 4, 4), 1, 2))
	var b := listen(box("b", Rect2(2, 2, 4, 4), 2, 0))
	await next_tick_gives(["a entered b"])
	b.collision_mask = 1
	await next_tick_gives(["b entered a"])
	a.collision_mask = 0
	await next_tick_gives(["a exited b"])


func test_zero_finds_nothing_in_queries() -> void:
	box("on_none", Rect2(0, 0, 4, 4), 0, -1)
	box("on_2", Rect2(0, 0, 4, 4), 2, -1)
	same(names(space().intersect_point(Vector2.ONE)), ["on_2"])
	for mask: int in [0, 1]:
		same(space().intersect_point(Vector2.ONE, mask).size(), 0)
		same(space().intersect_rect(Rect2(0, 0, 9, 9), mask).size(), 0)
		same(space().intersect_circle(Vector2.ONE, 5, mask).size(), 0)
		same(space().intersect_ray(Vector2(-5, 1), Vector2(9, 1), mask), null)
		same(space().intersect_ray_all(Vector2(-5, 1), Vector2(9, 1), mask).size(), 0)


func test_only_its_own_mask_stops_a_body() -> void:
	box("wall", Rect2(10, 0, 4, 4), 2, -1)
	var mover := box("mover", Rect2(0, 0, 4, 4))
	for mask: int in [0, 1, 2]:
		mover.collision_mask = mask
		mover.get_parent().position.x = 0
		same(mover.sweep(Vector2(20, 0)) != null, mask == 2)
		same(mover.probe(Vector2(10, 0)).size(), int(mask == 2))
		same(mover.intersect_ray(Vector2.ONE, Vector2(20, 1)) != null, mask == 2)
		mover.velocity = Vector2(1200, 0)
		same(mover.move_and_slide(), mask == 2)
		check(is_equal_approx(mover.get_parent().position.x, 6 if mask == 2 else 20), "it slid as far as it could")


func area() -> Area2D:
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	var node := Area2D.new()
	node.add_child(shape)
	add_child(node)
	return node
