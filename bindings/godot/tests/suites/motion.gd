## Sweeping, pushing out and sliding.
extends "../suite.gd"


func test_sweeps() -> void:
	box("wall", Rect2(100, -50, 1, 100))
	var body := box("a", Rect2(0, 0, 4, 4))
	var hit := body.sweep(Vector2(5000, 0))
	same([hit.node, hit.travel, hit.remainder, hit.normal], [$wall, Vector2(96, 0), Vector2(4904, 0), Vector2.LEFT])
	same($a.position, Vector2.ZERO)
	same(body.move_and_collide(Vector2(0, 3)), null)
	same(body.move_and_collide(Vector2(5000, 0)).node, $wall)
	same($a.position, Vector2(96, 3))
	same(is_covered(97, 4), true, "straight after a move, the body's new place")


func test_push_out() -> void:
	box("ground", Rect2(-50, 0, 100, 50))
	var body := box("a", Rect2(0, 6, 4, 4))
	body.push_distance = 5
	same(body.push_out(), false)
	body.move_and_slide()
	same(body.is_crushed(), true)
	body.push_distance = 20
	same(body.push_out(), true)
	same($a.position, Vector2(0, -4))


func test_floors_walls_and_ceilings() -> void:
	box("ground", Rect2(-50, 0, 100, 5))
	box("step", Rect2(10, -2, 50, 2))
	box("wall", Rect2(30, -50, 5, 50))
	box("roof", Rect2(-50, -30, 100, 5))
	var body := box("a", Rect2(0, -10, 4, 4))
	for i in 40:
		body.velocity = Vector2(60, body.velocity.y + 60)
		await get_tree().physics_frame
		body.move_and_slide()
	same([$a.position, body.velocity], [Vector2(26, -6), Vector2.ZERO])
	same([body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()], [true, true, false])
	same([body.get_floor_hit().node, body.get_wall_hit().normal], [$step, Vector2.LEFT])
	body.velocity = Vector2(-60, -6000)
	body.move_and_slide()
	same([body.get_ceiling_hit().node, body.velocity, body.is_on_floor()], [$roof, Vector2(-60, 0), false])


func test_one_way_layers() -> void:
	box("ledge", Rect2(-50, 0, 100, 2), 2)
	var body := box("a", Rect2(0, 10, 4, 4), 1, 2)
	body.one_way_layers = 2
	for speed: float in [-1800, 1800]:
		body.velocity.y = speed
		body.move_and_slide()
	same([$a.position.y, body.is_on_floor()], [-4.0, true])


func test_bodies_that_move_along_do_not_block() -> void:
	var body := box("a", Rect2(0, 0, 4, 4))
	var sword := box("sword", Rect2(2, 0, 10, 1))
	sword.get_parent().reparent($a)
	same(body.move_and_collide(Vector2(50, 0)), null)
	same(names(space().intersect_point(Vector2(60, 0))), ["sword"])
	body.root_node = "."
	same(body.sweep(Vector2(1, 0)).started_inside, true)


func test_a_slide_never_ends_in_an_overlap() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	transform = Transform2D(0.3, Vector2(1.3, 1.3), 0, Vector2(1000.1, -700.7))
	ProjectSettings.set_setting(PIXEL_SIZE, 1.5)
	for side: float in [-30, 20]:
		box("wall", Rect2(-30, side, 60, 10))
		box("wall", Rect2(side, -30, 10, 60))
	var body := box("a", Rect2(0, 0, 7, 5))
	Hitmask.sync()
	var bumps := 0
	var overlaps := 0
	for i in 3000:
		body.up_direction = Vector2.UP if i < 1500 else Vector2.ZERO
		body.velocity = Vector2.from_angle(random.randf() * TAU) * random.randf() * 2000
		bumps += int(body.move_and_slide())
		overlaps += body.probe().size()
	same(overlaps, 0)
	check(bumps > 1000 and $a.position.length() < 30, "it met the walls and stayed inside")
