## A fountain of bullets, with no node for any of them.
extends HitmaskBullets2D

const SOURCE := Vector2(150, 40)
const GRAVITY := Vector2(0, 60)
const BOUNDS := Rect2(-20, -100, 360, 300)

var _velocities := {}
var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = 1


func _physics_process(delta: float) -> void:
	for id in add_bullets([SOURCE]):
		_velocities[id] = Vector2.UP.rotated(_random.randfn(0.2, 0.6)) * 55
	var ids := get_bullet_ids()
	var positions := get_bullet_positions()
	for i in ids.size():
		_velocities[ids[i]] += GRAVITY * delta
		positions[i] += _velocities[ids[i]] * delta
	set_bullet_positions(ids, positions)
	for i in ids.size():
		if not BOUNDS.has_point(positions[i]):
			put_out(ids[i])
	queue_redraw()


func _draw() -> void:
	for at in get_bullet_positions():
		draw_rect(Rect2(at - Vector2.ONE, Vector2(2, 2)), Color("ff9a4d"))


func put_out(id: int) -> void:
	remove_bullets([id])
	_velocities.erase(id)
