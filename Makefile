PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip
READY := .venv/.ready
PYTEST := $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal

.PHONY: demo test test-slow test-gpu benchmark lint setup

demo: $(READY)  ## generate a crowd, train CSP on it, score it and draw the results
	$(BIN)/mmped demo

test: $(READY)
	$(PYTEST) -m 'not slow'

test-slow: $(READY)  ## installs, launches, kills and trains for real
	$(PYTEST) -m slow

test-gpu: $(READY)  ## the CUDA tests, then the models' timings on that card
	@$(BIN)/python -c 'import torch; print(torch.cuda.get_device_name())'
	$(BIN)/python -m pytest tests/test_cuda.py
	$(BIN)/python -m tools.benchmarks.everything --device cuda --only '^(Training step|Inference):'

benchmark: $(READY)  ## times every interface beside MMDetection's
	$(BIN)/python -m tools.benchmarks.everything

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: $(READY)

# The pinned list is complete, and goes in without dependencies: mmengine would add an OpenCV that
# needs libGL, and mim would downgrade setuptools. Only torch brings its own, for its CUDA build.
$(READY): requirements/pinned.txt setup.py tools/build_mmcv.py
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
		sys.exit("The pinned stack needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) install --constraint requirements/pinned.txt torch
	$(PIP) install --no-deps --requirement requirements/pinned.txt
	$(PIP) install --no-deps --no-build-isolation --editable .
	$(BIN)/python tools/build_mmcv.py
	touch $@
