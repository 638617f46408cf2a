---
MainSourceFile:  '/project/a.cpp'
Diagnostics:
  - DiagnosticName:  modernize-use-nullptr
    DiagnosticMessage:
      Message:         use nullptr
      FilePath:        '/project/a.cpp'
      FileOffset:      9
      Replacements:    []
    Level:           Warning
    BuildDirectory:  '/project'
...
