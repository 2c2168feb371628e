## "Visible Collision Shapes".
extends "../suite.gd"


func test_masks_are_drawn() -> void:
	var viewport := clear_viewport(4)
	var body := sprite(texture(["##.", "#+#"]), Vector2(1, 1))
	body.get_parent().reparent(viewport)
	body.get_parent().hide()
	var nothing := ["....", "....", "....", "...."]
	same(await drawn(viewport), nothing)
	get_tree().debug_collisions_hint = true
	same(await drawn(viewport), ["....", ".##.", ".#.#", "...."])
	body.get_parent().position = Vector2.ZERO
	same(await drawn(viewport), ["##..", "#.#.", "....", "...."])
	for x in 2:
		body.erase_rect(Rect2(x, 0, 1, 1))
		await tick()
	same(await drawn(viewport), ["....", "#.#.", "....", "...."])
	body.disabled = true
	same(await drawn(viewport), nothing)
	body.disabled = false
	await tick()
	get_tree().debug_collisions_hint = false
	same(await drawn(viewport), nothing)


func drawn(viewport: Viewport) -> Array:
	await tick()
	var image := await picture(viewport)
	var rows := ["", "", "", ""]
	for y in 4:
		for x in 4:
			rows[y] += "#" if image.get_pixel(x, y).a > 0 else "."
	return rows
