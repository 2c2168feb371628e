## The demo's pictures.


static func ground() -> ImageTexture:
	return _paint(320, 180, func(x: int, y: int) -> Color:
		var depth := y - (136 + 9 * sin(x / 27.0) + 4 * sin(x / 11.0 + 1) - x / 18.0)
		if depth < 0:
			return Color.TRANSPARENT
		return Color("6abe4f") if depth < 3 else Color("7a5236").darkened(0.12 * (int(depth / 7) % 2))
	)


static func star() -> ImageTexture:
	return _paint(64, 64, func(x: int, y: int) -> Color:
		var from_center := Vector2(x - 31.5, y - 31.5)
		var rim := 12 + 19 * pow(absf(cos(from_center.angle() * 2.5)), 6)
		var is_solid := from_center.length() < rim and from_center.length() > 6
		return Color("f2c94c").darkened(from_center.length() / 120) if is_solid else Color.TRANSPARENT
	)


static func hero() -> SpriteFrames:
	var frames := SpriteFrames.new()
	for stride: int in [1, 3]:
		frames.add_frame("default", _paint(10, 14, func(x: int, y: int) -> Color:
			if Vector2i(x, y) in [Vector2i(5, 3), Vector2i(7, 3)]:
				return Color.BLACK
			var is_leg := y > 8 and absf(absf(x - 4.5) - stride) < 1
			return Color("8fd3ff") if is_leg or Vector2(x - 4.5, y - 4.5).length() < 5 else Color.TRANSPARENT
		))
	return frames


## A brick at (0, 0) and a slope at (1, 0).
static func tiles() -> TileSet:
	var source := TileSetAtlasSource.new()
	source.texture = _paint(32, 16, func(x: int, y: int) -> Color:
		if x >= 16 and x - 16 + y < 15:
			return Color.TRANSPARENT
		return Color("4d5a75") if y % 4 == 3 or (x + (y & 4)) % 8 == 0 else Color("8794b0")
	)
	source.create_tile(Vector2i(0, 0))
	source.create_tile(Vector2i(1, 0))
	var tile_set := TileSet.new()
	tile_set.add_source(source, 0)
	return tile_set


static func _paint(width: int, height: int, color_at: Callable) -> ImageTexture:
	var image := Image.create(width, height, false, Image.FORMAT_RGBA8)
	for y in height:
		for x in width:
			image.set_pixel(x, y, color_at.call(x, y))
	return ImageTexture.create_from_image(image)
