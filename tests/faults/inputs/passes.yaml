passes:
  - instrument-loops: {do-once: true}
  - gc-symbols
