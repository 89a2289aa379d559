package entry

import (
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/project/symbols"
)

// gRPC, Connect, gqlgen and strict OpenAPI servers. Generated code registers their
// methods, so a method is known by its signature.
var goServices = &framework{language: flow.Go, file: (*Finder).goServices,
	marks: []string{"connect.Request[", "RequestObject)", "Request) (*", "Request,\n) (*", "Req) (*", "Empty) (*", "Server) error", "StreamingServer[", "Resolver) "}}

// fieldMethod is the Method of a GraphQL resolver for a field of an object.
const fieldMethod = "FIELD"

func (f *Finder) goServices(file *flow.File) {
	for _, unit := range Units(file) {
		n := unit.Node
		if n.Kind != code.Function || n.Of == nil || !isCapitalised(n.Text) || n.Item(0) == nil {
			continue
		}
		if method := f.serviceMethod(file, n); method != "" {
			point := f.add(f.goMethod(unit, method))
			point.Opaque = f.hasInterceptors()
		}
	}
}

func (f *Finder) serviceMethod(file *flow.File, n *code.Node) string {
	receiver := flow.Type{File: file, Node: n.Of.Type}
	if flow.TypeName(n.Items[0].Type) != "Context" {
		if stream := n.Items[len(n.Items)-1]; strings.HasSuffix(flow.TypeName(stream.Type), "Server") && f.isGRPCServer(receiver) {
			return "RPC"
		}
		return ""
	}
	if operation, ok := strings.CutSuffix(receiver.Name(), "Resolver"); ok && words("query mutation subscription")[operation] {
		return strings.ToUpper(operation)
	} else if ok && len(n.Items) > 1 && n.Items[1].Text == "obj" {
		return fieldMethod
	}
	if len(n.Items) != 2 && (len(n.Items) != 3 || flow.TypeName(n.Items[2].Type) != "ServerStream") {
		return ""
	}
	request := flow.Type{File: file, Node: n.Items[1].Type}
	switch {
	case strings.HasSuffix(request.Name(), "RequestObject"):
		return anyMethod
	case request.Name() == "Request" && request.Node.Is(code.Index), f.Definition(request).Node == nil && (f.isGRPCServer(receiver) || isNamedAsRPC(n, request)):
		return "RPC"
	}
	return ""
}

// isNamedAsRPC reports whether a method has the messages that protocol buffers' style gives one of its name.
func isNamedAsRPC(method *code.Node, request flow.Type) bool {
	response := method.Type.Item(0)
	return request.Name() == method.Text+"Request" && response != nil && flow.TypeName(response.Type) == method.Text+"Response"
}

func (f *Finder) isGRPCServer(receiver flow.Type) bool {
	class := f.Definition(receiver)
	return class.Node != nil && slices.ContainsFunc(symbols.Bases(class), func(base flow.Type) bool {
		return strings.HasPrefix(base.Name(), "Unimplemented") || strings.HasPrefix(base.Name(), "Unsafe")
	})
}

// hasInterceptors reports whether the project has layers for such methods. They
// choose what to check by the method's name at run time, which cannot be followed.
func (f *Finder) hasInterceptors() bool {
	if f.interceptors == flow.Maybe {
		f.interceptors = flow.AnswerOf(slices.ContainsFunc(interceptorNames, func(name string) bool {
			return len(slices.Collect(f.Mentioning(name))) > 0
		}))
	}
	return f.interceptors == flow.Yes
}

var interceptorNames = []string{"UnaryServerInfo", "UnaryFunc", "StrictMiddlewareFunc", "Directives", "GetSwagger"}
