dialect: probing
requires: [suif]
classes:
  - name: probed_statement
    short: probe
    extends: statement
    rules:
      - {field: body, holds: statement_list}
    fields:
      - {name: serial, kind: natural}
      - {name: body, kind: own, class: cfo}
properties:
  - name: no_probes
    doc: No statement is probed.
    rules:
      - {forbid: probed_statement}
