dialect: regions
version: 1
requires: [suif]
classes:
  - name: region_statement
    extends: statement
    fields:
      - {name: label, kind: string}
      - {name: body, kind: own, class: statement_list}
