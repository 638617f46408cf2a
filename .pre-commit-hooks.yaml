# Each hook runs the cuda-regfix on PATH; see docs/pre-commit.md.
- id: cuda-regfix-lint
  name: cuda-regfix (lint)
  description: Finds the likely causes of stack frames, and optimisation hazards, without running nvcc.
  entry: cuda-regfix --skip-unlisted --lint --warnings-as-errors=*
  language: system
  files: &cuda_files \.(cu|cuh|h|hh|hpp|hxx|inc|inl|cc|cpp|cxx)$
  require_serial: true

- id: cuda-regfix-baseline
  name: cuda-regfix (baseline)
  description: Fails when a kernel's figures exceed the baseline.
  entry: cuda-regfix --explain-only --baseline=regfix-baseline.json
  language: system
  # pre-commit names no deleted file, link or submodule, and any file may set a
  # flag. So this checks them all; the cache answers for those that are the same.
  always_run: true
  pass_filenames: false

- id: cuda-regfix-fix
  name: cuda-regfix (fix)
  description: Writes the fixes that a rebuild shows to help.
  entry: cuda-regfix --skip-unlisted --fix
  language: system
  files: *cuda_files
  require_serial: true
