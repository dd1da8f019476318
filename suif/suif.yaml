dialect: suif
version: 1
doc: Standard SUIF, the concrete IR that every language can be lowered to.
requires: [pyg]
header: suif/classes.h
first_id: 64
classes:
  # Types

  - name: boolean_type
    extends: data_type
    immutable: true
  - name: integer_type
    extends: data_type
    immutable: true
    doc: Its `bit_size` is its width; its storage is that, rounded up to its alignment.
    fields:
      - {name: is_signed, kind: boolean}
      - {name: rank, kind: natural, default: 0,
         doc: "The language's order of types, which tells `long` from `long long`; 0 if none."}
  - name: enumerated_type
    extends: integer_type
    immutable: false
    syntax: "form enum; label 'enum {constants}'"
    doc: Equal only to itself.
    fields:
      - {name: constants, kind: ref, class: enumerator_symbol, list: true}
      - {name: underlying, kind: ref, class: integer_type, optional: true, doc: Absent while incomplete.}
  - name: floating_point_type
    short: float_type
    extends: data_type
    immutable: true
    fields:
      - {name: format, kind: enum,
         values: [binary16, bfloat16, binary32, binary64, x87, binary128, double_double, decimal32,
                  decimal64, decimal128]}
      - {name: rank, kind: natural, default: 0, doc: As for integers.}
  - name: complex_type
    extends: data_type
    immutable: true
    syntax: "name none; label '{element} _Complex'"
    fields:
      - {name: element, kind: ref, class: type}
  - name: pointer_type
    extends: data_type
    immutable: true
    syntax: "form pointer(target); name none; label '{target}*'"
    fields:
      - {name: target, kind: ref, class: type}
  - name: array_type
    extends: data_type
    immutable: true
    syntax: "form array(element, count); name none; label '{element}[{count}]'"
    doc: >
      One dimension of an array. With an expression for a bound it is not interned: it belongs to
      the scope where it was written, and a bound that is not constant is evaluated once, there.
    fields:
      - {name: element, kind: ref, class: type}
      - {name: count, kind: integer, default: -1, doc: -1 unless constant.}
      - {name: count_expression, kind: own, class: instruction, optional: true,
         doc: "A variable count, or a constant one that was not written as a plain number."}
      - {name: lower_bound, kind: integer, default: 0}
      - {name: lower_expression, kind: own, class: instruction, optional: true}
      - {name: shape, kind: enum, values: [explicit, unknown, unspecified, assumed, deferred],
         default: explicit, doc: "C's `[]` is `unknown` and its `[*]` is `unspecified`."}
      - {name: rank, kind: natural, default: 1,
         doc: "How many nested array types, from this one inward, are one array of the source."}
      - {name: is_column_major, kind: boolean, default: false,
         doc: The source writes those dimensions innermost first.}
  - name: group_type
    extends: data_type
    syntax: "form struct {members} when !is_union; form union {members} when is_union; scope;
             label 'group'"
    doc: A structure or union, equal only to itself. An incomplete one has no fields.
    fields:
      - {name: members, kind: own, class: group_symbol_table}
      - {name: is_union, kind: boolean, default: false}
      - {name: is_complete, kind: boolean, default: false}
      - {name: is_packed, kind: boolean, default: false}
      - {name: min_alignment, kind: natural, default: 0, doc: In bits; 0 leaves it to the fields.}
      - {name: max_field_alignment, kind: natural, default: 0,
         doc: "In bits, as set by `#pragma pack`; 0 if there is no limit."}
  - name: named_type
    extends: type
    syntax: "form typedef(base); through base; label '{base}'"
    doc: Another name for its base, such as a typedef.
    fields:
      - {name: base, kind: ref, class: type}
      - {name: bit_alignment, kind: natural, default: 0, doc: Replaces the base's unless 0.}
  - name: basic_procedure_type
    extends: procedure_type
    syntax: "form procedure_type_of(results, arguments); name none;
             label '{results|void}({arguments}{has_varargs?, ...})'"
    fields:
      - {name: arguments, kind: ref, class: type, list: true}
      - {name: has_varargs, kind: boolean, default: false}
      - {name: arguments_known, kind: boolean, default: true}

  # Symbols

  - name: field_symbol
    short: field
    extends: variable_symbol
    syntax: "form field; label 'unnamed'"
    doc: A member of a group. One with no name is padding, or a group whose members show through.
    fields:
      - {name: bit_offset, kind: integer, default: -1, doc: -1 while open or variable.}
      - {name: bit_width, kind: integer, default: -1, doc: -1 unless it is a bit-field.}
      - {name: is_packed, kind: boolean, default: false}
  - name: enumerator_symbol
    short: enumerator
    extends: symbol
    syntax: "form enumerator(value)"
    doc: A named constant, held by the same table as its enumeration.
    fields:
      - {name: value, kind: integer, big: true}
      - {name: expression, kind: own, class: instruction, optional: true, doc: The value as written.}
      - {name: enumeration, kind: ref, class: enumerated_type, optional: true}
  - name: group_symbol_table
    short: group_table
    extends: symbol_table
    syntax: "{types, symbols}"
    doc: The fields of a group, in order.

  # Information blocks

  - name: target_machine_block
    short: target
    extends: global_information_block
    doc: Sizes and alignments are in bits.
    fields:
      - {name: name, kind: string, default: "", doc: "The architecture, such as `x86_64`."}
      - {name: is_big_endian, kind: boolean, default: false}
      - {name: byte_size, kind: natural, default: 8}
      - {name: pointer_size, kind: natural, default: 64}
      - {name: pointer_alignment, kind: natural, default: 64}
      - {name: max_alignment, kind: natural, default: 128}
      - {name: max_field_alignment, kind: natural, default: 0,
         doc: "A limit for integers and doubles, as on i386; 0 if there is none."}
      - {name: unnamed_bit_fields_align, kind: boolean, default: false,
         doc: "A bit-field with no name aligns its group, as on ARM."}
  - name: c_information_block
    short: c_information
    extends: global_information_block
    doc: The C types of the target, for code that calls C or is printed as C.
    fields:
      - {name: types, kind: ref, class: type, list: true, doc: In the order of `suif_c_type_name`.}

  # Value blocks

  - name: constant_value_block
    short: constant_value
    extends: value_block
    syntax: "number value spelling; number value;
             type := ^.type.element | ^.subject.type | ^.symbol.type | 'int'"
    doc: A constant, held as in `load_constant_instruction`.
    fields:
      - {name: value, kind: integer, big: true, default: 0}
      - {name: text, kind: string, optional: true}
      - {name: bits, kind: bits, optional: true}
      - {name: spelling, kind: string, optional: true}
  - name: expression_value_block
    short: expression_value
    extends: value_block
    syntax: "wrap expression; form value(expression);
             type := ^.type.element | ^.subject.type | ^.symbol.type | expression.type"
    fields:
      - {name: expression, kind: own, class: instruction}
  - name: multi_value_block
    short: multi_value
    extends: value_block
    syntax: "form values(items)"
    doc: >
      The elements of an array, or the fields of a group less its unnamed bit-fields, in order.
      Those past the last item are zero.
    fields:
      - {name: items, kind: own, class: value_block, list: true}
      - {name: field, kind: ref, class: field_symbol, optional: true,
         doc: "The member of a union, if not the first."}
  - name: repeat_value_block
    short: repeat_value
    extends: value_block
    syntax: "form repeat(count, item); type := item.type"
    doc: One value for several neighbouring elements. Its type is theirs.
    fields:
      - {name: count, kind: integer}
      - {name: item, kind: own, class: value_block}
  - name: undefined_value_block
    short: undefined_value
    extends: value_block

  # Statements. A condition is any scalar, and holds unless it is zero.

  - name: eval_statement
    short: eval
    extends: statement
    syntax: "wrap instructions; form eval(instructions)"
    doc: Evaluates all the instructions, then writes their destinations. With none it does nothing.
    fields:
      - {name: instructions, kind: own, class: instruction, list: true}
  - name: if_statement
    short: if
    extends: statement
    syntax: "form if(condition) {then_part} else {else_part}"
    fields:
      - {name: condition, kind: own, class: instruction}
      - {name: then_part, kind: own, class: cfo}
      - {name: else_part, kind: own, class: cfo, optional: true}
  - name: scope_statement
    short: scope
    extends: statement
    syntax: "form scope {symbols} in {body}"
    doc: A block with symbols of its own.
    fields:
      - {name: symbols, kind: own, class: symbol_table}
      - {name: body, kind: own, class: cfo}
  - name: loop_statement
    short: loop
    extends: statement
    abstract: true
    fields:
      - {name: body, kind: own, class: cfo}
      - {name: break_label, kind: ref, class: code_label_symbol, optional: true,
         doc: A label that the loop places just after itself.}
      - {name: continue_label, kind: ref, class: code_label_symbol, optional: true,
         doc: A label that the loop places at the end of its body.}
  - name: while_statement
    short: while
    extends: loop_statement
    syntax: "form while(condition) {body}"
    fields:
      - {name: condition, kind: own, class: instruction}
  - name: do_while_statement
    short: do_while
    extends: loop_statement
    syntax: "form do_while(condition) {body}"
    fields:
      - {name: condition, kind: own, class: instruction}
  - name: for_statement
    short: for
    extends: loop_statement
    syntax: "form counted_for(index, lower, upper, step) {body}"
    doc: >
      A counted loop. The bounds and the step are evaluated once, before the index is set. The body
      runs while `index comparison upper` holds, and does not write the index.
    fields:
      - {name: index, kind: ref, class: variable_symbol}
      - {name: lower, kind: own, class: instruction}
      - {name: upper, kind: own, class: instruction}
      - {name: step, kind: own, class: instruction}
      - {name: comparison, kind: enum, values: [less, less_equal, greater, greater_equal, not_equal],
         default: less}

  # Nodes of control flow graphs. Each runs its body, then picks a successor.

  - name: jump_cfgn
    extends: cfg_node
    fields:
      - {name: successor, kind: ref, class: cfg_node, optional: true, doc: Absent only at the exit.}
  - name: branch_cfgn
    extends: cfg_node
    syntax: "form branch_cfgn(condition, if_true, if_false) {body}"
    fields:
      - {name: condition, kind: own, class: instruction}
      - {name: if_true, kind: ref, class: cfg_node, optional: true, doc: Absent only while it is built.}
      - {name: if_false, kind: ref, class: cfg_node, optional: true, doc: Likewise.}
  - name: multi_way_branch_cfgn
    extends: cfg_node
    doc: Goes to the successor whose range, from `lows` to `highs`, holds the value.
    fields:
      - {name: value, kind: own, class: instruction}
      - {name: lows, kind: integer, big: true, list: true}
      - {name: highs, kind: integer, big: true, list: true}
      - {name: successors, kind: ref, class: cfg_node, list: true}
      - {name: otherwise, kind: ref, class: cfg_node, optional: true, doc: Absent only while it is built.}
  - name: jump_indirect_cfgn
    extends: cfg_node
    doc: Goes to the successor that stands for the label whose address it is given.
    fields:
      - {name: address, kind: own, class: instruction}
      - {name: labels, kind: ref, class: code_label_symbol, list: true}
      - {name: successors, kind: ref, class: cfg_node, list: true}
  - name: no_exit_cfgn
    extends: cfg_node

  # Arithmetic

  - name: binary_arithmetic_instruction
    short: binary
    extends: instruction
    abstract: true
    syntax: "type := left.type == right.type | left.type._"
    doc: >
      The operands have the result's type unless the class says otherwise. A comparison takes two
      of one type, and gives 0 or 1 of any integer or boolean type.
    fields:
      - {name: left, kind: own, class: instruction}
      - {name: right, kind: own, class: instruction}
  - name: add
    extends: binary_arithmetic_instruction
    syntax: "+"
    properties: [no_side_effects, commutative, associative]
    doc: One operand may be a pointer, which moves by whole elements. Associative on integers only.
  - name: subtract
    extends: binary_arithmetic_instruction
    syntax: "-"
    properties: [no_side_effects]
    doc: A pointer moves by whole elements; two pointers give their distance in elements.
  - name: multiply
    extends: binary_arithmetic_instruction
    syntax: "*"
    properties: [no_side_effects, commutative, associative]
    doc: Associative on integers only.
  - name: divide
    extends: binary_arithmetic_instruction
    syntax: "/"
    properties: [no_side_effects]
    doc: Integers round toward zero.
  - name: remainder
    extends: binary_arithmetic_instruction
    syntax: "%"
    properties: [no_side_effects]
    doc: Takes the sign of the dividend.
  - name: bitwise_and
    extends: binary_arithmetic_instruction
    syntax: "&"
    properties: [no_side_effects, commutative, associative]
  - name: bitwise_or
    extends: binary_arithmetic_instruction
    syntax: "|"
    properties: [no_side_effects, commutative, associative]
  - name: bitwise_xor
    extends: binary_arithmetic_instruction
    syntax: "^"
    properties: [no_side_effects, commutative, associative]
  - name: left_shift
    extends: binary_arithmetic_instruction
    syntax: "<<; type := left.type"
    properties: [no_side_effects]
    doc: The count may have any integer type.
  - name: right_shift
    extends: binary_arithmetic_instruction
    syntax: ">>; type := left.type"
    properties: [no_side_effects]
    doc: Keeps the sign of a signed operand.
  - name: logical_and
    extends: binary_arithmetic_instruction
    properties: [no_side_effects, commutative, associative]
    doc: Evaluates both operands.
  - name: logical_or
    extends: binary_arithmetic_instruction
    properties: [no_side_effects, commutative, associative]
    doc: Evaluates both operands.
  - name: minimum
    extends: binary_arithmetic_instruction
    properties: [no_side_effects]
  - name: maximum
    extends: binary_arithmetic_instruction
    properties: [no_side_effects]
  - name: is_equal_to
    short: equal
    extends: binary_arithmetic_instruction
    syntax: "==; type := 'int'"
    properties: [no_side_effects, commutative]
  - name: is_not_equal_to
    short: not_equal
    extends: binary_arithmetic_instruction
    syntax: "!=; type := 'int'"
    properties: [no_side_effects, commutative]
  - name: is_less_than
    short: less
    extends: binary_arithmetic_instruction
    syntax: "<; type := 'int'"
    properties: [no_side_effects]
  - name: is_less_than_or_equal_to
    short: less_equal
    extends: binary_arithmetic_instruction
    syntax: "<=; type := 'int'"
    properties: [no_side_effects]
  - name: is_greater_than
    short: greater
    extends: binary_arithmetic_instruction
    syntax: ">; type := 'int'"
    properties: [no_side_effects]
  - name: is_greater_than_or_equal_to
    short: greater_equal
    extends: binary_arithmetic_instruction
    syntax: ">=; type := 'int'"
    properties: [no_side_effects]
  - name: unary_arithmetic_instruction
    short: unary
    extends: instruction
    abstract: true
    syntax: "type := operand.type"
    fields:
      - {name: operand, kind: own, class: instruction}
  - name: negate
    extends: unary_arithmetic_instruction
    syntax: "-"
    properties: [no_side_effects]
  - name: bitwise_not
    extends: unary_arithmetic_instruction
    syntax: "~"
    properties: [no_side_effects]
    doc: Of a complex value, the conjugate.
  - name: logical_not
    extends: unary_arithmetic_instruction
    syntax: "!; type := 'int'"
    properties: [no_side_effects]
    doc: 1 if the operand is zero, else 0.
  - name: absolute_value
    extends: unary_arithmetic_instruction
    properties: [no_side_effects]
  - name: real_part
    extends: unary_arithmetic_instruction
    properties: [no_side_effects]
  - name: imaginary_part
    extends: unary_arithmetic_instruction
    properties: [no_side_effects]
  - name: reinterpret
    extends: unary_arithmetic_instruction
    properties: [no_side_effects]
    doc: The same bits, as another type of the same size.
  - name: convert
    extends: unary_arithmetic_instruction
    syntax: "operand as type when is_implicit; form cast(type, operand); type :="
    properties: [no_side_effects]
    doc: The operand's value as another type, by the rules of C.
    fields:
      - {name: is_implicit, kind: boolean, default: false, doc: The source did not write it.}
  - name: select_instruction
    short: select
    extends: instruction
    syntax: "form select(condition, if_true, if_false); type := if_true.type"
    properties: [no_side_effects]
    doc: Evaluates all three operands, and yields one of the last two.
    fields:
      - {name: condition, kind: own, class: instruction}
      - {name: if_true, kind: own, class: instruction}
      - {name: if_false, kind: own, class: instruction}
  - name: short_circuit_instruction
    short: short_circuit
    extends: instruction
    abstract: true
    syntax: "type := 'int'"
    doc: Takes any two scalars, evaluates the right one only if it matters, and gives 0 or 1.
    fields:
      - {name: left, kind: own, class: instruction}
      - {name: right, kind: own, class: instruction}
  - name: sc_and_instruction
    short: sc_and
    extends: short_circuit_instruction
    syntax: "&&"
    properties: [no_side_effects]
  - name: sc_or_instruction
    short: sc_or
    extends: short_circuit_instruction
    syntax: "||"
    properties: [no_side_effects]
  - name: sc_select_instruction
    short: sc_select
    extends: instruction
    syntax: "condition ? if_true : if_false; type := if_true.type"
    properties: [no_side_effects]
    doc: Evaluates the condition, then only the operand that it yields.
    fields:
      - {name: condition, kind: own, class: instruction}
      - {name: if_true, kind: own, class: instruction}
      - {name: if_false, kind: own, class: instruction}

  # Values and memory. Reading volatile or atomic storage is a side effect whatever the class says.

  - name: copy_instruction
    short: copy
    extends: instruction
    syntax: "form copy(operand); type := operand.type"
    properties: [no_side_effects]
    doc: Gives its operand to every destination.
    fields:
      - {name: operand, kind: own, class: instruction}
  - name: load_constant_instruction
    short: constant
    extends: instruction
    syntax: "real text; number value spelling; number value; form constant(value);
             type := 'int'"
    properties: [no_side_effects]
    doc: The constant is `bits` or `text` if either is present, and otherwise `value`.
    fields:
      - {name: value, kind: integer, big: true, default: 0}
      - {name: text, kind: string, optional: true,
         doc: "A real number in C's notation with no suffix, or `inf` or `nan`, perhaps after `-`.
               With a complex type it is the imaginary part."}
      - {name: bits, kind: bits, optional: true, doc: The bytes as the target stores them.}
      - {name: spelling, kind: string, optional: true,
         doc: "The literal as written, unless plain. Printers ignore one that disagrees."}
  - name: load_variable_instruction
    short: load_variable
    extends: instruction
    syntax: "bare symbol variable_symbol; bare symbol register_symbol; form load_variable(symbol);
             type := symbol.type"
    properties: [no_side_effects]
    doc: The value of a variable or register.
    fields:
      - {name: symbol, kind: ref, class: symbol}
  - name: load_address_instruction
    short: load_address
    extends: instruction
    syntax: "bare symbol procedure_symbol; &symbol; form load_address(symbol);
             type := '{symbol.type}*'"
    properties: [no_side_effects]
    doc: The address of a variable, procedure or label.
    fields:
      - {name: symbol, kind: ref, class: symbol}
  - name: load_instruction
    short: load
    extends: instruction
    syntax: "*address; type := address.type.target"
    properties: [no_side_effects, reads_memory]
    fields:
      - {name: address, kind: own, class: instruction}
  - name: store_instruction
    short: store
    extends: instruction
    syntax: "form store(address, value)"
    fields:
      - {name: address, kind: own, class: instruction}
      - {name: value, kind: own, class: instruction}
  - name: field_access_instruction
    short: field_access
    extends: instruction
    syntax: "form field_access(address, field); type := '{field.type}*'"
    properties: [no_side_effects]
    doc: From the address of a group, that of a field. A bit-field's may only be loaded or stored.
    fields:
      - {name: address, kind: own, class: instruction}
      - {name: field, kind: ref, class: field_symbol}
  - name: select_fields_instruction
    short: select_fields
    extends: instruction
    properties: [no_side_effects]
    doc: One result for each field, from the value of a group.
    fields:
      - {name: group, kind: own, class: instruction}
      - {name: fields, kind: ref, class: field_symbol, list: true}
  - name: set_fields_instruction
    short: set_fields
    extends: instruction
    properties: [no_side_effects]
    doc: The value of a group, with some fields replaced.
    fields:
      - {name: group, kind: own, class: instruction}
      - {name: fields, kind: ref, class: field_symbol, list: true}
      - {name: values, kind: own, class: instruction, list: true}
  - name: array_reference_instruction
    short: array_reference
    extends: instruction
    syntax: "form array_reference(address, index); type := '{address.type.target.element}*'"
    properties: [no_side_effects]
    doc: From the address of an array, that of an element.
    fields:
      - {name: address, kind: own, class: instruction}
      - {name: index, kind: own, class: instruction}
  - name: extract_elements_instruction
    short: extract_elements
    extends: instruction
    properties: [no_side_effects]
    doc: One result for each index, from the value of an array.
    fields:
      - {name: array, kind: own, class: instruction}
      - {name: indices, kind: own, class: instruction, list: true}
  - name: set_elements_instruction
    short: set_elements
    extends: instruction
    properties: [no_side_effects]
    doc: The value of an array, with some elements replaced.
    fields:
      - {name: array, kind: own, class: instruction}
      - {name: indices, kind: own, class: instruction, list: true}
      - {name: values, kind: own, class: instruction, list: true}
  - name: type_query_instruction
    short: type_query
    extends: instruction
    abstract: true
    fields:
      - {name: subject, kind: ref, class: type}
  - name: size_of_instruction
    short: size_of
    extends: type_query_instruction
    syntax: "form size_of(subject); type := 'unsigned long'"
    properties: [no_side_effects]
    doc: In bytes.
  - name: alignment_of_instruction
    short: alignment_of
    extends: type_query_instruction
    syntax: "form alignment_of(subject); type := 'unsigned long'"
    properties: [no_side_effects]
    doc: In bytes.
  - name: offset_of_instruction
    short: offset_of
    extends: instruction
    properties: [no_side_effects]
    doc: In bytes.
    fields:
      - {name: field, kind: ref, class: field_symbol}

  # Calls

  - name: call_instruction
    short: call
    extends: instruction
    syntax: "callee(arguments); type := callee.type.target.results | 'void'"
    doc: Its type is void if the procedure returns nothing.
    fields:
      - {name: callee, kind: own, class: instruction, doc: The address of the procedure.}
      - {name: arguments, kind: own, class: instruction, list: true}
  - name: return_instruction
    short: return
    extends: instruction
    syntax: "form return(values)"
    fields:
      - {name: values, kind: own, class: instruction, list: true}
  - name: va_instruction
    short: va
    extends: instruction
    abstract: true
    fields:
      - {name: list, kind: own, class: instruction, doc: The address of a `va_list`.}
  - name: va_start_instruction
    short: va_start
    extends: va_instruction
  - name: va_arg_instruction
    short: va_arg
    extends: va_instruction
  - name: va_copy_instruction
    short: va_copy
    extends: va_instruction
    fields:
      - {name: source, kind: own, class: instruction, doc: The address of a `va_list`.}
  - name: va_end_instruction
    short: va_end
    extends: va_instruction

  # Control

  - name: label_location_instruction
    short: label_location
    extends: instruction
    syntax: "form here(label)"
    doc: The one place of a label.
    fields:
      - {name: label, kind: ref, class: code_label_symbol}
  - name: jump_instruction
    short: jump
    extends: instruction
    syntax: "form goto(target)"
    fields:
      - {name: target, kind: ref, class: code_label_symbol}
  - name: jump_indirect_instruction
    short: jump_indirect
    extends: instruction
    fields:
      - {name: address, kind: own, class: instruction}
  - name: branch_instruction
    short: branch
    extends: instruction
    syntax: "form branch(condition, target)"
    doc: Jumps if the condition holds.
    fields:
      - {name: condition, kind: own, class: instruction}
      - {name: target, kind: ref, class: code_label_symbol}
  - name: multi_way_branch_instruction
    short: multi_way_branch
    extends: instruction
    doc: Jumps to the target whose range, from `lows` to `highs`, holds the value.
    fields:
      - {name: value, kind: own, class: instruction}
      - {name: otherwise, kind: ref, class: code_label_symbol}
      - {name: lows, kind: integer, big: true, list: true}
      - {name: highs, kind: integer, big: true, list: true}
      - {name: targets, kind: ref, class: code_label_symbol, list: true}
  - name: ssa_phi_instruction
    short: phi
    extends: instruction
    syntax: "form phi(values); type := values.type"
    properties: [no_side_effects]
    doc: The value that belongs to the node from which control came. Only at the start of a node.
    fields:
      - {name: values, kind: own, class: instruction, list: true}
      - {name: predecessors, kind: ref, class: cfg_node, list: true}
  - name: mark_instruction
    short: mark
    extends: instruction
    doc: Does nothing, and carries annotations.
