## Digging and building.
extends "../suite.gd"


func test_a_shared_image_is_copied_first() -> void:
	var shared := texture(["####", "####"])
	var body := sprite(shared)
	var other := sprite(shared, Vector2(0, 2))
	same(body.erase_rect(Rect2(1, 0, 2, 9)), true)
	same(coverage(4, 4), ["#..#", "#..#", "####", "####"])
	same(other.get_parent().texture, shared)
	same(shared.get_image().get_data(), art(["####", "####"]).get_data())
	var copy: int = body.get_parent().texture.get_instance_id()
	same(body.erase_rect(Rect2(1, 0, 2, 9)), false)
	same(body.erase_circle(Vector2(0.5, 0.5), 0.5), true)
	same(body.get_parent().texture.get_instance_id(), copy, "after more digging, the texture")
	same(coverage(4, 2), ["...#", "#..#"])


func test_a_duplicate_keeps_its_own_holes() -> void:
	var body := sprite(texture(["####"]))
	body.erase_rect(Rect2(0, 0, 1, 1))
	var twin: Sprite2D = body.get_parent().duplicate()
	twin.position.y = 1
	add_child(twin)
	body.erase_rect(Rect2(1, 0, 1, 1))
	twin.get_child(0).erase_rect(Rect2(3, 1, 1, 1))
	same(coverage(4, 2), ["..##", ".##."])


func test_the_picture_changes_too() -> void:
	var atlas := AtlasTexture.new()
	atlas.atlas = texture([".......", ".###.##"])
	atlas.region = Rect2(1, 1, 6, 1)
	var body := sprite(atlas)
	var node: Sprite2D = body.get_parent()
	node.hframes = 2
	node.frame = 1
	node.flip_h = true
	same(coverage(3, 1), ["##."])
	body.erase_rect(Rect2(0, 0, 1, 1))
	body.fill_rect(Rect2(1, 0, 9, 1), Color.BLUE)
	same(coverage(3, 1), [".##"])
	same(atlas.atlas.get_image().get_data(), art([".......", ".###.##"]).get_data())
	# Without a renderer, Godot keeps no updates of a texture.
	if DisplayServer.get_name() != "headless":
		var image := node.texture.get_image()
		same([image.get_pixel(3, 0), image.get_pixel(4, 0).r8, image.get_pixel(5, 0).a], [Color.BLUE, 200, 0.0])
	node.hframes = 1
	node.flip_h = false
	same(coverage(6, 1), ["#####."], "with another frame, the coverage")


func test_a_body_as_the_brush() -> void:
	var body := box("a", Rect2(0, 0, 4, 2))
	body.shape = HitmaskBody2D.SHAPE_TEXTURE
	body.texture = texture(["####", "####"])
	var brush := sprite(texture(["#.", ".#"]), Vector2(1, 0))
	brush.disabled = true
	same(body.erase_body(brush), true)
	same(coverage(4, 2), ["#.##", "##.#"])
	brush.get_parent().position.y = 1
	brush.get_parent().position.x = 2
	same(body.fill_body(brush), true)
	same(body.fill_circle(Vector2(1.5, 0.5), 0.5), true)
	same(coverage(4, 2), ["####", "####"])


func test_every_body_of_the_sprite_follows() -> void:
	var body := sprite(texture(["###"]))
	var second := HitmaskBody2D.new()
	second.alpha_threshold = 10
	body.add_sibling(second)
	for x in 2:
		body.erase_rect(Rect2(x, 0, 1, 1))
		same(coverage(3, 1), [[".##", "..#"][x]])
