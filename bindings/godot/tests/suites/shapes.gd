## What a body covers.
extends "../suite.gd"


func test_it_follows_the_sprite() -> void:
	var body := sprite(texture(["#+.#", "##.."]))
	var node: Sprite2D = body.get_parent()
	same(coverage(4, 2), ["#..#", "##.."])
	body.alpha_threshold = 100
	same(coverage(4, 2), ["##.#", "##.."])
	node.flip_h = true
	node.hide()
	same(coverage(4, 2), ["#.##", "..##"])
	node.hframes = 2
	node.frame = 1
	same(coverage(4, 2), ["#...", "...."])
	body.position.x = 2
	same(coverage(4, 2), ["..#.", "...."])
	node.texture = null
	same(coverage(4, 2), ["....", "...."])


func test_it_follows_an_animation() -> void:
	var node := AnimatedSprite2D.new()
	with_body(node)
	same(coverage(2, 1), [".."], "with no frames, the coverage")
	node.sprite_frames = SpriteFrames.new()
	node.sprite_frames.set_animation_speed("default", 60)
	node.centered = false
	for rows: Array in [["#."], [".#"]]:
		node.sprite_frames.add_frame("default", texture(rows))
	node.play("default")
	var seen := {}
	for i in 6:
		await tick()
		same(coverage(2, 1), [["#.", ".#"][node.frame]])
		seen[node.frame] = true
	same(seen.size(), 2)


func test_it_follows_an_animated_texture() -> void:
	var film := AnimatedTexture.new()
	film.pause = true
	film.frames = 2
	film.set_frame_texture(0, texture(["#."]))
	film.set_frame_texture(1, texture([".#"]))
	sprite(film)
	same(coverage(2, 1), ["#."])
	film.current_frame = 1
	same(coverage(2, 1), [".#"])


func test_the_offset_snaps_with_the_viewport() -> void:
	sprite(texture(["#.#"]), Vector2(2, 1)).get_parent().centered = true
	same(coverage(4, 2), ["#.#.", "...."])
	get_viewport().snap_2d_transforms_to_pixel = true
	same(coverage(4, 2), ["....", ".#.#"])
	get_viewport().snap_2d_transforms_to_pixel = false


func test_other_shapes() -> void:
	var body := box("a", Rect2(1, 0, 3, 2))
	same(coverage(5, 4), [".###.", ".###.", ".....", "....."])
	body.global_position = Vector2(2, 2)
	body.shape = HitmaskBody2D.SHAPE_CIRCLE
	body.radius = 2
	var disc := [".##..", "####.", "####.", ".##.."]
	same(coverage(5, 4), disc)
	body.radius = 0.5
	body.scale = Vector2(4, 4)
	same(coverage(5, 4), disc, "a circle that is scaled up")
	body.scale = Vector2.ONE
	body.shape = HitmaskBody2D.SHAPE_TEXTURE
	body.texture = texture(["#.", "##"])
	same(coverage(5, 4), [".....", ".#...", ".##..", "....."])


func test_any_image_format() -> void:
	for format: Image.Format in [Image.FORMAT_LA8, Image.FORMAT_RGBAF, Image.FORMAT_RGBA4444, Image.FORMAT_RGB8]:
		var image := art(["#.", ".#"])
		image.convert(format)
		if format == Image.FORMAT_LA8:
			image.generate_mipmaps()
		var body := sprite(ImageTexture.create_from_image(image))
		same(coverage(2, 2), ["##", "##"] if format == Image.FORMAT_RGB8 else ["#.", ".#"])
		same(body.get_parent().texture.get_image().get_format(), image.get_format(), "the texture's own format")
		body.get_parent().free()


func test_a_changed_texture_is_read_again() -> void:
	var shown := texture(["#."])
	sprite(shown)
	same(coverage(3, 1), ["#.."])
	repaint(shown, [".##"])
	same(coverage(3, 1), [".##"])


func test_masks_are_shared_and_let_go() -> void:
	await tick()
	var before := space().get_mask_count()
	var shown := texture(["#.", "##"])
	for i in 50:
		sprite(shown, Vector2(i * 3, 0))
	await tick()
	same(space().get_mask_count(), before + 1)
	shown = null
	for child in get_children():
		child.free()
	await tick()
	same(space().get_mask_count(), before)


func test_an_animated_region_does_not_pile_up_masks() -> void:
	var node: Sprite2D = sprite(texture(["#.."])).get_parent()
	node.region_enabled = true
	node.texture_repeat = TEXTURE_REPEAT_ENABLED
	for x in 3000:
		node.region_rect = Rect2(x, 0, 4, 1)
		Hitmask.sync()
	same(coverage(4, 1), [".#.."])
	check(space().get_mask_count() < 1100, "old masks are gone")


func test_the_size_of_a_pixel() -> void:
	ProjectSettings.set_setting(PIXEL_SIZE, 4)
	var a := box("a", Rect2(0, 0, 16, 16))
	var b := box("b", Rect2(8, 12, 16, 16))
	Hitmask.sync()
	same(a.get_contact(b).pixels, 2)
	same(a.get_contact(b).rect, Rect2(8, 12, 8, 4))
	same(space().intersect_ray(Vector2(100, 2), Vector2(0, 2)).position, Vector2(16, 2))
	b.get_parent().position = Vector2(40, 0)
	same(b.sweep(Vector2(-100, 0)).travel, Vector2(-24, 0))
	expect_log("shrunk below one collision pixel")
	b.scale.x = 0.2
	await tick()
	await tick()
