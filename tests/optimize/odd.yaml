dialect: odd
version: 1
doc: Classes that the optimizers know by their properties alone.
requires: [suif]
classes:
  - name: pure
    extends: binary_arithmetic_instruction
    properties: [no_side_effects]
    fields:
      - {name: mode, kind: integer, default: 0}
      - {name: words, kind: string, list: true}
  - {name: either_way, extends: binary_arithmetic_instruction, properties: [no_side_effects, commutative]}
  - {name: peek, extends: unary_arithmetic_instruction, properties: [no_side_effects, reads_memory]}
  - {name: unmarked, extends: binary_arithmetic_instruction}
  - {name: vouched, extends: binary_arithmetic_instruction, doc: The file marks it.}
  - {name: saturating, extends: add}
  - {name: noted_add, extends: add, properties: [behaves_as_base]}
  - {name: average, extends: binary_arithmetic_instruction, properties: [no_side_effects],
     doc: The plugin gives it a meaning.}
  - name: repeat
    extends: statement
    fields:
      - {name: body, kind: own, class: cfo}
