# Without make: python tools/tasks.py TARGET
PYTHON ?= python3

.PHONY: play test lint web serve relay bundle bench screens
play test lint web serve relay bundle bench screens:
	@$(PYTHON) tools/tasks.py $@ $(ARGS)
