## In the editor: properties that fit the shape, warnings in the scene dock, class help, and no collisions.
@tool
extends EditorPlugin

var _wrong := []
var _quiet_frames := 0


# Not in `_ready`: the first scan reloads this script, which cancels whatever it awaits.
func _process(_delta: float) -> void:
	_quiet_frames = 0 if EditorInterface.get_resource_filesystem().is_scanning() else _quiet_frames + 1
	if _quiet_frames < 20:
		return
	set_process(false)
	if "again" in OS.get_cmdline_user_args():
		await _test()
	print("VERDICT: ", "failed: %s" % [_wrong] if _wrong else "passed")
	get_tree().quit()


func _test() -> void:
	EditorInterface.open_scene_from_path("res://saved.tscn")
	await _settle()
	var body: HitmaskBody2D = EditorInterface.get_edited_scene_root().get_node("Shape")
	_check(Hitmask.get_space(body).intersect_point(Vector2.ZERO).is_empty(), "nothing collides")
	var wanted := [["alpha_threshold"], ["texture", "alpha_threshold"], ["size"], ["radius"]]
	for shape: int in [1, 0, 2, 3]:
		body.shape = shape
		await _settle()
		var shown := body.get_property_list().filter(_is_shown_shape_property)
		shown = shown.map(func(property: Dictionary) -> String: return property.name)
		_check(shown == wanted[shape], "shape %d's properties" % shape)
		_check(_dock_warns("its parent draws no frame") == (shape == 0), "shape %d's warning" % shape)

	EditorInterface.get_script_editor().goto_help("class_name:HitmaskBody2D")
	await _settle()
	var help := ""
	for label: RichTextLabel in EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false):
		help += label.get_parsed_text()
	for text: String in ["Pixel-perfect collision", "A texel is solid", "sliding along", "began to overlap"]:
		_check(text in help, "the help on '%s'" % text)


func _check(holds: bool, what: String) -> void:
	if not holds:
		_wrong.append(what)


func _settle() -> void:
	await get_tree().create_timer(1).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame


func _dock_warns(text: String) -> bool:
	for tree: Tree in get_tree().root.find_children("*", "Tree", true, false):
		var item := tree.get_root()
		while item:
			for button in item.get_button_count(0):
				if text in item.get_button_tooltip_text(0, button):
					return true
			item = item.get_next_in_tree()
	return false


func _is_shown_shape_property(property: Dictionary) -> bool:
	return property.name in ["texture", "size", "radius", "alpha_threshold"] and property.usage & PROPERTY_USAGE_EDITOR
