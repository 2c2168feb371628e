## Points, areas, rays and contacts.
extends "../suite.gd"


func _ready() -> void:
	box("near", Rect2(10, 0, 10, 10))
	box("far", Rect2(30, 0, 10, 10))


func test_points_and_areas() -> void:
	same(names(space().intersect_point(Vector2(19.9, 0))), ["near"])
	same(names(space().intersect_point(Vector2(20, 0))), [])
	same(names(space().intersect_rect(Rect2(19, 0, 12, 1))), ["near", "far"])
	same(names(space().intersect_rect(Rect2(30, 1, -11, -1))), ["near"])
	same(names(space().intersect_circle(Vector2(26, 5.5), 4.5)), ["far"])


func test_rays() -> void:
	var hit := space().intersect_ray(Vector2(50, 5), Vector2(0, 5))
	same([hit.node, hit.position, hit.normal], [$far, Vector2(40, 5), Vector2.RIGHT])
	same([hit.travel, hit.remainder, hit.started_inside], [Vector2(-10, 0), Vector2(-40, 0), false])
	same([hit.is_tile, hit.bullet], [false, 0])
	same(names(space().intersect_ray_all(Vector2(50, 5), Vector2(0, 5))), ["far", "near"])
	same(space().intersect_ray(Vector2(15, 5), Vector2(50, 5)).started_inside, true)
	same($near/near.intersect_ray(Vector2(15, 5), Vector2(50, 5)).node, $far)
	same(space().intersect_ray(Vector2(0, 20), Vector2(50, 20)), null)


func test_sync_shows_a_move() -> void:
	await tick()
	$near.position.y = 100
	same(is_covered(15, 105), false)
	Hitmask.sync()
	same(is_covered(15, 105), true)


func test_contacts() -> void:
	same($near/near.get_contact($far/far), null)
	$near.position.x = 22
	var contact: HitmaskContact = $near/near.get_contact($far/far)
	same([contact.pixels, contact.rect], [20, Rect2(30, 0, 2, 10)])
	same([contact.position, contact.normal], [Vector2(31, 5), Vector2.LEFT])
