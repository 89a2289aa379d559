package entry

import (
	"slices"
	"strings"

	"github.com/duda/duda/analyzers/internal/tenant/flow"
	"github.com/duda/duda/frontends/code"
	"github.com/duda/duda/internal/base/text"
)

// The names of the carriers. A request's get reads a header, and a context's a slot.
const (
	RequestCarrier  = "request"
	ResponseCarrier = "response"
	ContextCarrier  = "context"
)

// A Visit is one run of an entry point.
type Visit struct {
	*flow.Evaluator
	finder                     *Finder
	request, response, context *flow.Value
	// next is where the layer that is running hands the request on, if one is.
	next *handover
	// library answers the calls that a framework's own classes would.
	library func(call *flow.Value) *flow.Value
	// provided holds the results of dependencies, and injecting and queued count how deep those and jobs nest.
	provided          map[*flow.Value]*flow.Value
	injecting, queued int
}

// A handover is the end of one layer.
type handover struct {
	junction *flow.Junction
	used     bool
}

// Visit runs an entry point on an evaluator that was forked from the finder's.
func (f *Finder) Visit(e *flow.Evaluator, point *Point) *flow.Trace {
	defer func() { e.Intercept = nil }()
	return e.Run(point.File, func() *flow.Value {
		v := &Visit{Evaluator: e, finder: f, request: e.NewParameter(RequestCarrier, flow.Carrier),
			response: e.NewParameter(ResponseCarrier, flow.Carrier), context: e.NewParameter(ContextCarrier, flow.Carrier)}
		for _, carrier := range []*flow.Value{v.request, v.context} {
			for _, name := range []string{"req", "request", "Request", "raw"} {
				e.SetField(carrier, name, v.request)
			}
			for _, name := range []string{"res", "response", "Writer"} {
				e.SetField(carrier, name, v.response)
			}
		}
		e.SetField(v.context, "var", e.Slots())
		if slices.Contains(verbs, point.Method) && !strings.Contains(point.File.Path, "/routes/") { // a Remix action answers to several
			e.SetField(v.request, "method", e.NewString(point.Method))
		}
		e.SetPath(point.Path)
		e.Intercept = v.intercept
		return point.serve(v)
	})
}

var (
	requestAccessors = words("Request getRequest clone Clone")
	contextAccessors = words("Context UserContext switchToHttp getContext")
	// refusals end a request within a layer that need not hand it on.
	refusals = words("Abort AbortWithStatus AbortWithStatusJSON AbortWithError send redirect")
)

func (v *Visit) intercept(call *flow.Value) *flow.Value {
	if v.library != nil {
		if result := v.library(call); result != nil {
			return result
		}
	}
	if carrier := v.embeddedCarrier(call); carrier != nil {
		if call.Of = carrier; words("Get Set Locals")[call.Name] {
			return v.Send(carrier, call.Name, call.Items...)
		}
	}
	receiver := call.Of.Plain()
	switch name := call.Name; {
	case name == "ServeHTTP" && receiver != nil:
		if result := v.Call(receiver, call.Items...); result != nil {
			return result
		}
		return v.handOn(nil)
	case receiver != nil && v.finder.decorations[name] != nil && isFrom(routerLibrary(v.Evaluator, receiver), "fastify"):
		return v.Call(v.finder.decorations[name], call.Items...)
	case name == "create" && receiver != nil && receiver.Name == "GqlExecutionContext":
		return v.context
	case name == "Context" && receiver != nil && receiver.Role == flow.Input: // that of a gRPC stream
		return v.context
	case receiver == nil || receiver.Root().Role != flow.Carrier:
		return v.enqueue(call)
	case refusals[name] && v.next != nil && (receiver.Root() == v.response || call.File.Language == flow.Go):
		v.Stop()
	case receiver.Role != flow.Carrier:
	case requestAccessors[name]:
		return v.request
	case contextAccessors[name]:
		return v.context
	case name == "Response" || name == "getResponse":
		return v.response
	case name == "Next":
		return v.handOn(nil)
	}
	return nil
}

// handOn is what a layer calls to let the request through.
func (v *Visit) handOn([]*flow.Value) *flow.Value {
	if v.next != nil {
		v.next.used = true
		v.Arrive(v.next.junction, nil)
	}
	return &flow.Value{}
}

// layer runs middleware, and goes on from wherever it lets the request through: where
// it calls next, or where it ends if it need not call next, or was never seen to.
func (v *Visit) layer(mustHandOn bool, run func()) {
	if !v.Reachable() {
		return
	}
	outer := v.next
	v.next = &handover{junction: v.Open()}
	if run(); !mustHandOn || !v.next.used {
		if !v.Reachable() && !v.next.used {
			v.Rewind(v.next.junction)
		}
		v.Arrive(v.next.junction, nil)
	}
	v.Close(v.next.junction)
	v.next = outer
	v.EndLayer()
}

// demand runs a guard, and goes on where it returns something true.
func (v *Visit) demand(guard func() *flow.Value) {
	v.layer(false, func() {
		if verdict := guard(); verdict != nil {
			v.Assume(verdict, true)
		}
	})
}

// input returns a part of the request that its sender chose.
func (v *Visit) input(path ...string) *flow.Value {
	part := v.request
	for _, name := range path {
		part = v.Member(part, name)
	}
	return part
}

// keywords returns the path's parameters as the keyword arguments of a Python call.
func (v *Visit) keywords() *flow.Value {
	return &flow.Value{Kind: flow.Spread, Name: "**", Of: v.Validated(v.input("params"), v.NewString(v.Path()))}
}

// byType calls a function whose parameters say what they want: a carrier, or else input.
func (v *Visit) byType(function *flow.Value) *flow.Value {
	return v.supply(function, func(file *flow.File, parameter *code.Node) *flow.Value {
		return v.declared(file, parameter, flow.Input)
	})
}

// supply calls a function with carriers for the parameters that take one, and with what other makes of the rest.
func (v *Visit) supply(function *flow.Value, other func(*flow.File, *code.Node) *flow.Value) *flow.Value {
	target := firstOf(v.Callables(function))
	if target.Kind != flow.Function {
		return nil
	}
	file := target.Definition().File
	var arguments []*flow.Value
	for _, parameter := range flow.Parameters(target) {
		argument := map[string]*flow.Value{RequestCarrier: v.request, ResponseCarrier: v.response, ContextCarrier: v.context}[CarrierOf(v.Program, file, parameter)]
		if argument == nil {
			argument = other(file, parameter)
		}
		if parameter.Of.Is(code.Spread) {
			argument = &flow.Value{Kind: flow.Spread, Name: parameter.Of.Text, Of: argument}
		}
		arguments = append(arguments, argument)
	}
	return v.Call(function, arguments...)
}

func (v *Visit) declared(file *flow.File, parameter *code.Node, role flow.Role) *flow.Value {
	value := v.Declared(file, parameter)
	value.Role = role
	return value
}

// CarrierOf returns the name of the carrier that a parameter takes, or nothing.
func CarrierOf(program *flow.Program, file *flow.File, parameter *code.Node) string {
	t := flow.Type{File: file, Node: parameter.Type}.Core()
	name, found := t.Name(), program.Named(t)
	switch {
	case name == "" || name == "any":
		return map[string]string{"req": RequestCarrier, "request": RequestCarrier, "res": ResponseCarrier, "reply": ResponseCarrier, "ctx": ContextCarrier}[parameter.Text]
	case found.Node != nil && !strings.HasSuffix(name, "Context") && (file.Language == flow.Go || parameter.Text != "req" && parameter.Text != "request"):
		return ""
	case file.Language == flow.Go:
		return map[string]string{"Request": goRequest(found.Specifier), "ResponseWriter": ResponseCarrier, "Context": ContextCarrier, "Ctx": RequestCarrier}[name]
	case strings.HasSuffix(name, "Request") || name == "RequestEvent" || name == "IncomingMessage" || name == "H3Event":
		return RequestCarrier
	case strings.HasSuffix(name, "Response") || strings.HasSuffix(name, "Reply"):
		return ResponseCarrier
	case strings.HasSuffix(name, "Context") && found.Node == nil:
		return ContextCarrier
	}
	return ""
}

func goRequest(library string) string {
	if library == "net/http" {
		return RequestCarrier
	}
	return ""
}

// TakesRequest reports whether a function's declared parameters show that it serves a request.
func TakesRequest(program *flow.Program, file *flow.File, function *code.Node) bool {
	return function.Is(code.Function) && slices.ContainsFunc(function.Items, func(parameter *code.Node) bool {
		if parameter.Type == nil {
			return false
		}
		carrier := CarrierOf(program, file, parameter)
		library := program.Named(flow.Type{File: file, Node: parameter.Type}.Core()).Specifier
		return carrier == RequestCarrier || carrier == ContextCarrier && (isFrom(library, goModules...) || isFrom(library, koaModules...) || isFrom(library, honoModules...))
	})
}

var signInWords = words("auth authenticate authenticated jwt login passport bearer clerk permission")

// describe notes what runs before a handler. Only a library's layers are judged by their names.
func (f *Finder) describe(point *Point, layers ...*flow.Value) {
	for _, layer := range layers {
		name := spelling(layer)
		point.Before = append(point.Before, name)
		if len(f.Callables(layer)) > 0 {
			continue
		}
		point.SignedIn = point.SignedIn || slices.ContainsFunc(text.Words(name+" "+f.Library(layer)), func(word string) bool { return signInWords[word] })
		point.Operator = point.Operator || name == "IsAdminUser" || name == "staff_member_required"
	}
}

// spelling names a layer as the code does.
func spelling(layer *flow.Value) string {
	switch {
	case layer.Label != "":
		return layer.Label
	case layer.Kind == flow.Function && layer.Name == "" && layer.Frame != nil && layer.Frame.Name != "" && layer.Frame.Call != nil:
		return layer.Frame.Name
	case layer.Kind == flow.Call && layer.Of.Is(flow.Global):
		return layer.Of.Label + "." + layer.Name
	case layer.Name != "" && layer.Kind != flow.Operation:
		return layer.Name
	case layer.Kind == flow.Function:
		return "(inline)"
	}
	return text.Shorten(strings.Join(strings.Fields(layer.Source()), " "), 40)
}
