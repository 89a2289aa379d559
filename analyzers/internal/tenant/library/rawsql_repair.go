package library

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/frontends/sql"
	"github.com/duda/duda/internal/base/text"
)

var (
	// placeholders has a group for each style: $1, ? or %s, and the three with names.
	placeholders = regexp.MustCompile(`'[^']*'|::\w+|\$(\d+)|(\?|%s)|(:)[a-zA-Z_]\w*|(%\()\w+\)s|(@)[a-zA-Z_]\w*|\{\w+: ?\w`)
	// drivers tells the style of a query that has no placeholder yet.
	drivers = []struct {
		sign  *regexp.Regexp
		style string
	}{
		{regexp.MustCompile(`= \$1\b|["']pg["']|jackc/pgx|lib/pq|asyncpg|\$(query|execute)RawUnsafe`), "$"},
		{regexp.MustCompile(`= %s|psycopg|django\.db|pymysql|MySQLdb`), "%s"},
		{regexp.MustCompile(`= \?|sqlite|mysql|gorm\.io|uptrace/bun|knex`), "?"},
	}
)

// repairSQL adds a comparison to the text, and its value to the arguments.
func (r *Reader) repairSQL(call *flow.Value, rendered rendering, arguments []*flow.Value, filter Filter) edits {
	end := filter.Query.WhereSpan.End
	placeholder, supply := "${"+filter.Value+"}", edits{}
	if !rendered.tagged {
		placeholder, supply = r.addArgument(call, rendered.text, end, arguments, filter)
	}
	name := filter.Column.Name
	if name != strings.ToLower(name) && strings.Contains(rendered.text, `"`) {
		name = `"` + name + `"`
	}
	if alias := filter.Source.Alias; len(filter.Query.Sources) > 1 && strings.Contains(rendered.text, `"`+alias+`"`) {
		name = `"` + alias + `".` + name
	} else {
		name = filter.qualified(name)
	}
	insertions := sql.AddCondition(rendered.text, filter.Query, name+" = "+placeholder)
	if supply == nil || insertions == nil {
		return nil
	}
	var changes edits
	for _, insertion := range insertions {
		change := r.insertSQL(call, rendered, insertion)
		if change == nil {
			return nil
		}
		changes = append(changes, change...)
	}
	return append(changes, supply...)
}

// insertSQL finds the place in the source of an offset in the text.
func (r *Reader) insertSQL(call *flow.Value, rendered rendering, insertion sql.Insertion) edits {
	holder, ok := rendered.pieceAt(insertion.Offset)
	if !ok { // just behind a substitution
		i := slices.IndexFunc(rendered.pieces, func(p piece) bool { return p.offset == insertion.Offset })
		if i < 0 || !rendered.tagged || !r.isPrivate(call, rendered.pieces[i].Value) {
			return nil
		}
		return r.insert(rendered.pieces[i].Node.Span.Start, insertion.Text)
	}
	if !r.isPrivate(call, holder.Value) {
		return nil
	}
	source, before := holder.Source(), holder.Name[:insertion.Offset-holder.offset]
	if quoted := strings.TrimLeft(source, "rfbu"); strings.HasPrefix(quoted, `"`) && !strings.HasPrefix(quoted, `"""`) {
		insertion.Text = strings.ReplaceAll(insertion.Text, `"`, `\"`)
	}
	if start := strings.Index(source, holder.Name); start >= 0 {
		return r.insert(holder.Node.Span.Start+start+len(before), insertion.Text)
	}
	// Escapes shift the offsets, so look for the shortest ending that occurs once.
	for length := 1; length <= min(len(before), 60); length++ {
		if ending := before[len(before)-length:]; strings.Count(source, ending) == 1 && strings.Count(holder.Name, ending) == 1 {
			return r.insert(holder.Node.Span.Start+strings.Index(source, ending)+length, insertion.Text)
		}
	}
	return nil
}

// isPrivate reports whether a string serves this call alone, so that no other
// is left without the new argument.
func (r *Reader) isPrivate(call, text *flow.Value) bool {
	if text.File != r.File {
		return false
	}
	if call.Node.Span.Contains(text.Node.Span) {
		return true
	}
	around := call.Frame.Node
	if around.Span.Contains(text.Node.Span) && around.Kind == code.Function {
		return !slices.ContainsFunc(r.trace.Calls, func(other *flow.Value) bool {
			return other != call && runsSQL(other) && slices.ContainsFunc(other.Items, func(argument *flow.Value) bool {
				return (argument.Kind == flow.Text || argument.Kind == flow.String) && argument.Has(func(v *flow.Value) bool { return v.Node == text.Node })
			})
		})
	}
	uses := regexp.MustCompile(`(export (?:const|let) )?\b`+regexp.QuoteMeta(text.Label)+`\b`).FindAllStringSubmatch(r.File.Source, -1)
	return text.Label != "" && len(uses) == 2 && uses[0][1]+uses[1][1] == "" && (r.File.Language != flow.Go || !isCapitalised(text.Label))
}

// addArgument returns a placeholder to put at an offset, and the edits that supply its value.
func (r *Reader) addArgument(call *flow.Value, statement string, offset int, arguments []*flow.Value, filter Filter) (string, edits) {
	style, total, before := placeholderStyle(statement, offset)
	if style == "" && total == 0 {
		style = r.driverStyle(call)
	}
	if total == 0 && style == "%s" && strings.Contains(statement, "%") {
		return "", nil // the driver reads percent signs once there are parameters
	}
	switch style {
	case "":
		return "", nil
	case "$":
		return "$" + strconv.Itoa(total+1), r.addPositional(call, arguments, total, total, filter.Value)
	case "?", "%s":
		return style, r.addPositional(call, arguments, before, total, filter.Value)
	}
	name := text.Snake(filter.Column.Name)
	placeholder, entry := style+name, strconv.Quote(name)+": "+filter.Value
	if style == "%(" {
		placeholder += ")s"
	}
	if r.File.Language == flow.TypeScript {
		entry = property(name, filter.Value)
	}
	switch {
	case len(arguments) == 0 && total == 0:
		return placeholder, r.appendItem(call.Node, "{"+entry+"}")
	case len(arguments) != 1 || !arguments[0].Node.Is(code.Object) || !call.Node.Span.Contains(arguments[0].Node.Span):
	case r.File.Language != flow.Go || r.TypeOf(arguments[0]).Name() == "map" || r.TypeOf(arguments[0]).Name() == "NamedArgs":
		return placeholder, r.addEntry(arguments[0].Node, name, entry)
	}
	return "", nil
}

// placeholderStyle also returns how many arguments the text takes, in all and before an offset.
func placeholderStyle(text string, offset int) (style string, total, before int) {
	for _, match := range placeholders.FindAllStringSubmatchIndex(text, -1) {
		switch first := text[match[0]]; {
		case first == '\'' || strings.HasPrefix(text[match[0]:], "::"):
			continue
		case first == '{':
			return "", 1, 0 // ClickHouse wants the value's type
		case first == '$':
			number, _ := strconv.Atoi(text[match[2]:match[3]])
			style, total = "$", max(total, number)
			continue
		}
		for group := 4; group < len(match); group += 2 {
			if match[group] >= 0 {
				style = text[match[group]:match[group+1]]
			}
		}
		if total++; match[0] < offset {
			before++
		}
	}
	return style, total, before
}

func (r *Reader) driverStyle(call *flow.Value) string {
	if r.File.Language == flow.Python && call.Item(0).Is(flow.Call) && call.Item(0).Name == "text" {
		return ":"
	}
	for _, driver := range drivers {
		if driver.sign.MatchString(r.File.Source) && (driver.style != "%s" || r.File.Language == flow.Python) {
			return driver.style
		}
	}
	return ""
}

// addPositional puts a value at a position among the total that a call is given.
func (r *Reader) addPositional(call *flow.Value, arguments []*flow.Value, position, total int, value string) edits {
	holder := call
	if i := slices.IndexFunc(call.Next, func(next *flow.Value) bool { return runners[next.Name] }); i >= 0 && words("prepare preparex").OccursIn(call.Name) {
		if holder = call.Next[i]; len(call.Next) > 1 && !has(call.Next, words("Close")) {
			return nil
		}
	}
	variadic := r.File.Language == flow.Go || holder != call || strings.HasSuffix(call.Name, "Unsafe") || strings.Contains(r.File.Source, "asyncpg")
	list, skip := holder.Node, len(holder.Items)-len(arguments)
	switch first := cmp.Or((&flow.Value{Items: arguments}).Item(0), &flow.Value{}); {
	case len(arguments) == 0 && total == 0 && !variadic:
		if call.Item(len(call.Items) - 1).Is(flow.Object) {
			return nil
		}
		return r.appendItem(list, "["+value+"]")
	case r.File.Language != flow.Go && first.Node.Is(code.List) && holder.Node.Span.Contains(first.Node.Span):
		list, skip = first.Node, 0
	case !variadic || skip < 0 || len(arguments) > 0 && holder.Item(skip) != first:
		return nil
	}
	if len(list.Items)-skip != total || slices.ContainsFunc(list.Items, func(item *code.Node) bool { return item.Kind == code.Spread }) {
		return nil
	}
	if position < total {
		return r.insert(list.Items[skip+position].Span.Start, value+", ")
	}
	return r.appendItem(list, value)
}
