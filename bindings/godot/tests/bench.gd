## The least time of a whole headless frame in which everything moves, beside that of Area2D in the same run.
extends SceneTree

const TICKS := 120

var _disc := ImageTexture.create_from_image(Image.create(12, 12, false, Image.FORMAT_RGB8))
var _world: Node2D


func _initialize() -> void:
	await process_frame
	await _measure("2,000 sprites with no collision", _sprites.bind(func() -> Node: return Node2D.new()))
	await _measure("2,000 sprites with Area2D", _sprites.bind(_area))
	await _measure("2,000 sprites with HitmaskBody2D", _sprites.bind(func() -> Node: return HitmaskBody2D.new()))
	await _measure("10,000 bullets in HitmaskBullets2D", _bullets)
	await _measure("10,000 tiles that stand still", _tiles)
	quit()


## `build` fills the world, and returns what to do on each tick.
func _measure(title: String, build: Callable) -> void:
	seed(1)
	_world = Node2D.new()
	root.add_child(_world)
	var step: Callable = build.call()
	var times := []
	for tick in TICKS:
		var start := Time.get_ticks_usec()
		step.call(tick)
		await process_frame
		times.append(Time.get_ticks_usec() - start)
	print("%-40s %6.2f ms" % [title, times.slice(20).min() / 1000.0])
	_world.free()


func _anywhere() -> Vector2:
	return Vector2(randf(), randf()) * 2000


func _area() -> Node:
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = _disc.get_size()
	var area := Area2D.new()
	area.add_child(shape)
	return area


func _sprites(make_child: Callable) -> Callable:
	for i in 2000:
		var sprite := Sprite2D.new()
		sprite.texture = _disc
		sprite.position = _anywhere()
		sprite.rotation = i
		sprite.add_child(make_child.call())
		_world.add_child(sprite)
	return func(_tick: int) -> void:
		for sprite: Sprite2D in _world.get_children():
			sprite.move_local_x(1)


func _bullets() -> Callable:
	var bullets := HitmaskBullets2D.new()
	bullets.texture = _disc
	bullets.collision_layer = 2
	_world.add_child(bullets)
	var positions := PackedVector2Array(range(10000).map(func(_i: int) -> Vector2: return _anywhere()))
	var ids := bullets.add_bullets(positions)
	return func(tick: int) -> void:
		bullets.set_bullet_positions(ids, Transform2D(tick * 0.001, Vector2.ZERO) * positions)


func _tiles() -> Callable:
	var source := TileSetAtlasSource.new()
	source.texture_region_size = Vector2i(12, 12)
	source.texture = _disc
	source.create_tile(Vector2i.ZERO)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_source(source, 0)
	for y in 100:
		for x in 100:
			layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	layer.add_child(HitmaskBody2D.new())
	_world.add_child(layer)
	return func(_tick: int) -> void: pass
