dialect: lower
requires: [c]
classes:
  - {name: lower_statement, extends: c_break_statement}
