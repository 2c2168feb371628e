## A texture as games have them: imported by the editor, which must have opened the project.
extends "../suite.gd"


func test_it_collides_and_can_be_dug() -> void:
	var file: CompressedTexture2D = load("res://corner.svg")
	var body := sprite(file)
	sprite(file, Vector2(0, 2))
	body.erase_rect(Rect2(1, 0, 1, 9))
	same(coverage(4, 4), ["#...", "#.#.", "#...", "###."])
