dialect: fortran
version: 1
doc: >
  Fortran 77 to 95 as it was written, on top of Standard SUIF, whose classes it uses wherever they
  mean the same. Names are in lower case. A designator is the instruction that would read it:
  `load_variable_instruction`, `fortran_element`, `fortran_component`, `fortran_substring` or
  `fortran_dereference`. An operator on scalar numbers or logicals is a Standard instruction, with a
  `convert` marked implicit on each operand that needs one. RETURN, GO TO and statement labels are
  Standard instructions, each alone in an `eval_statement`; EXIT and CYCLE jump to a loop's own
  labels; CONTINUE is an empty `eval_statement`. Whatever a unit declares is in the symbol tables.
  Specification statements, which open its body, record where and how that was written, and the
  printer supplies those that are missing.
requires: [suif]
prefix: suif_f
header: suif/fortran_classes.h
first_id: 320
classes:
  # Types. INTEGER, REAL and COMPLEX are Standard types, and LOGICAL is a `boolean_type` of its size.

  - name: fortran_character_type
    short: character_type
    extends: data_type
    immutable: true
    syntax: "name none; label 'character({length|*})'"
    doc: With an expression for its length it is not interned, as an array is not.
    fields:
      - {name: length, kind: integer, default: -1, doc: -1 unless constant.}
      - {name: length_expression, kind: own, class: instruction, optional: true,
         doc: "A variable length, or a constant one that was not written as a plain number. With
               neither it is assumed, or that of a value."}
  - name: fortran_written_type
    short: written_type
    extends: named_type
    syntax: "name none; label '{base} written'"
    properties: [behaves_as_base]
    doc: An intrinsic type that was not written as a plain keyword. It has no name.
    fields:
      - {name: form, kind: enum, values: [star, double, kind, byte],
         doc: "As in `REAL*8`, `DOUBLE PRECISION`, `REAL(dp)` and `BYTE`."}
      - {name: kind_expression, kind: own, class: instruction, optional: true}
  - name: fortran_array_type
    short: array_type
    extends: array_type
    properties: [behaves_as_base]
    doc: >
      A dimension that was written with both bounds. Its count is worked out from them. Any other is
      a plain `array_type`, whose lower bound is 1 and whose count is the upper bound as written. The
      last dimension is the outermost type. `*` has the shape `unknown`; `:` is `assumed` for a dummy
      argument or a value, and `deferred` behind a pointer.
    fields:
      - {name: upper_expression, kind: own, class: instruction, optional: true,
         doc: Absent if it is a plain number.}
  - name: fortran_pointer_type
    short: pointer_type
    extends: pointer_type
    syntax: "name none; label '{target} pointer{is_allocatable? allocatable}'"
    properties: [behaves_as_base]
    doc: The type of a POINTER or an ALLOCATABLE. Its value holds the target's bounds too.
    fields:
      - {name: is_allocatable, kind: boolean, default: false}

  # Symbols. A local is a `variable_symbol`. One that is saved, initialized, in COMMON or in a module
  # has a `variable_definition`, whose initializer is an `undefined_value_block`: its first value is
  # in its declarator or in DATA statements. A statement label is named by its number.

  - name: fortran_attributes
    short: attributes
    extends: annote
    syntax: "form f_attributes"
    properties: [affects_meaning]
    doc: On a symbol or a derived type that has any of these.
    fields:
      - {name: intent, kind: enum, values: [unspecified, in, out, inout], default: unspecified}
      - {name: access, kind: enum, values: [unspecified, public, private], default: unspecified}
      - {name: is_optional, kind: boolean, default: false}
      - {name: is_target, kind: boolean, default: false}
      - {name: is_intrinsic, kind: boolean, default: false,
         doc: Of a procedure symbol that stands for an intrinsic that is declared or passed.}
      - {name: is_sequence, kind: boolean, default: false}
      - {name: storage, kind: ref, class: variable_symbol, optional: true,
         doc: "What it lies in: a COMMON block, or the nameless variable of an EQUIVALENCE."}
      - {name: offset, kind: integer, default: 0, doc: "In that storage, in bytes."}
      - {name: initializer, kind: own, class: instruction, optional: true,
         doc: The first value of a variable or the default of a component.}
      - {name: spelling, kind: string, optional: true, doc: "Its name, if that mixes the cases."}
  - name: fortran_dummy_symbol
    short: dummy
    extends: parameter_symbol
    syntax: "form f_dummy"
    properties: [behaves_as_base]
    doc: >
      It stands for the caller's argument, and has that argument's type. A dummy procedure's is a
      pointer to a procedure. `*` has no name and the type void.
  - name: fortran_external_symbol
    short: external
    extends: procedure_symbol
    syntax: "form f_external"
    properties: [behaves_as_base]
    doc: >
      An external procedure, main program or block data, among the file set's externals. Units may
      disagree on its result, so each call and declarator has its own type. No C name links to it.
  - name: fortran_common_symbol
    short: common
    extends: variable_symbol
    syntax: "form f_common"
    properties: [behaves_as_base]
    doc: >
      The storage of a COMMON block, among the externals. It is named `/name/`, or `//`, and is an
      array of bytes of unknown size. Each unit has its own variables for what lies in it.
  - name: fortran_constant_symbol
    short: constant_symbol
    extends: symbol
    syntax: "form f_parameter(value)"
    doc: A PARAMETER.
    fields:
      - {name: value, kind: own, class: instruction, optional: true, doc: Absent only while it is built.}
  - name: fortran_generic_symbol
    short: generic
    extends: symbol
    syntax: "form f_generic(specifics)"
    doc: "A generic name, or one such as `operator(+)`, `operator(.over.)` or `assignment(=)`."
    fields:
      - {name: specifics, kind: ref, class: symbol, list: true,
         doc: "Those that this scope adds: module procedures, and the symbols of interface bodies."}
  - name: fortran_namelist_symbol
    short: namelist
    extends: symbol
    syntax: "form f_namelist(variables)"
    fields:
      - {name: variables, kind: ref, class: variable_symbol, list: true}
  - name: fortran_module_symbol
    short: module_symbol
    extends: symbol
    syntax: "form f_module_name"
    doc: Among the externals.
    fields:
      - {name: module, kind: ref, class: szot, optional: true}

  # Units. A main program, subroutine, function or block data is a `procedure_definition` with a
  # `fortran_unit`. What follows CONTAINS is among its `definitions`.

  - name: fortran_source
    short: source
    extends: annote
    syntax: "form f_source"
    doc: On a file block.
    fields:
      - {name: is_fixed_form, kind: boolean, default: false}
      - {name: is_upper_case, kind: boolean, default: false, doc: Most of its keywords were.}
      - {name: has_marks, kind: boolean, default: false, doc: It has a `fortran_mark`.}
  - name: fortran_unit
    short: unit
    extends: annote
    syntax: "form f_unit(kind, result)"
    properties: [affects_meaning]
    doc: >
      On the body of a procedure definition or interface body. A procedure without it is a
      subroutine or a function by its type.
    fields:
      - {name: kind, kind: enum,
         values: [subroutine, function, program, block_data, statement_function]}
      - {name: result, kind: ref, class: variable_symbol, optional: true,
         doc: "A function returns its value, at RETURN or END. A name of its own makes a RESULT clause."}
      - {name: is_typed_in_prefix, kind: boolean, default: false}
      - {name: is_recursive, kind: boolean, default: false}
      - {name: is_pure, kind: boolean, default: false}
      - {name: is_elemental, kind: boolean, default: false}
      - {name: is_unnamed, kind: boolean, default: false, doc: A main program or block data may be.}
  - name: fortran_module
    short: module
    extends: szot
    syntax: "form f_module(symbol) {symbols} in {body} else {definitions}"
    doc: Among a file's definitions.
    fields:
      - {name: symbol, kind: ref, class: fortran_module_symbol}
      - {name: symbols, kind: own, class: symbol_table}
      - {name: body, kind: own, class: statement_list, doc: Its specification statements.}
      - {name: definitions, kind: own, class: definition_block}
      - {name: is_imported, kind: boolean, default: false,
         doc: "A copy of what another file defines, which is not printed and yields to it in a link."}

  # Specification statements

  - name: fortran_specification
    short: specification
    extends: statement
    abstract: true
    doc: It does nothing when it is reached.
  - name: fortran_use
    short: use
    extends: fortran_specification
    syntax: "form f_use(module, names)"
    doc: Code refers to the module's own symbols, whatever they are called here.
    fields:
      - {name: module, kind: ref, class: fortran_module_symbol}
      - {name: names, kind: own, class: fortran_use_name, list: true}
      - {name: is_only, kind: boolean, default: false}
  - name: fortran_use_name
    short: use_name
    extends: szot
    syntax: "form f_as(subject, local)"
    fields:
      - {name: subject, kind: ref, class: sto}
      - {name: local, kind: string, optional: true, doc: Its new name.}
      - {name: remote, kind: string, optional: true, doc: "Its name in the module, if not its own."}
  - name: fortran_implicit
    short: implicit
    extends: fortran_specification
    syntax: "form f_implicit(rules)"
    doc: With no rules, IMPLICIT NONE. A symbol that no statement types has the origin `implicit`.
    fields:
      - {name: rules, kind: own, class: fortran_implicit_rule, list: true}
  - name: fortran_implicit_rule
    short: implicit_rule
    extends: szot
    fields:
      - {name: type, kind: ref, class: type}
      - {name: letters, kind: string, doc: "Each of them, in order."}
  - name: fortran_declaration
    short: declaration
    extends: fortran_specification
    syntax: "form f_declare(specifier, declarators)"
    doc: >
      With no specifier it is the statement of its one attribute, such as EXTERNAL or PARAMETER.
      SAVE, PRIVATE, PUBLIC and SEQUENCE may have no declarators. The attribute DIMENSION has the
      shape of the first declarator that has none of its own.
    fields:
      - {name: specifier, kind: ref, class: type, optional: true, required: true}
      - {name: attributes, kind: enum, list: true,
         values: [parameter, public, private, allocatable, dimension, external, intent_in, intent_out,
                  intent_inout, intrinsic, optional, pointer, save, target, volatile, sequence]}
      - {name: declarators, kind: own, class: fortran_declarator, list: true}
      - {name: has_colons, kind: boolean, default: false}
  - name: fortran_declarator
    short: declarator
    extends: szot
    syntax: "bare subject; form f_entity(subject)"
    doc: Says which parts of its subject were written here.
    fields:
      - {name: subject, kind: ref, class: sto}
      - {name: type, kind: ref, class: type, optional: true, doc: Of an external function's result.}
      - {name: has_shape, kind: boolean, default: false}
      - {name: has_length, kind: boolean, default: false}
      - {name: has_value, kind: boolean, default: false}
  - name: fortran_common_statement
    short: common_statement
    extends: fortran_specification
    syntax: "form f_common_block(block, declarators)"
    doc: One block of a COMMON statement.
    fields:
      - {name: block, kind: ref, class: fortran_common_symbol}
      - {name: declarators, kind: own, class: fortran_declarator, list: true}
  - name: fortran_equivalence
    short: equivalence
    extends: fortran_specification
    syntax: "form f_equivalence(designators)"
    doc: One set of an EQUIVALENCE statement.
    fields:
      - {name: designators, kind: own, class: instruction, list: true}
  - name: fortran_data
    short: data
    extends: fortran_specification
    syntax: "form f_data(targets, values)"
    doc: One set of a DATA statement. Its values are not converted.
    fields:
      - {name: targets, kind: own, class: instruction, list: true}
      - {name: values, kind: own, class: instruction, list: true}
  - name: fortran_namelist_statement
    short: namelist_statement
    extends: fortran_specification
    fields:
      - {name: group, kind: ref, class: fortran_namelist_symbol}
      - {name: variables, kind: ref, class: variable_symbol, list: true}
  - name: fortran_type_definition
    short: type_definition
    extends: fortran_specification
    syntax: "form f_type(group) {body}"
    fields:
      - {name: group, kind: ref, class: group_type}
      - {name: body, kind: own, class: statement_list, doc: Declarations.}
      - {name: has_access, kind: boolean, default: false, doc: PUBLIC or PRIVATE was written here.}
  - name: fortran_interface
    short: interface
    extends: fortran_specification
    syntax: "form f_interface(generic) {items}"
    fields:
      - {name: generic, kind: ref, class: fortran_generic_symbol, optional: true}
      - {name: items, kind: own, class: szot, list: true}
  - name: fortran_module_procedures
    short: module_procedures
    extends: szot
    fields:
      - {name: procedures, kind: ref, class: symbol, list: true}
  - name: fortran_interface_body
    short: interface_body
    extends: szot
    syntax: "form f_interface_body(symbol, parameters) {symbols} in {body}"
    fields:
      - {name: symbol, kind: ref, class: fortran_interface_symbol}
      - {name: symbols, kind: own, class: symbol_table}
      - {name: parameters, kind: ref, class: parameter_symbol, list: true}
      - {name: body, kind: own, class: statement_list}
  - name: fortran_interface_symbol
    short: interface_symbol
    extends: symbol
    syntax: "form f_interface_name(subject, body)"
    doc: The name that an interface body gives, in the scope of its block. Calls go to its subject.
    fields:
      - {name: subject, kind: ref, class: symbol, doc: An external or a dummy procedure.}
      - {name: body, kind: ref, class: fortran_interface_body, optional: true}
  - name: fortran_statement_function
    short: statement_function
    extends: fortran_specification
    doc: Its body is one `return_instruction` with a value, and its parameters are plain.
    fields:
      - {name: definition, kind: own, class: procedure_definition}
  - name: fortran_format
    short: format
    extends: fortran_specification
    syntax: "form f_format(label, items)"
    doc: It is the place of its label.
    fields:
      - {name: label, kind: ref, class: code_label_symbol}
      - {name: items, kind: own, class: fortran_edit, list: true}
  - name: fortran_edit
    short: edit
    syntax: "form f_edit(letters, items)"
    doc: An edit descriptor. A number that was not written is absent or -1.
    fields:
      - {name: letters, kind: string,
         doc: "As `i`, `es`, `tl`, `p`, `/`, `:` or `$`; `(` for a group, `'` for a string, and `h`."}
      - {name: has_count, kind: boolean, default: false}
      - {name: count, kind: integer, default: 0, doc: What stands before the letters.}
      - {name: width, kind: integer, default: -1}
      - {name: digits, kind: integer, default: -1}
      - {name: exponent, kind: integer, default: -1}
      - {name: text, kind: string, optional: true}
      - {name: items, kind: own, class: fortran_edit, list: true}

  # Statements

  - name: fortran_entry
    short: entry
    extends: statement
    doc: The dummy arguments and the result are in the procedure's table.
    fields:
      - {name: symbol, kind: ref, class: procedure_symbol}
      - {name: parameters, kind: ref, class: parameter_symbol, list: true}
      - {name: result, kind: ref, class: variable_symbol, optional: true,
         doc: It shares its storage with the other results.}
  - name: fortran_if
    short: if
    extends: if_statement
    syntax: "form f_if(condition) {then_part} else {else_part}"
    properties: [behaves_as_base]
    doc: An IF that is not a plain block without a name.
    fields:
      - {name: form, kind: enum, values: [block, logical, else_if], default: block}
      - {name: construct, kind: string, optional: true}
  - name: fortran_do
    short: do
    extends: for_statement
    syntax: "form f_do(index, lower, upper, step) {body}"
    properties: [behaves_as_base]
    doc: A DO with an integer index and a constant step. Its comparison includes the limit.
    fields:
      - {name: has_step, kind: boolean, default: false, doc: The step was written.}
      - {name: construct, kind: string, optional: true}
      - {name: terminal, kind: ref, class: code_label_symbol, optional: true,
         doc: "The label that it names, placed in its body. Only the innermost loop keeps a shared one."}
  - name: fortran_general_do
    short: general_do
    extends: fortran_do
    syntax: "form f_general_do(index, lower, upper, step) {body}"
    doc: >
      Any other DO with an index. It makes `max((upper - lower + step) / step, 0)` trips, and its
      comparison means nothing.
  - name: fortran_while
    short: while
    extends: while_statement
    syntax: "form f_while(condition) {body}"
    properties: [behaves_as_base]
    fields:
      - {name: is_endless, kind: boolean, default: false, doc: "A bare DO, whose condition is true."}
      - {name: construct, kind: string, optional: true}
      - {name: terminal, kind: ref, class: code_label_symbol, optional: true}
  - name: fortran_select
    short: select
    extends: statement
    syntax: "form f_select(value) {cases}"
    fields:
      - {name: value, kind: own, class: instruction}
      - {name: cases, kind: own, class: fortran_case, list: true}
      - {name: construct, kind: string, optional: true}
  - name: fortran_case
    short: case
    extends: szot
    syntax: "form f_case(values) {body}"
    fields:
      - {name: values, kind: own, class: instruction, list: true,
         doc: "Constants and triplets; none for DEFAULT."}
      - {name: body, kind: own, class: cfo}
  - name: fortran_where
    short: where
    extends: statement
    syntax: "form f_where(mask) {body} else {else_part}"
    doc: Its parts hold assignments and WHEREs. `else_if` is an ELSEWHERE with a mask.
    fields:
      - {name: mask, kind: own, class: instruction}
      - {name: body, kind: own, class: statement_list}
      - {name: else_part, kind: own, class: statement_list, optional: true}
      - {name: form, kind: enum, values: [block, logical, else_if], default: block}
      - {name: construct, kind: string, optional: true}
  - name: fortran_forall
    short: forall
    extends: statement
    syntax: "form f_forall(ranges) {symbols} in {body}"
    doc: Each statement of its body reads for all indices before it writes for any.
    fields:
      - {name: symbols, kind: own, class: symbol_table, doc: Its indices.}
      - {name: ranges, kind: own, class: fortran_implied_do, list: true, doc: They have no items.}
      - {name: mask, kind: own, class: instruction, optional: true}
      - {name: body, kind: own, class: statement_list}
      - {name: is_block, kind: boolean, default: false}
      - {name: construct, kind: string, optional: true}
  - name: fortran_branch
    short: branch
    extends: statement
    syntax: "form f_branch(kind, value, labels)"
    doc: >
      An arithmetic IF, a computed GO TO or an assigned one. The labels of an assigned one are
      those written, which may be none.
    fields:
      - {name: kind, kind: enum, values: [arithmetic, computed, assigned]}
      - {name: value, kind: own, class: instruction}
      - {name: labels, kind: ref, class: code_label_symbol, list: true}
  - name: fortran_action
    short: action
    extends: statement
    syntax: "form f_action(kind, specifiers, items)"
    doc: >
      A statement that is a keyword, specifiers and items. The items of `allocate` are designators,
      and an array's is a `fortran_element` of its bounds: upper ones, or triplets. `return` has the
      number of an alternate return, and `assign` a label argument and a variable.
    fields:
      - {name: kind, kind: enum,
         values: [read, write, print, open, close, inquire, backspace, endfile, rewind, flush, allocate,
                  deallocate, nullify, stop, pause, return, assign]}
      - {name: specifiers, kind: own, class: fortran_specifier, list: true}
      - {name: items, kind: own, class: instruction, list: true}
      - {name: is_short, kind: boolean, default: false, doc: "Its one specifier has no parentheses."}
  - name: fortran_specifier
    short: specifier
    extends: szot
    syntax: "form f_with(keyword, value)"
    fields:
      - {name: keyword, kind: string, doc: "Such as `unit`, `fmt`, `nml`, `err` or `stat`."}
      - {name: value, kind: own, class: instruction, optional: true, doc: "Absent for `*` and a namelist."}
      - {name: group, kind: ref, class: fortran_namelist_symbol, optional: true}
      - {name: is_positional, kind: boolean, default: false}
      - {name: is_written, kind: boolean, default: false, doc: The statement may change its value.}

  # Expressions. An array's value has a type of its rank, with the counts that are constant.

  - name: fortran_assign
    short: assign
    extends: instruction
    syntax: "form f_assign(target, value); type := 'void'"
    doc: >
      It reads all before it writes. A scalar number is converted to the target's type; arrays and
      strings are not. A defined assignment is a call.
    fields:
      - {name: target, kind: own, class: instruction}
      - {name: value, kind: own, class: instruction}
  - name: fortran_associate
    short: associate
    extends: instruction
    syntax: "form f_point(pointer, target); type := 'void'"
    doc: "`pointer => target`. Neither is dereferenced if it is a pointer itself."
    fields:
      - {name: pointer, kind: own, class: instruction}
      - {name: target, kind: own, class: instruction}
  - name: fortran_operation
    short: operation
    extends: instruction
    syntax: "form f_op(operator, operands); type := operands.type"
    properties: [no_side_effects]
    doc: >
      An intrinsic operator that Standard SUIF lacks, or one on arrays or strings. Its one or two
      operands are not converted.
    fields:
      - {name: operator, kind: enum,
         values: [add, subtract, multiply, divide, power, concatenate, equal, not_equal, less,
                  less_equal, greater, greater_equal, not, and, or, equivalent, not_equivalent]}
      - {name: operands, kind: own, class: instruction, list: true}
  - name: fortran_parentheses
    short: parentheses
    extends: unary_arithmetic_instruction
    syntax: "form f_group(operand)"
    properties: [no_side_effects]
    doc: A value, never a variable, which a compiler may not regroup.
  - name: fortran_dereference
    short: dereference
    extends: instruction
    syntax: "form f_target(pointer); type := pointer.type.target"
    properties: [no_side_effects, reads_memory]
    doc: The target of a POINTER or ALLOCATABLE. The source does not write it.
    fields:
      - {name: pointer, kind: own, class: instruction}
  - name: fortran_element
    short: element
    extends: instruction
    syntax: "form f_at(base, subscripts);
             type := base.type.element.element.element | base.type.element.element | base.type.element"
    properties: [no_side_effects, reads_memory]
    doc: An element, or a section if a subscript is a triplet or an array. They are in source order.
    fields:
      - {name: base, kind: own, class: instruction}
      - {name: subscripts, kind: own, class: instruction, list: true}
  - name: fortran_triplet
    short: triplet
    extends: instruction
    syntax: "form f_range(lower, upper, stride); type := 'void'"
    properties: [no_side_effects]
    fields:
      - {name: lower, kind: own, class: instruction, optional: true}
      - {name: upper, kind: own, class: instruction, optional: true}
      - {name: stride, kind: own, class: instruction, optional: true}
  - name: fortran_component
    short: component
    extends: instruction
    syntax: "form f_part(base, field); type := field.type"
    properties: [no_side_effects, reads_memory]
    doc: Of an array, it is an array.
    fields:
      - {name: base, kind: own, class: instruction}
      - {name: field, kind: ref, class: field_symbol}
  - name: fortran_substring
    short: substring
    extends: instruction
    syntax: "form f_substring(base, first, last)"
    properties: [no_side_effects, reads_memory]
    fields:
      - {name: base, kind: own, class: instruction}
      - {name: first, kind: own, class: instruction, optional: true}
      - {name: last, kind: own, class: instruction, optional: true}
  - name: fortran_call
    short: call
    extends: call_instruction
    syntax: "form f_call(callee, arguments)"
    doc: >
      An argument that is a designator is passed by reference. One is not dereferenced if its dummy
      is a pointer or allocatable. The callee is the specific procedure's address, or a dummy's value.
    fields:
      - {name: keywords, kind: string, list: true, doc: "Empty, or one for each argument."}
      - {name: places, kind: natural, list: true,
         doc: "Empty, or for each argument the number of its dummy, from 0."}
      - {name: through, kind: ref, class: symbol, optional: true,
         doc: The generic or interface symbol that was written.}
      - {name: is_elemental, kind: boolean, default: false}
      - {name: is_pure, kind: boolean, default: false, doc: By its interface.}
  - name: fortran_intrinsic
    short: intrinsic
    extends: instruction
    syntax: "form f_intrinsic(name, arguments); type := arguments.type"
    doc: A call of an intrinsic function or subroutine. Its arguments are not converted.
    fields:
      - {name: name, kind: string, doc: "As written, such as `dabs`."}
      - {name: arguments, kind: own, class: instruction, list: true}
      - {name: keywords, kind: string, list: true, doc: As for a call.}
      - {name: category, kind: enum, default: elemental,
         values: [elemental, transformational, inquiry, subroutine, impure],
         doc: "An inquiry reads no element of its first argument. The last two have side effects."}
  - name: fortran_label_argument
    short: label_argument
    extends: instruction
    syntax: "form f_label(label); type := 'void'"
    doc: An alternate return, a format, or where an I/O statement may jump.
    fields:
      - {name: label, kind: ref, class: code_label_symbol}
  - name: fortran_literal
    short: literal
    extends: load_constant_instruction
    properties: [behaves_as_base]
    doc: A literal whose kind is a name. The spelling of any other has its kind.
    fields:
      - {name: kind_symbol, kind: ref, class: fortran_constant_symbol}
  - name: fortran_named_integer
    short: named_integer
    extends: load_constant_instruction
    syntax: "form f_integer(symbol, value); type := symbol.type"
    properties: [behaves_as_base]
    doc: A scalar integer or logical PARAMETER whose value is known.
    fields:
      - {name: symbol, kind: ref, class: fortran_constant_symbol}
  - name: fortran_named_constant
    short: named_constant
    extends: instruction
    syntax: "bare symbol fortran_constant_symbol; form f_constant(symbol); type := symbol.type"
    properties: [no_side_effects]
    doc: Any other PARAMETER.
    fields:
      - {name: symbol, kind: ref, class: fortran_constant_symbol}
  - name: fortran_string
    short: string
    extends: instruction
    syntax: "form f_string(value)"
    properties: [no_side_effects]
    fields:
      - {name: value, kind: string}
      - {name: form, kind: enum, values: [apostrophes, quotes, hollerith], default: apostrophes}
  - name: fortran_constructor
    short: constructor
    extends: instruction
    syntax: "form f_values(items)"
    properties: [no_side_effects]
    doc: An array, a value of a derived type or a complex literal, as its type says.
    fields:
      - {name: items, kind: own, class: instruction, list: true}
      - {name: has_brackets, kind: boolean, default: false}
  - name: fortran_implied_do
    short: implied_do
    extends: instruction
    syntax: "form f_each(index, lower, upper, items); type := 'void'"
    doc: In I/O its index is the unit's variable. In a constructor or DATA it is in `symbols`.
    fields:
      - {name: symbols, kind: own, class: symbol_table, optional: true}
      - {name: index, kind: ref, class: variable_symbol}
      - {name: lower, kind: own, class: instruction}
      - {name: upper, kind: own, class: instruction}
      - {name: step, kind: own, class: instruction, optional: true}
      - {name: items, kind: own, class: instruction, list: true}
  - name: fortran_repeat
    short: repeat
    extends: instruction
    syntax: "form f_times(count, value); type := value.type"
    doc: Among the values of DATA.
    fields:
      - {name: count, kind: own, class: instruction}
      - {name: value, kind: own, class: instruction}

  # Directives. Those of OpenMP are its dialect's; a region is a `scope_statement` with no symbols.

  - name: fortran_independent
    short: independent
    extends: annote
    syntax: "form f_independent(fresh, reductions)"
    doc: HPF's INDEPENDENT, on a DO or FORALL.
    fields:
      - {name: fresh, kind: ref, class: variable_symbol, list: true, doc: Its NEW clause.}
      - {name: reductions, kind: ref, class: variable_symbol, list: true}
  - name: fortran_directive
    short: directive
    extends: pragma_annote
    syntax: "form f_directive(text, names)"
    properties: [behaves_as_base]
    doc: >
      One that is only kept, such as an HPF mapping or an OpenMP task. Its text starts with its
      sentinel's word, as in `hpf distribute a(block)`; a line of conditional compilation starts with `$`.
    fields:
      - {name: names, kind: own, class: fortran_directive_name, list: true, doc: In the order of the text.}
  - name: fortran_directive_name
    short: directive_name
    extends: szot
    syntax: "form f_names(subject, offset, length)"
    doc: A word of a directive. The printer puts the subject's name in its place.
    fields:
      - {name: subject, kind: ref, class: sto}
      - {name: offset, kind: natural}
      - {name: length, kind: natural}
  - name: fortran_mark
    short: mark
    extends: annote
    syntax: "form f_mark(kind)"
    doc: >
      `!NESTOR$ SINGLE` on a loop, or BEGIN or END on a `mark_instruction`. Where a file has any,
      passes on loops keep to the marked code.
    fields:
      - {name: kind, kind: enum, values: [single, begin, end]}
