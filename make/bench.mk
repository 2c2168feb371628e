.PHONY: bench

bench: needs-gl
	$(CARGO) bench --bench '*'
