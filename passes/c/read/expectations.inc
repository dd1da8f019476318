/* Puts what the parser expected into words. This is the end of the generated parser, since only
 * there can its tables be asked. */

static bool allows(const yypcontext_t *context, yysymbol_kind_t token)
{
    yysymbol_kind_t allowed[YYNTOKENS];
    for (int i = yypcontext_expected_tokens(context, allowed, YYNTOKENS); i-- > 0;)
        if (allowed[i] == token)
            return true;
    return false;
}

/* Many tokens may be allowed at once, so the first of these that is stands for them all. */
static const char *expectation(const yypcontext_t *context)
{
    static const struct {
        yysymbol_kind_t token;
        const char *words;
    } summaries[] = {
        {YYSYMBOL_RETURN, "a statement"},          {YYSYMBOL_NUMBER, "an expression"},
        {YYSYMBOL_STATIC_ASSERT, "a declaration"}, {YYSYMBOL_TYPE_WORD, "a type"},
        {YYSYMBOL_IDENTIFIER, "a name"},
    };
    for (size_t i = 0; i < STY_COUNT(summaries); i++)
        if (allows(context, summaries[i].token))
            return summaries[i].words;
    for (const char *closer = ";)]}:"; *closer; closer++)
        if (allows(context, YYTRANSLATE((int)*closer)))
            return cr_token_words(*closer);
    for (yysymbol_kind_t token = 0; token < YYNTOKENS; token++)
        if (allows(context, token))
            return yysymbol_name(token);
    return "something else";
}

const char *cr_token_words(int token)
{
    return yysymbol_name(YYTRANSLATE(token));
}

static int yyreport_syntax_error(const yypcontext_t *context, cr_reader *r)
{
    cr_syntax_error(r, expectation(context), allows(context, YYSYMBOL_TYPE_WORD));
    return 0;
}

/* Syntax errors do not come here, which leaves only a full stack. */
static void cr_yyerror(const sty_position *at, cr_reader *r, const char *message)
{
    cr_error(r, *at, "the program is nested too deeply: %s", message);
}
