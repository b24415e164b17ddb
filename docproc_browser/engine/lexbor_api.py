"""The part of lexbor's C API that selectolax does not wrap: parsing in chunks, and the stack of open elements."""

from docproc_browser.engine.native import open_extension

ffi, lib = open_extension(
    "selectolax",
    "lexbor",
    """
    typedef struct { intptr_t *items; size_t size, length; } Array;
    typedef struct { void *tokenizer, *document, *fragment, *form; Array *open_elements; } Tree;
    typedef struct { void *tokenizer; Tree *tree; } Parser;
    typedef struct { void *node[12]; int compat_mode; } Document;

    Parser *lxb_html_parser_create(void);
    unsigned lxb_html_parser_init(Parser *);
    void lxb_html_parser_clean(Parser *);
    void lxb_html_parser_scripting_set_noi(Parser *, bool);
    unsigned lxb_html_parse_chunk_prepare(Parser *, intptr_t);
    unsigned lxb_html_parse_chunk_process(Parser *, const char *, size_t);
    unsigned lxb_html_parse_chunk_end(Parser *);

    intptr_t lxb_dom_node_parent_noi(intptr_t);
    uintptr_t lxb_dom_node_tag_id_noi(intptr_t);
    void lxb_dom_node_remove_wo_events(intptr_t);
    void lxb_dom_node_insert_child_wo_events(intptr_t, intptr_t);
    """,
)

QUIRKS_MODE = 1
