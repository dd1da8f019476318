dialect: c
version: 1
doc: >
  C as it was written, on top of Standard SUIF, whose classes it uses wherever they mean the same.
  An lvalue is the instruction that would read it: `load_variable_instruction` for a name,
  `load_instruction` for `*p`, `c_member` or `c_subscript`, with the qualified type of the storage.
  Every conversion is present, as a `convert` marked implicit or a `c_decay`; types that differ
  only in names and outer qualifiers need none. `return`, `goto` and labels are Standard
  instructions, each alone in an `eval_statement`. The body of an `if`, loop or `switch` is a
  `statement_list`; a block there that declares something is one `scope_statement` in it, and a
  block that stands as a statement always is. Whatever a program declares is in the symbol tables:
  declarations only record where and how it was written, and printers supply those that are missing.
requires: [suif]
prefix: suif_c
header: suif/c_classes.h
first_id: 192
classes:
  # Types

  - name: c_function_type
    short: function_type
    extends: basic_procedure_type
    syntax: "form function(results, arguments); scope"
    properties: [behaves_as_base]
    doc: A function type with its parameters as written. Interned unless it has a scope.
    fields:
      - {name: names, kind: string, list: true, doc: "Empty, or one for each argument."}
      - {name: written, kind: ref, class: type, list: true,
         doc: "Empty, or each argument's type before arrays and functions became pointers."}
      - {name: void_result, kind: ref, class: type, optional: true,
         doc: "A result that is void under a typedef or qualifier."}
      - {name: scope, kind: own, class: symbol_table, optional: true,
         doc: "The parameters, in order, and their types; only when a type names one of them."}
  - name: c_parameter_array_type
    short: parameter_array_type
    extends: array_type
    properties: [behaves_as_base]
    doc: A parameter written with keywords in its brackets.
    fields:
      - {name: is_static, kind: boolean, default: false}
      - {name: is_const, kind: boolean, default: false}
      - {name: is_volatile, kind: boolean, default: false}
      - {name: is_restrict, kind: boolean, default: false}
  - name: c_typeof_type
    short: typeof_type
    extends: named_type
    syntax: "name none; label 'typeof({base})'"
    properties: [behaves_as_base]
    doc: It has no name. With no operand it is `typeof` of its base.
    fields:
      - {name: operand, kind: own, class: instruction, optional: true}
  - name: c_attributed_type
    short: attributed_type
    extends: named_type
    syntax: "name none; label '{base} attributed'"
    properties: [behaves_as_base]
    doc: It has no name, and carries the attributes written within a declarator or type name.
  - name: c_vector_type
    short: vector_type
    extends: data_type
    immutable: true
    syntax: "name none; label '{element}<{count}>'"
    doc: Stands for the attribute `vector_size`, which is not kept as an annotation.
    fields:
      - {name: element, kind: ref, class: type}
      - {name: count, kind: natural}

  # Declarations

  - name: c_declaration
    short: declaration
    extends: statement
    syntax: "form declare(specifier, declarators)"
    doc: One declaration, in a block or among a file's definitions. It may have no declarators.
    fields:
      - {name: specifier, kind: ref, class: type, doc: The type that every declarator starts from.}
      - {name: declarators, kind: own, class: c_declarator, list: true}
      - {name: storage, kind: enum, values: [none, typedef, extern, static, auto, register], default: none}
      - {name: defines_tag, kind: boolean, default: false,
         doc: "The body of the specifier's struct, union or enum stands here. A body that no
               declaration or field claims was written in an expression or a parameter list."}
      - {name: is_inline, kind: boolean, default: false}
      - {name: is_noreturn, kind: boolean, default: false}
      - {name: is_auto_type, kind: boolean, default: false}
      - {name: is_system, kind: boolean, default: false, doc: It stands in a system header.}
  - name: c_declarator
    short: declarator
    extends: szot
    syntax: "bare subject; form init(subject, initializer)"
    fields:
      - {name: subject, kind: ref, class: sto, doc: A symbol or a typedef.}
      - {name: type, kind: ref, class: type, optional: true,
         doc: "As written here, if that is not the subject's own type or base."}
      - {name: initializer, kind: own, class: value_block, optional: true, doc: Of an automatic variable.}
      - {name: is_definition, kind: boolean, default: false,
         doc: "The initializer of the subject's `variable_definition`, if any, stands here."}
      - {name: asm_name, kind: string, optional: true}
  - name: c_field_symbol
    short: field
    extends: field_symbol
    properties: [behaves_as_base]
    doc: A field whose declaration was not plain.
    fields:
      - {name: width_expression, kind: own, class: instruction, optional: true}
      - {name: defines_tag, kind: boolean, default: false, doc: As in a declaration.}
      - {name: shares_specifier, kind: boolean, default: false, doc: It followed a comma.}
  - name: c_parameter_symbol
    short: parameter
    extends: parameter_symbol
    properties: [behaves_as_base]
    doc: A parameter whose declaration was not plain.
    fields:
      - {name: written, kind: ref, class: type, optional: true, doc: Before it became a pointer.}
      - {name: is_register, kind: boolean, default: false}
      - {name: is_forward, kind: boolean, default: false,
         doc: "It is also declared ahead of the list, as `n` in `f(int n; char s[n], int n)`."}
  - name: c_function_specifiers
    short: specifiers
    extends: annote
    properties: [affects_meaning]
    doc: >
      On a procedure definition that was not plain. A plain one is a prototype, and says `static`
      just if its symbol is in the file's table. Parameters print from their symbols.
    fields:
      - {name: storage, kind: enum, values: [none, extern, static, auto], default: none}
      - {name: type, kind: ref, class: type, optional: true, doc: "As written, if not the symbol's."}
      - {name: is_inline, kind: boolean, default: false}
      - {name: is_noreturn, kind: boolean, default: false}
      - {name: is_old_style, kind: boolean, default: false}
      - {name: has_gnu89_inline, kind: boolean, default: false,
         doc: "Its `inline` was read by the rules of GNU C89, as if it had `gnu_inline`."}
  - name: c_attribute
    short: attribute
    extends: annote
    syntax: "form attribute(name, arguments)"
    properties: [affects_meaning]
    doc: >
      One attribute, on the declaration (among its specifiers), declarator, definition, group,
      enumeration, field, parameter, enumerator, label location, empty statement or attributed type
      where it was written. Its effect on layout is in that object's fields as well.
    fields:
      - {name: name, kind: string, doc: As written.}
      - {name: arguments, kind: own, class: instruction, list: true}
      - {name: form, kind: enum, values: [gnu, alignas], default: gnu,
         doc: "`_Alignas(type)` has an `alignment_of_instruction` for its argument."}
  - name: c_blank_line
    short: blank_line
    extends: annote
    syntax: "form blank_line"
    doc: >
      A blank line of the source. It comes before the comment or pragma that follows it among the
      annotations, or else before their owner.
  - name: c_word
    short: word
    extends: instruction
    syntax: "form c_word(text)"
    doc: An attribute's argument that names no symbol, such as `printf`.
    fields:
      - {name: text, kind: string}
  - name: c_symbol_name
    short: symbol_name
    extends: instruction
    doc: An attribute's argument that names a symbol, as in `cleanup(f)` and `alias("f")`.
    fields:
      - {name: symbol, kind: ref, class: symbol}
      - {name: is_quoted, kind: boolean, default: false}
  - name: c_static_assert
    short: static_assert
    extends: statement
    doc: In a block or among a file's definitions. One in a group is placed after its declaration.
    fields:
      - {name: condition, kind: own, class: instruction}
      - {name: message, kind: own, class: c_string_literal, optional: true}
      - {name: is_system, kind: boolean, default: false}
  - name: c_local_labels
    short: local_labels
    extends: statement
    doc: "`__label__`. The labels are in the table of the block."
    fields:
      - {name: labels, kind: ref, class: code_label_symbol, list: true}
  - name: c_nested_function
    short: nested_function
    extends: statement
    doc: Where a nested procedure was written.
    fields:
      - {name: definition, kind: own, class: procedure_definition}

  # Initializers. A scalar, a string or a whole group is an `expression_value_block`; a bare integer
  # literal that fits its type may be a `constant_value_block`.

  - name: c_initializer_list
    short: initializer_list
    extends: value_block
    syntax: "[items]"
    doc: >
      Each item is a designation, or the value of the member after the one before it. A braced list
      starts from zero; an elided one changes only the members that it gives.
    fields:
      - {name: items, kind: own, class: value_block, list: true}
      - {name: is_elided, kind: boolean, default: false, doc: The source has no braces for it.}
  - name: c_designation
    short: designation
    extends: value_block
    syntax: "form designate(value); type := value.type"
    doc: >
      One step of a designator, with the member's type. `.a.b = 1, 2` is a designation of `a` whose
      value is an elided list of a designation of `b` and of 2. Unnamed members have steps too.
    fields:
      - {name: value, kind: own, class: value_block}
      - {name: field, kind: ref, class: field_symbol, optional: true}
      - {name: first, kind: own, class: instruction, optional: true, doc: A constant index.}
      - {name: last, kind: own, class: instruction, optional: true, doc: The end of a range.}

  # Statements

  - name: c_for_statement
    short: for
    extends: loop_statement
    syntax: "form for(start, condition, step) {body}"
    fields:
      - {name: symbols, kind: own, class: symbol_table, optional: true}
      - {name: start, kind: own, class: statement, optional: true, doc: A declaration or an `eval_statement`.}
      - {name: condition, kind: own, class: instruction, optional: true}
      - {name: step, kind: own, class: instruction, optional: true}
  - name: c_switch_statement
    short: switch
    extends: statement
    syntax: "form switch(value) {body}"
    fields:
      - {name: value, kind: own, class: instruction}
      - {name: body, kind: own, class: cfo}
  - name: c_case_statement
    short: case
    extends: statement
    syntax: "form case(value, last)"
    doc: A label of the nearest switch, which stands before what it labels. With no value, `default`.
    fields:
      - {name: value, kind: own, class: instruction, optional: true}
      - {name: last, kind: own, class: instruction, optional: true, doc: The end of a range.}
  - name: c_break_statement
    short: break
    extends: statement
    syntax: "form break"
  - name: c_continue_statement
    short: continue
    extends: statement
    syntax: "form continue"
  - name: c_asm_statement
    short: asm
    extends: statement
    syntax: "form asm(text)"
    doc: In a block or among a file's definitions.
    fields:
      - {name: text, kind: string}
      - {name: outputs, kind: own, class: c_asm_operand, list: true}
      - {name: inputs, kind: own, class: c_asm_operand, list: true}
      - {name: clobbers, kind: string, list: true}
      - {name: labels, kind: ref, class: code_label_symbol, list: true}
      - {name: is_extended, kind: boolean, default: false, doc: It has a colon.}
      - {name: is_volatile, kind: boolean, default: false}
      - {name: is_inline, kind: boolean, default: false}
      - {name: is_goto, kind: boolean, default: false}
  - name: c_asm_operand
    short: asm_operand
    extends: szot
    fields:
      - {name: constraint, kind: string}
      - {name: value, kind: own, class: instruction}
      - {name: name, kind: string, optional: true}

  # Expressions

  - name: c_assign
    short: assign
    extends: instruction
    syntax: "=; type := target.type"
    fields:
      - {name: target, kind: own, class: instruction}
      - {name: value, kind: own, class: instruction, doc: Converted to the target's type.}
  - name: c_compound_assign
    short: compound_assign
    extends: instruction
    syntax: "target += value when operator = add; target -= value when operator = subtract;
             target *= value when operator = multiply; target /= value when operator = divide;
             target %= value when operator = remainder; target &= value when operator = and;
             target |= value when operator = or; target ^= value when operator = xor;
             target <<= value when operator = left_shift;
             target >>= value when operator = right_shift; type := target.type;
             operation_type := value.type"
    fields:
      - {name: operator, kind: enum,
         values: [add, subtract, multiply, divide, remainder, and, or, xor, left_shift, right_shift]}
      - {name: target, kind: own, class: instruction}
      - {name: value, kind: own, class: instruction, doc: Converted as an operand of the operator.}
      - {name: operation_type, kind: ref, class: type, doc: The type in which the operator works.}
  - name: c_increment
    short: increment
    extends: instruction
    syntax: "target++ when is_postfix, !is_decrement; target-- when is_postfix, is_decrement;
             ++target when !is_postfix, !is_decrement; --target when !is_postfix, is_decrement;
             type := target.type"
    fields:
      - {name: target, kind: own, class: instruction}
      - {name: is_decrement, kind: boolean, default: false}
      - {name: is_postfix, kind: boolean, default: false}
  - name: c_comma
    short: comma
    extends: instruction
    syntax: "form comma(left, right); type := right.type"
    properties: [no_side_effects]
    fields:
      - {name: left, kind: own, class: instruction}
      - {name: right, kind: own, class: instruction}
  - name: c_or_else
    short: or_else
    extends: instruction
    syntax: "type := right.type"
    properties: [no_side_effects]
    doc: "`left ?: right`. The left operand is tested before it is converted to the result's type."
    fields:
      - {name: left, kind: own, class: instruction}
      - {name: right, kind: own, class: instruction}
  - name: c_plus
    short: plus
    extends: unary_arithmetic_instruction
    syntax: "+"
    properties: [no_side_effects]
  - name: c_member
    short: member
    extends: instruction
    syntax: "base . field when !is_arrow; base -> field when is_arrow;
             field in base.type.target | base.type; type := field.type"
    properties: [no_side_effects, reads_memory]
    doc: "`base.field` or `base->field`. Unnamed members on the way have steps of their own."
    fields:
      - {name: base, kind: own, class: instruction}
      - {name: field, kind: ref, class: field_symbol}
      - {name: is_arrow, kind: boolean, default: false}
  - name: c_subscript
    short: subscript
    extends: instruction
    syntax: "base[index]; type := base.type.target"
    properties: [no_side_effects, reads_memory]
    fields:
      - {name: base, kind: own, class: instruction, doc: A pointer or a vector.}
      - {name: index, kind: own, class: instruction}
      - {name: is_swapped, kind: boolean, default: false, doc: "Written `index[base]`."}
  - name: c_address_of
    short: address_of
    extends: instruction
    syntax: "&; type := '{operand.type}*'"
    properties: [no_side_effects]
    doc: "`&` of anything but a variable's name, which is a `load_address_instruction`."
    fields:
      - {name: operand, kind: own, class: instruction}
  - name: c_decay
    short: decay
    extends: instruction
    syntax: "operand~; type := '{operand.type.element}*' | '{operand.type}*'"
    properties: [no_side_effects]
    doc: >
      An array or function used as a pointer. A function's name so used is a
      `load_address_instruction`.
    fields:
      - {name: operand, kind: own, class: instruction}
  - name: c_function_designator
    short: function_designator
    extends: instruction
    syntax: "type := symbol.type"
    properties: [no_side_effects]
    doc: A function's name under `&`, `sizeof` or `typeof`.
    fields:
      - {name: symbol, kind: ref, class: procedure_symbol}
  - name: c_enumerator_constant
    short: enumerator_constant
    extends: load_constant_instruction
    syntax: "bare enumerator; form c_enumerator_constant(enumerator); value := enumerator.value;
             type := enumerator.type"
    properties: [behaves_as_base]
    fields:
      - {name: enumerator, kind: ref, class: enumerator_symbol}
  - name: c_string_literal
    short: string
    extends: instruction
    syntax: "string value; type := 'char[{value#}]'"
    properties: [no_side_effects]
    doc: An array. `__func__` and its like are literals with that spelling.
    fields:
      - {name: value, kind: string, doc: "The elements, each low byte first, without the last zero."}
      - {name: prefix, kind: enum, values: [none, utf8, utf16, utf32, wide], default: none}
      - {name: spelling, kind: string, optional: true,
         doc: "The tokens as written, joined by spaces, unless that is the value in quotes,
               with only newlines, tabs, quotes and backslashes escaped.
               Printers ignore one that disagrees."}
  - name: c_compound_literal
    short: compound_literal
    extends: instruction
    syntax: "type := initializer.type"
    fields:
      - {name: initializer, kind: own, class: value_block}
      - {name: written, kind: ref, class: type, optional: true, doc: Before the initializer completed it.}
  - name: c_statement_expression
    short: statement_expression
    extends: instruction
    doc: Its value, unless void, is that of its last statement.
    fields:
      - {name: block, kind: own, class: scope_statement}
  - name: c_expression_query
    short: expression_query
    extends: instruction
    syntax: "form sizeof(operand) when query = size; type := 'unsigned long'"
    properties: [no_side_effects]
    doc: "`sizeof` or `__alignof__` of an expression. Only the size of a variable array evaluates it."
    fields:
      - {name: query, kind: enum, values: [size, alignment]}
      - {name: operand, kind: own, class: instruction}
  - name: c_generic_selection
    short: generic
    extends: instruction
    properties: [no_side_effects]
    doc: Only the chosen association is evaluated.
    fields:
      - {name: control, kind: own, class: instruction}
      - {name: associations, kind: own, class: c_generic_association, list: true}
  - name: c_generic_association
    short: association
    extends: szot
    fields:
      - {name: value, kind: own, class: instruction}
      - {name: type, kind: ref, class: type, optional: true, doc: Absent for `default`.}
      - {name: is_chosen, kind: boolean, default: false}
  - name: c_offsetof
    short: offsetof
    extends: instruction
    properties: [no_side_effects]
    fields:
      - {name: group, kind: ref, class: type}
      - {name: steps, kind: own, class: c_offsetof_step, list: true}
  - name: c_offsetof_step
    short: offsetof_step
    extends: szot
    doc: A field or an index. Unnamed members on the way have steps too.
    fields:
      - {name: field, kind: ref, class: field_symbol, optional: true}
      - {name: index, kind: own, class: instruction, optional: true}
  - name: c_builtin
    short: builtin
    extends: instruction
    syntax: "form builtin(name, arguments)"
    doc: >
      A builtin that no prototype describes, such as `__builtin_va_arg`, `__builtin_choose_expr`,
      `__atomic_load_n` or `__alignof__` of a type. It prints as a call. Others are calls of symbols
      whose origin is `builtin`.
    fields:
      - {name: name, kind: string}
      - {name: arguments, kind: own, class: instruction, list: true}
  - name: c_type_argument
    short: type_argument
    extends: instruction
    properties: [no_side_effects]
    doc: Its type, as an argument of a builtin.

  # Directives

  - name: c_include
    short: include
    extends: statement
    syntax: "form include(header)"
    doc: >
      The `#include` of a system header, among a file's definitions. The items that it brought
      follow it. Words in a string are separated by spaces.
    fields:
      - {name: header, kind: string, doc: What stands between the angle brackets.}
      - {name: settings, kind: string, list: true,
         doc: "The program's directives since the last include that headers depend on, each
               `define ...` or `undef ...`."}
      - {name: idle_settings, kind: string, default: "",
         doc: "In a file's first record, a line for each directive before it that none of the file's
               headers depends on. Those of a linked file may."}
      - {name: uses, kind: ref, class: sto, list: true,
         doc: What the program declared earlier and the header names.}
      - {name: names, kind: string, default: "", doc: The ordinary names that it declares or uses.}
      - {name: tags, kind: string, default: "", doc: The tags that it declares or uses.}
      - {name: macros, kind: string, default: "",
         doc: "The macros that it changes: `NAME`, `NAME(` for one with parameters, and `-NAME` for
               one that no longer has an effect."}
      - {name: definitions, kind: string, default: "",
         doc: "A line for each of those that starts with a small letter, as after `#define`."}
  - name: c_from_header
    short: from_header
    extends: annote
    properties: [affects_meaning]
    doc: On an item of a file that a `c_include` brought, if it has no field `is_system`.
  - name: c_pragma
    short: pragma
    extends: pragma_annote
    syntax: "form c_pragma(text, names)"
    properties: [behaves_as_base]
    doc: A pragma of a kind that names symbols, as those of OpenMP do.
    fields:
      - {name: names, kind: own, class: c_pragma_name, list: true, doc: In the order of the text.}
  - name: c_pragma_name
    short: pragma_name
    extends: szot
    syntax: "form names(subject, spelling, offset)"
    doc: A word of a pragma. Printers put the subject's name in its place.
    fields:
      - {name: subject, kind: ref, class: sto}
      - {name: spelling, kind: string}
      - {name: offset, kind: natural, doc: In bytes.}
      - {name: needs_declaration, kind: boolean, default: true,
         doc: False if the subject may be declared after the pragma.}
