## Walks on a steady rectangle, Feet, and is hit on its drawn frame, Outline.
extends AnimatedSprite2D

const SPEED := 60.0
const JUMP := 190.0
const GRAVITY := 400.0

@onready var feet: HitmaskBody2D = $Feet


func _physics_process(delta: float) -> void:
	var direction := Input.get_axis("ui_left", "ui_right")
	feet.velocity.x = direction * SPEED
	feet.velocity.y += GRAVITY * delta
	if feet.is_on_floor() and Input.is_action_pressed("ui_up"):
		feet.velocity.y = -JUMP
	feet.move_and_slide()
	position = Vector2(clampf(position.x, 5, 315), wrapf(position.y, -50, 230))
	if direction:
		flip_h = direction < 0
		play()
	else:
		stop()
