package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/access"
)

// opaque is the shape of a library's generic type, whose methods may return its arguments.
const opaque access.Path = "/opaque"

// underlying returns what a type such as "type Items []Item" is made of.
func (r *Resolver) underlying(v value) value {
	for hops := 0; v.sort == instance && v.symbol.Type != "" && isType(v.symbol) && hops < longestChain; hops++ {
		v = r.substitute(r.typeOf(v.symbol), v, substitutionDepth)
	}
	return v
}

// step applies a step that takes a part of a value.
func (r *Resolver) step(at *symbol, v value, step access.Step) value {
	if step == access.Arrow && v.sort == instance && r.membersOf(v.symbol, "operator->") != nil {
		return r.heldBy(value{receiver: &v}, r.membersOf(v.symbol, "operator->")[0])
	}
	if step == access.Await || step == access.Arrow {
		if v.is(access.Box) {
			return v.argument(0)
		}
		return v
	}
	if v = r.underlying(v); v.sort == outside {
		return outsideValue
	}
	if v.is(access.Func) && at.file.family.converts { // a loop over a function gets what that yields
		v = r.parametersOf(v.argument(1)).or(unknownValue)
		if step == access.Index {
			return v.argument(1)
		}
		return v.argument(0)
	}
	position, isPart := step.Number("/")
	switch {
	case v.is(access.Either):
		return r.firstKnown(v, func(one value) value { return r.step(at, one, step) })
	case v.sort == instance:
		return r.stepOfInstance(at, v, step)
	case v.sort != shaped || v.is(access.Func) || v.is(access.Object) || v.is(opaque):
		return unknownValue
	case isPart && v.is(access.Tuple):
		return v.argument(position)
	case v.is(access.Tuple):
		return shape(access.Either, v.arguments...)
	case v.is(access.Map) && step == access.Each && at.file.family.loopsOverPairs:
		return shape(access.Tuple, v.arguments...)
	case v.is(access.Map) && step == access.Index:
		return v.argument(1)
	case v.is(access.List) && step == access.Key && !at.file.family.converts:
		return outsideValue
	}
	return v.argument(0)
}

func (r *Resolver) stepOfInstance(at *symbol, v value, step access.Step) value {
	var result value
	switch step {
	case access.Enter:
		return r.step(at, r.special(at, v, "__enter__", "__aenter__"), access.Await)
	case access.Index:
		if at.file.family.indexesPointers && r.membersOf(v.symbol, "operator[]") == nil && !r.lineageOf(v.symbol).foreign {
			return v
		}
		result = r.special(at, v, "__getitem__", "offsetGet", "operator[]")
	case access.Each:
		if result = r.special(at, v, "__next__"); result.sort == unknown {
			if iterator := r.special(at, v, "__iter__", "__aiter__", "iterator", "GetEnumerator"); iterator.is(access.List) {
				result = iterator.argument(0)
			}
		}
	}
	if container := r.lineageOf(v.symbol).container; result.sort <= unknown && container.exists() {
		return r.step(at, r.substitute(container, v, substitutionDepth), step)
	}
	return result.or(unknownValue)
}

// firstKnown applies a step to each alternative, and returns the first result that is the project's.
func (r *Resolver) firstKnown(either value, apply func(value) value) value {
	const deepest = 3 // alternatives can hold each other
	w := r.current
	if w.alternatives == deepest {
		return unknownValue
	}
	w.alternatives++
	defer func() { w.alternatives-- }()
	result := outsideValue
	for _, one := range either.arguments {
		switch v := apply(r.settle(one)); v.sort {
		case absent, unknown:
			result = unknownValue
		case outside:
		default:
			return v
		}
	}
	return result
}

func isContainer(v value) bool { return v.is(access.List) || v.is(access.Map) || v.is(access.Box) }

// containerMember knows the members that the standard containers of many languages share.
func containerMember(v value, name string) value {
	element := v.argument(len(v.arguments) - 1)
	method := func(result value) value { return shape(access.Func, result) }
	switch name {
	case "get", "pop", "popleft", "shift", "at", "find", "findLast", "first", "last", "peek", "poll", "remove", "setdefault",
		"getOrDefault", "computeIfAbsent", "unwrap", "expect", "unwrap_or", "orElse", "orElseThrow", "result", "front", "back",
		"First", "FirstOrDefault", "Last", "Single":
		return method(element)
	case "filter", "slice", "copy", "clone", "concat", "reverse", "sort", "toSorted", "sorted", "iter", "iter_mut", "into_iter",
		"iterator", "stream", "toList", "as_ref", "as_mut", "take", "rev", "Where", "ToList", "ToArray", "OrderBy":
		return method(v)
	case "values", "values_mut":
		return method(shape(access.List, element))
	case "keys", "keySet":
		return method(shape(access.List, v.argument(len(v.arguments)-2)))
	case "items", "entries":
		return method(shape(access.List, shape(access.Tuple, v.argument(len(v.arguments)-2), element)))
	case "Value", "Result":
		return element
	}
	return shape(opaque)
}

// passedBy returns what a method of a container passes to a function.
func passedBy(container value, method string) value {
	element := container.argument(len(container.arguments) - 1)
	switch method {
	case "sort", "toSorted":
		return shape(access.Tuple, element, element)
	case "reduce", "fold":
		return shape(access.Tuple, unknownValue, element)
	case "catch":
		return unknownValue
	}
	return shape(access.Tuple, element)
}

// objectMember finds a member of a type or value that has no name.
func objectMember(object value, name string) value {
	for pair := range slices.Chunk(object.arguments, 2) {
		if pair[0].name == name && len(pair) == 2 {
			return pair[1].because(byType)
		}
	}
	return value{}
}
