dialect: timing
version: 1
requires: [suif]
classes:
  - name: timed_statement
    extends: scope_statement
    doc: A block with a time budget.
    properties: [behaves_as_base]
    fields:
      - {name: label, kind: string}
      - {name: budget, kind: integer, default: 0}
      - {name: on_overrun, kind: own, class: statement, optional: true}
      - {name: watched, kind: ref, class: variable_symbol, list: true}
