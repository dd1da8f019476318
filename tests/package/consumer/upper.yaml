# dialect: commented_out
dialect: "upper"
requires:
  - suif # standard

  - lower
header: 'deep/upper.h'
classes:
  - name: upper_statement
    extends: lower_statement
    fields:
      - {name: header, kind: integer}
