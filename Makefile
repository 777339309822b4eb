# Every target installs what it needs under .venvs/. CONTRIBUTING.md describes them.
PYTHON ?= python3
UV := .venvs/uv/bin/uv
BIN := .venvs/test/bin
SQL := models analyses tests
PYTEST := $(BIN)/pytest -q -n 2 --dist loadgroup --no-loadscope-reorder
TESTS := integration_tests/tests
SCENARIOS := $(TESTS)/test_end_to_end.py $(TESTS)/test_nightly.py $(TESTS)/test_nightly_corners.py
OLDER_DBT := 1.10 1.11
pytest_on = TEST_DBT_EXECUTABLE=$(CURDIR)/.venvs/dbt-$(1)/bin/dbt $(PYTEST)

# The emulators need Python 3.13, and uv does not see a pyenv version that is not selected.
PYTHON_313 = $(shell $(UV) python find --system 3.13 2>/dev/null || pyenv prefix 3.13 2>/dev/null || echo 3.13)

export UV_NATIVE_TLS := 1
export PYTHONPATH := $(CURDIR)/integration_tests:$(CURDIR)/python

.PHONY: demo company test quick nights advice pull-requests focus versions bench benchmark-check benchmark-report benchmark-tagging benchmark-snowflake benchmark-restatement benchmark-attribution benchmark-storage benchmark-queries lint format install chromium lock

demo: .venvs/demo/installed
	@.venvs/demo/bin/python -m demo

company: .venvs/demo/installed
	@.venvs/demo/bin/python -m company $(if $(SEED),--seed "$(SEED)") $(if $(SIZE),--size "$(SIZE)") $(if $(OUTPUT),--output "$(OUTPUT)")

test: install lint
	$(PYTEST) $(if $(ENGINES),--engines $(ENGINES))

quick: .venvs/test/installed
	$(PYTEST) --engines duckdb -m "not slow"

# A missed goal must not hide the figures after it.
bench:
	$(MAKE) --keep-going benchmark-queries benchmark-check benchmark-report benchmark-tagging benchmark-snowflake benchmark-restatement benchmark-storage benchmark-attribution

benchmark-tagging benchmark-snowflake benchmark-restatement benchmark-attribution: benchmark-%: .venvs/test/installed .venvs/servers/installed
	$(BIN)/python -m benchmarks.$*_speed

benchmark-storage: .venvs/test/installed .venvs/servers/installed
	$(BIN)/python -m benchmarks.storage_speed $(if $(TABLES),--tables "$(TABLES)")

benchmark-queries: .venvs/test/installed .venvs/servers/installed
	$(BIN)/python -m benchmarks.query_count

benchmark-check: .venvs/test/installed .venvs/bouncer/installed
	$(BIN)/python -m benchmarks.check_speed

benchmark-report: .venvs/test/installed chromium
	$(BIN)/python -m benchmarks.report_size

nights: .venvs/test/installed
	$(BIN)/python -m simulator.long_form

advice: .venvs/test/installed
	$(BIN)/python -m company.advice_trial $(if $(SEEDS),--seeds $(SEEDS)) $(if $(SIZE),--size "$(SIZE)")

pull-requests: .venvs/test/installed
	$(BIN)/python -m company.pull_request_trial $(if $(SEEDS),--seeds $(SEEDS))

focus: demo .venvs/focus/installed
	.venvs/demo/bin/python -m demo.validate_focus

.venvs/focus/installed: PYTHON_313 = $(shell $(UV) python find --system 3.12 2>/dev/null || pyenv prefix 3.12 2>/dev/null || echo 3.12)

versions: $(OLDER_DBT:%=version-%) .venvs/test/installed .venvs/dbt-2.0/installed
	$(PYTEST) $(TESTS)/test_dbt_two.py

version-%: .venvs/test/installed .venvs/servers/installed .venvs/dbt-%/installed
	$(call pytest_on,$*) --engines duckdb -m "not slow" $(SCENARIOS)
	$(call pytest_on,$*) -m tagging

lint: .venvs/test/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfmt --check --quiet $(SQL)
	$(BIN)/check-jsonschema --quiet --builtin-schema vendor.github-actions action.yml

format: .venvs/test/installed
	$(BIN)/ruff format --quiet .
	$(BIN)/sqlfmt --quiet $(SQL)
	$(BIN)/ruff check --fix --quiet .

install: .venvs/test/installed .venvs/servers/installed .venvs/dbt-2.0/installed chromium

# The report is tested in a browser.
chromium:
	@command -v chromium >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium; } \
		|| { echo "Put chromium on PATH (on Debian: sudo apt-get install chromium), then run this again."; exit 1; }

lock: $(UV)
	$(UV) pip compile $(LOCK) --python-version 3.11 requirements/demo.in -o requirements/demo.txt
	$(UV) pip compile $(LOCK) --python-version 3.13 requirements/test.in -o requirements/test.txt
	$(UV) pip compile $(LOCK) --python-version 3.13 requirements/servers.in -o requirements/servers.txt
	$(UV) pip compile $(LOCK) --python-version 3.12 requirements/focus.in -o requirements/focus.txt
	$(UV) pip compile $(LOCK) --python-version 3.13 requirements/bouncer.in -o requirements/bouncer.txt
	for v in $(OLDER_DBT) 2.0; do \
		$(UV) pip compile $(LOCK) --python-version 3.13 requirements/dbt-$$v.in -o requirements/dbt-$$v.txt || exit; \
	done
lock: LOCK = --quiet --universal --no-header --no-annotate --override requirements/overrides.txt

$(UV):
	$(PYTHON) -m venv .venvs/uv
	.venvs/uv/bin/pip install --quiet uv==0.14.0

.PRECIOUS: .venvs/%/installed
.venvs/%/installed: requirements/%.txt | $(UV)
	@$(UV) venv --quiet --allow-existing --python "$(if $(filter demo,$*),>=3.11,$(PYTHON_313))" $(@D) \
		|| { echo "Install Python $(if $(filter demo,$*),3.11 or later,3.13), then run this again."; exit 1; }
	$(UV) pip sync --quiet --compile-bytecode --python $(@D)/bin/python $<
	@touch $@
