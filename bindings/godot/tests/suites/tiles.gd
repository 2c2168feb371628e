## Tile maps.
extends "../suite.gd"

var layer := TileMapLayer.new()
var source := TileSetAtlasSource.new()
var body: HitmaskBody2D


func _ready() -> void:
	source.texture = texture(["###.", "...."])
	source.texture_region_size = Vector2i(2, 2)
	source.create_tile(Vector2i(0, 0))
	source.create_tile(Vector2i(1, 0))
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i(2, 2)
	layer.tile_set.add_source(source, 0)
	body = with_body(layer)
	body.name = "map"


func test_flips_and_edits() -> void:
	layer.set_cell(Vector2i(0, 0), 0, Vector2i(0, 0), TileSetAtlasSource.TRANSFORM_FLIP_V)
	layer.set_cell(Vector2i(1, 0), 0, Vector2i(0, 0), TileSetAtlasSource.TRANSFORM_TRANSPOSE)
	layer.set_cell(Vector2i(2, 0), 0, Vector2i(1, 0), TileSetAtlasSource.TRANSFORM_FLIP_H)
	same(coverage(6, 2), ["..#..#", "###..."])
	layer.erase_cell(Vector2i(1, 0))
	same(coverage(6, 2), [".....#", "##...."])
	layer.position.x = -1
	same(coverage(6, 2), ["....#.", "#....."])
	source.get_tile_data(Vector2i(1, 0), 0).texture_origin = Vector2i(0, -1)
	await tick()
	same(coverage(6, 2), ["......", "#...#."])
	repaint(source.texture, ["####", "####"])
	same(coverage(6, 2), ["#.....", "#..##."])
	layer.enabled = false
	same(coverage(6, 2), ["......", "......"])


func test_a_missing_tile_is_empty() -> void:
	layer.set_cell(Vector2i(0, 0), 7, Vector2i(0, 0))
	layer.set_cell(Vector2i(1, 0), 0, Vector2i(5, 5))
	layer.set_cell(Vector2i(2, 0), 0, Vector2i(0, 0))
	same(coverage(6, 1), ["....##"])


func test_hits_name_the_cell() -> void:
	for x in range(-3, 3):
		layer.set_cell(Vector2i(x, 5), 0, Vector2i(0, 0))
	Hitmask.sync()
	var hit := space().intersect_ray(Vector2(-3, 0), Vector2(-3, 50))
	same([hit.node, hit.is_tile, hit.cell, hit.position], [layer, true, Vector2i(-2, 5), Vector2(-3, 10)])
	var hero := listen(box("hero", Rect2(1, 9, 2, 2)))
	var cells := []
	hero.entered.connect(func(it: HitmaskHit) -> void: cells.append(it.cell))
	body.entered.connect(func(it: HitmaskHit) -> void: cells.append(it.local_cell))
	await next_tick_gives(["hero entered map", "hero entered map"])
	same(cells, [Vector2i(0, 5), Vector2i(1, 5), Vector2i(0, 5), Vector2i(1, 5)])
	hero.exited.connect(func(it: HitmaskHit) -> void: same(it.cell, Vector2i(1, 5)))
	layer.erase_cell(Vector2i(1, 5))
	await next_tick_gives(["hero exited map"])
	hero.move_and_slide()
	same(hero.get_floor_hit().cell, Vector2i(0, 5))
