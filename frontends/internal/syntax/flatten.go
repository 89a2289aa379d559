package syntax

/*
#include <stdbool.h>
#include <stdint.h>

// The part of tree-sitter's C API used here. The binding links the library.
typedef struct { uint32_t context[4]; const void *id; const void *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);

typedef struct { uint32_t start, end, parent, after; uint16_t symbol, field; } record;

// flatten writes root's subtree to out in preorder and returns the number of records.
static uint32_t flatten(TSNode root, record *out, uint32_t room, uint32_t *deepest) {
	TSTreeCursor cursor = ts_tree_cursor_new(root);
	uint32_t count = 0, parent = 0, depth = 0;
	while (count < room) {
		TSNode node = ts_tree_cursor_current_node(&cursor);
		out[count] = (record){ts_node_start_byte(node), ts_node_end_byte(node), parent, count + 1,
			ts_node_symbol(node), ts_tree_cursor_current_field_id(&cursor)};
		count++;
		if (ts_tree_cursor_goto_first_child(&cursor)) {
			parent = count - 1;
			if (++depth > *deepest) *deepest = depth;
			continue;
		}
		while (depth > 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
			ts_tree_cursor_goto_parent(&cursor);
			out[parent].after = count;
			parent = out[parent].parent;
			depth--;
		}
		if (depth == 0) break;
	}
	ts_tree_cursor_delete(&cursor);
	return count;
}
*/
import "C"

import (
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// A record is one node of a tree laid out in preorder. It mirrors the C struct.
type record struct {
	start, end uint32
	parent     uint32
	after      uint32 // the index that follows this node's subtree
	symbol     uint16
	field      uint16
}

// flatten copies a tree into Go memory with one call into C. Walking it through
// the binding takes several calls per node, and longer than the parse itself.
func flatten(root *sitter.Node) (records []record, depth int) {
	node := *(*C.TSNode)(unsafe.Pointer(root)) // a sitter.Node starts with its TSNode
	records = make([]record, C.ts_node_descendant_count(node))
	var deepest C.uint32_t
	count := C.flatten(node, (*C.record)(unsafe.Pointer(&records[0])), C.uint32_t(len(records)), &deepest)
	return records[:count], int(deepest)
}
