## Gives the nodes their pictures, and answers their signals.
extends Node2D

const Art := preload("art.gd")


func _ready() -> void:
	$Ground.texture = Art.ground()
	$Star.texture = Art.star()
	$Hero.sprite_frames = Art.hero()
	$Tiles.tile_set = Art.tiles()
	$Tiles.set_cell(Vector2i(5, 4), 0, Vector2i(1, 0))
	$Tiles.set_cell(Vector2i(6, 4), 0, Vector2i(0, 0))
	$Tiles.set_cell(Vector2i(7, 4), 0, Vector2i(1, 0), TileSetAtlasSource.TRANSFORM_FLIP_H)


func _physics_process(delta: float) -> void:
	$Star.rotate(delta)


func _on_star_entered(_hit: HitmaskHit) -> void:
	$Star.modulate = Color(1, 0.4, 0.4)


func _on_star_exited(_hit: HitmaskHit) -> void:
	$Star.modulate = Color.WHITE


func _on_spark_entered(id: int, hit: HitmaskHit) -> void:
	if hit.node == $Ground and id % 8 == 0:
		$Ground/Body.erase_circle($Sparks.get_bullet_transform(id).origin, 3)
	$Sparks.put_out(id)
