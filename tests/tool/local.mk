if HAVE_JANSSON
if HAVE_PYTHON
TESTS += tests/tool/run
endif
endif

EXTRA_DIST += \
    tests/tool/harness.py \
    tests/tool/report.json \
    tests/tool/run \
    tests/tool/synthetic_report.py \
    tests/tool/test_draw.py \
    tests/tool/test_files.py \
    tests/tool/test_inspect.py \
    tests/tool/test_report.py
