# The build turns this into <my_name_classes.h>. `suif --load my-name.yaml` reads it as it is.
dialect: my_name
version: 1
doc: Labelled regions of code.
requires: [suif]
classes:
  - name: my_name_statement
    short: region
    extends: statement
    doc: A statement with a label, which is printed each time that it is reached.
    fields:
      - {name: label, kind: string}
      - {name: body, kind: own, class: statement_list}
