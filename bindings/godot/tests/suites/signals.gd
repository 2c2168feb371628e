## When `entered` and `exited` are emitted.
extends "../suite.gd"

var _to_move: Node2D


func _physics_process(_delta: float) -> void:
	if _to_move:
		_to_move.position = Vector2.ZERO


func test_pixels_decide_and_not_boxes() -> void:
	var a := sprite(texture(["#.", ".#"]))
	var b := sprite(texture([".#", "#."]))
	a.name = "a"
	b.name = "b"
	listen(a)
	listen(b)
	await next_tick_gives([])
	b.get_parent().position.x = 1
	await next_tick_gives(["a entered b", "b entered a"])
	await next_tick_gives([])
	check(a.overlaps(b) and a.has_overlaps(), "they overlap")
	same(a.get_overlaps()[0].node, b.get_parent())
	same(a.get_overlaps()[0].get_contact().position, Vector2(1.5, 1.5))
	b.get_parent().position.x = 2
	Hitmask.sync()
	same(heard.size(), 0, "the number of signals from sync()")
	await next_tick_gives(["a exited b", "b exited a"])
	same(a.has_overlaps(), false)


func test_a_move_is_heard_in_its_own_tick() -> void:
	listen(box("a", Rect2(0, 0, 4, 4)))
	var b := box("b", Rect2(50, 0, 4, 4))
	await tick()
	_to_move = b.get_parent()
	await next_tick_gives(["a entered b"])


func test_hiding_and_disabling() -> void:
	listen(box("a", Rect2(0, 0, 4, 4)))
	var b := listen(box("b", Rect2(2, 2, 4, 4)))
	b.get_parent().hide()
	await next_tick_gives(["a entered b", "b entered a"])
	b.disabled = true
	await next_tick_gives(["a exited b", "b exited a"])
	b.disabled = false
	await next_tick_gives(["a entered b", "b entered a"])


func test_least_pixels() -> void:
	var a := listen(box("a", Rect2(0, 0, 4, 4)))
	box("b", Rect2(2, 2, 4, 4))
	a.min_pixels = 5
	await next_tick_gives([])
	a.min_pixels = 4
	await next_tick_gives(["a entered b"])


func test_a_core_and_a_ring() -> void:
	var core := listen(box("core", Rect2(-1, -1, 2, 2), 1, 2))
	var ring: HitmaskBody2D = core.duplicate(0)
	ring.name = "ring"
	ring.shape = HitmaskBody2D.SHAPE_CIRCLE
	core.add_sibling(listen(ring))
	var shot := box("shot", Rect2(6, 0, 1, 1), 2, 0)
	await next_tick_gives(["ring entered shot"])
	shot.get_parent().position.x = 0
	await next_tick_gives(["core entered shot"])


func test_a_script_may_extend_the_body() -> void:
	var script := GDScript.new()
	script.source_code = "extends HitmaskBody2D\nfunc _enter_tree(): pass\nfunc _notification(_what): pass"
	script.reload()
	var body: HitmaskBody2D = script.new()
	body.name = "a"
	body.shape = HitmaskBody2D.SHAPE_CIRCLE
	add_child(listen(body))
	box("b", Rect2(0, 0, 4, 4))
	await next_tick_gives(["a entered b"])
