PYTHON ?= python3
PORT ?= 8000
NPM := $(shell command -v npm)
BIN := .venv/bin

.PHONY: book test unit lint bench homework lab serve clean

NO_NPM := "npm was not found, so this site will have no Python in its pages."
PAGE_PYTHON := node_modules/.installed .page-wheels/.installed

book: .venv/requirements.installed $(if $(NPM),$(PAGE_PYTHON))
	$(if $(NPM),,@echo $(NO_NPM))
	$(BIN)/jupyter-book build . --warningiserror --nitpick --keep-going

test: lint $(PAGE_PYTHON) book
	$(BIN)/python -m tests.browser.chromium
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses=2 --dist=worksteal

unit: .venv/requirements-test.installed book
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses=2 -q --ignore=tests/browser -m "not slow"

lint: .venv/requirements-test.installed node_modules/.installed
	npx --no biome check --error-on-warnings
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/requirements-bench.installed book
	$(BIN)/python -m tests.browser.chromium
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks $(ONLY)

# The values go by way of the environment, so the seed is never shown or parsed.
homework: .venv/requirements.installed
	@$(BIN)/python -m bookbuild.homework --chapter="$$CHAPTER" --copies="$$COPIES" --seed="$$SEED"

lab: .venv/requirements-lab.installed
	$(BIN)/jupyter lab --allow-root --LabApp.default_url=/lab/tree/notebooks/01_loss.ipynb

serve: book
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

# Homework is the lecturer's, and stays.
clean:
	rm -rf $(filter-out _build/homework%,$(wildcard _build/* _build/.[!.]*)) notebooks/.runs

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt requirements.txt requirements-lab.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r $<
	touch $@

node_modules/.installed: package-lock.json
	npm ci --silent
	touch $@

.page-wheels/.installed: requirements-page.txt | $(BIN)/pip
	rm -rf .page-wheels
	$(BIN)/pip download --quiet --require-hashes --no-deps --only-binary=:all: \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 -d .page-wheels -r $<
	touch $@
