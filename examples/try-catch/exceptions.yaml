dialect: exceptions
version: 1
doc: Exceptions that carry an int.
requires: [suif]
prefix: eh
classes:
  - name: try_statement
    short: try
    extends: statement
    doc: Runs the body. If a throw leaves it, the value goes to `caught` and the handler runs.
    fields:
      - {name: body, kind: own, class: cfo}
      - {name: caught, kind: ref, class: variable_symbol}
      - {name: handler, kind: own, class: cfo}
  - name: throw_statement
    short: throw
    extends: statement
    doc: Goes to the handler of the latest try whose body this thread is still in.
    fields:
      - {name: value, kind: own, class: instruction}
