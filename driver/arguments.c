/* Reads the command line of a subcommand, against its own options and those that several share. */
#include "driver.h"

#include <passes/plugin.h>
#include <stdlib.h>

enum { MOST_THREADS = 1024 };

static const sty_option input_options[] = {
    STY_OPTION(OPTION_FROM, "--from", NULL, "KIND",
               "the kind of the input, where no extension tells"),
    STY_OPTION(OPTION_SET, "--set", NULL, "PASS.KEY=VALUE",
               "an option of a pass, or of a kind such as c"),
    STY_OPTION(OPTION_JOINED, "-I", NULL, "DIR", "look for headers and Fortran modules in DIR"),
    STY_OPTION(OPTION_JOINED, "-D", NULL, "NAME[=VALUE]", "define a macro"),
    STY_OPTION(OPTION_JOINED, "-U", NULL, "NAME", "undefine a macro"),
    STY_OPTION(OPTION_INCLUDE, "-include", NULL, "FILE", "read FILE before the input"),
    STY_OPTION(OPTION_JOINED, "-std=", NULL, "STANDARD",
               "the edition of the language, such as c11"),
    STY_OPTION(OPTION_INCLUDE, "-isystem", NULL, "DIR", "look for system headers in DIR"),
    STY_OPTION(OPTION_INCLUDE, "-iquote", NULL, "DIR", "look for quoted headers in DIR"),
    STY_OPTION(OPTION_JOINED, "-O", NULL, "LEVEL", "preprocess as for this optimization"),
    STY_OPTION(OPTION_JOINED, "-m", NULL, "FEATURE", "preprocess for this machine, as in -mavx2"),
    STY_OPTION(OPTION_JOINED, "-fopenmp", NULL, NULL, "preprocess with OpenMP on"),
    STY_OPTION(OPTION_JOINED, "-pthread", NULL, NULL, "preprocess with threads on"),
};
static const sty_option load_option = STY_OPTION(
    OPTION_LOAD, "--load", NULL, "FILE", "a dialect (.yaml) or a plugin (.so); may be repeated");
static const sty_option help_option =
    STY_OPTION(OPTION_HELP, "-h", "--help", NULL, "show this help");

typedef STY_VECTOR(sty_option) option_table;

static option_table options_of(const driver_command *command)
{
    option_table table = {0};
    for (size_t i = 0; i < command->option_count; i++)
        STY_PUSH(&table, command->options[i]);
    for (size_t i = 0; command->reads_program && i < STY_COUNT(input_options); i++)
        STY_PUSH(&table, input_options[i]);
    if (command->reads_program || command->takes_load)
        STY_PUSH(&table, load_option);
    STY_PUSH(&table, help_option);
    return table;
}

void driver_print_help(sty_ion *out, const driver_command *command)
{
    sty_print(out, "usage: suif %s %s%s%s%s\n\n", command->name, command->operand,
              command->second_operand ? " " : "",
              command->second_operand ? command->second_operand : "",
              command->reads_program || command->takes_load ? " [OPTION]..." : "");
    driver_put_paragraph(out, command->details, 0, 0);
    sty_put(out, "\noptions:\n");
    option_table table = options_of(command);
    sty_print_options(out, table.items, table.count);
    STY_RELEASE(&table);
}

static bool take_operand(driver_call *call, const driver_command *command, const char *word)
{
    if (call->operand && command->reads_program) {
        /* A second operand comes after all the inputs. */
        const char *input = command->second_operand ? call->second_operand : word;
        if (input)
            STY_PUSH(&call->more_inputs, input);
        call->second_operand = word;
        return true;
    }
    if (call->operand && command->second_operand) {
        STY_NEED(call->doc, !call->second_operand, STY_NOWHERE,
                 "'%s' takes one %s, but got '%s' and '%s'", command->name, command->second_operand,
                 call->second_operand, word);
        call->second_operand = word;
        return true;
    }
    STY_NEED(call->doc, !call->operand, STY_NOWHERE, "'%s' takes one %s, but got '%s' and '%s'",
             command->name, command->operand, call->operand, word);
    call->operand = word;
    return true;
}

static bool take_once(const sty_option_parser *parser, const char **slot)
{
    STY_NEED(parser->doc, !*slot, STY_NOWHERE, "option '%s' is given twice", parser->option->name);
    *slot = parser->value;
    return true;
}

static bool take_threads(const sty_option_parser *parser, unsigned *threads)
{
    char *end = NULL;
    long count = strtol(parser->value, &end, 10);
    STY_NEED(parser->doc, !*end && count >= 1 && count <= MOST_THREADS, STY_NOWHERE,
             "-j takes a number of threads from 1 to %d, not '%s'", MOST_THREADS, parser->value);
    *threads = (unsigned)count;
    return true;
}

static bool take_steps(const sty_option_parser *parser, uint64_t *steps)
{
    char *end = NULL;
    long long count = strtoll(parser->value, &end, 10);
    STY_NEED(parser->doc, !*end && count >= 1, STY_NOWHERE,
             "--max-steps takes a number from 1 up, not '%s'", parser->value);
    *steps = (uint64_t)count;
    return true;
}

static bool take_option(driver_call *call, const sty_option_parser *parser)
{
    const sty_option *option = parser->option;
    STY_NEED(call->doc, !parser->value || *parser->value, STY_NOWHERE,
             "option '%s' needs a value (%s)", option->name, option->value);
    switch ((driver_option)option->id) {
    case OPTION_OUTPUT: return take_once(parser, &call->plan.output);
    case OPTION_FORMAT: return take_once(parser, &call->format);
    case OPTION_GRAPH: return take_once(parser, &call->graph);
    case OPTION_BRIEF: call->is_brief = true; break;
    case OPTION_IGNORE_COMMENTS: call->ignores_comments = true; break;
    case OPTION_ONLY: return take_once(parser, &call->plan.only);
    case OPTION_TO: return take_once(parser, &call->plan.to);
    case OPTION_COMPILE_COMMANDS: return take_once(parser, &call->plan.compile_commands);
    case OPTION_FROM: return take_once(parser, &call->plan.from);
    case OPTION_VIA_DISK: return take_once(parser, &call->folder);
    case OPTION_THREADS: return take_threads(parser, &call->plan.threads);
    case OPTION_REMARKS: return take_once(parser, &call->plan.remarks);
    case OPTION_REPORT: return take_once(parser, &call->plan.report);
    case OPTION_MAX_STEPS: return take_steps(parser, &call->execution.max_steps);
    case OPTION_TEST: return take_once(parser, &call->script);
    case OPTION_TIMEOUT: return take_once(parser, &call->timeout);
    case OPTION_TRACE: call->execution.traces = true; break;
    case OPTION_LIBRARY: STY_PUSH(&call->libraries, parser->value); break;
    case OPTION_EXPLAIN: call->plan.explains = true; break;
    case OPTION_PASS: STY_PUSH(&call->passes, parser->value); break;
    case OPTION_LOAD: STY_PUSH(&call->loads, parser->value); break;
    case OPTION_PIPELINE:
        STY_PUSH(&call->pipeline_files, call->passes.count);
        STY_PUSH(&call->passes, parser->value);
        break;
    case OPTION_AUTO: call->plan.adds_passes = true; break;
    case OPTION_VERIFY_EACH: call->plan.verifies_each = true; break;
    case OPTION_TIME_PASSES: call->plan.times_passes = true; break;
    case OPTION_REQUIRE: STY_PUSH(&call->required, parser->value); break;
    case OPTION_PRINT_AFTER: STY_PUSH(&call->watched, parser->value); break;
    case OPTION_SET: STY_PUSH(&call->settings, parser->value); break;
    case OPTION_JOINED:
        STY_PUSH(&call->preprocessor,
                 driver_keep(call,
                             sty_format("%s%s", option->name, option->value ? parser->value : "")));
        break;
    case OPTION_INCLUDE:
        STY_PUSH(&call->preprocessor, option->name);
        STY_PUSH(&call->preprocessor, parser->value);
        break;
    case OPTION_HELP: return false;
    }
    return true;
}

/* gcc's `-O` has no value in the next word, and its `-isystem` and `-iquote` may have one in
 * theirs. */
static int next_option(driver_call *call, const driver_command *command, sty_option_parser *parser)
{
    for (const char *word;
         command->reads_program && !parser->after_dashes && (word = *parser->rest);
         parser->rest++) {
        size_t size = strncmp(word, "-isystem", 8) == 0  ? 8
                      : strncmp(word, "-iquote", 7) == 0 ? 7
                                                         : 0;
        if (strcmp(word, "-O") != 0 && !(size > 0 && word[size] && word[size] != '='))
            break;
        STY_PUSH(&call->preprocessor, word);
    }
    if (!command->passes_words_on || !*parser->rest || strcmp(*parser->rest, "--") != 0)
        return sty_next_option(parser);
    call->passed_words = parser->rest + 1;
    return STY_OPTIONS_END;
}

bool driver_parse(driver_call *call, const driver_command *command, char *const *arguments)
{
    option_table table = options_of(command);
    sty_option_parser parser = sty_options_start(call->doc, table.items, table.count, arguments);
    bool going = true;
    for (int id; going && (id = next_option(call, command, &parser)) != STY_OPTIONS_END;) {
        if (id == OPTION_HELP)
            driver_print_help(&call->out, command);
        going = id == STY_POSITIONAL ? take_operand(call, command, parser.value)
                                     : id != STY_BAD_OPTION && take_option(call, &parser);
    }
    STY_RELEASE(&table);
    const char *missing = !call->operand && !call->plan.compile_commands ? command->operand
                          : !call->second_operand                        ? command->second_operand
                                                                         : NULL;
    return going &&
           STY_WANT(call->doc, !missing, STY_NOWHERE, "'%s' needs its %s; see 'suif %s --help'",
                    command->name, missing, command->name);
}

bool driver_load(driver_call *call)
{
    if (!suif_load_all(call->session, call->loads.items, call->loads.count))
        return false;
    for (size_t i = 0; i < call->pipeline_files.count; i++) {
        const char **word = &call->passes.items[call->pipeline_files.items[i]];
        *word = suif_load_pipeline_file(call->session, *word);
        if (!*word)
            return false;
    }
    return true;
}

const char *driver_keep(const driver_call *call, char *text)
{
    const char *kept = sty_intern(zot_lexicon(suif_session_context(call->session)), text);
    sty_free(text);
    return kept;
}

static const char *const *ended(driver_words *words)
{
    STY_PUSH(words, NULL);
    return words->items;
}

void driver_fill_plan(driver_call *call)
{
    call->plan.input = call->operand;
    call->plan.more_inputs = ended(&call->more_inputs);
    call->plan.passes = ended(&call->passes);
    call->plan.settings = ended(&call->settings);
    call->plan.preprocessor = ended(&call->preprocessor);
    ended(&call->loads);
    call->plan.required = ended(&call->required);
    call->plan.print_after = ended(&call->watched);
}

bool driver_plan(driver_call *call)
{
    driver_fill_plan(call);
    call->pipeline = suif_pipeline_new(call->session, &call->plan);
    return call->pipeline;
}
