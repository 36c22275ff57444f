package resolve

// substitutionDepth bounds how far into type arguments a substitution goes.
const substitutionDepth = 4

// seenFrom adapts the type of a member to the receiver that it was found through.
func (r *Resolver) seenFrom(member, typ value) value {
	if member.receiver == nil {
		return typ
	}
	return r.substitute(typ, *member.receiver, substitutionDepth)
}

// substitute replaces "this" and type parameters by what they are for a receiver.
func (r *Resolver) substitute(v, receiver value, depth int) value {
	switch {
	case receiver.sort != instance || depth == 0:
	case v.self && v.sort == instance && r.inherits(receiver.symbol, v.symbol):
		receiver.super = false
		return receiver
	case v.self && v.sort == named && r.inherits(receiver.symbol, v.candidates[0]):
		return r.classOf(receiver)
	case v.sort == parameter:
		if argument := r.viewAs(receiver, v.symbol).argument(int(v.position)); argument.sort > unknown {
			return argument
		}
	case len(v.arguments) > 0:
		arguments := make([]value, len(v.arguments))
		for i, argument := range v.arguments {
			arguments[i] = r.substitute(argument, receiver, depth-1)
		}
		v.arguments = arguments
	}
	return v
}

// viewAs returns an instance as one of an ancestor, with that type's arguments.
func (r *Resolver) viewAs(v value, ancestor *symbol) value {
	if v.symbol == ancestor {
		return v
	}
	for _, base := range r.lineageOf(v.symbol).ancestors {
		if base.symbol == ancestor {
			return fillIn(base, v, substitutionDepth)
		}
	}
	return unknownValue
}

// fillIn replaces the parameters of an instance's own type by its arguments.
func fillIn(v, of value, depth int) value {
	if v.sort == parameter && v.symbol == of.symbol {
		if argument := of.argument(int(v.position)); argument.sort > unknown {
			return argument
		}
	} else if len(v.arguments) > 0 && depth > 0 {
		arguments := make([]value, len(v.arguments))
		for i, argument := range v.arguments {
			arguments[i] = fillIn(argument, of, depth-1)
		}
		v.arguments = arguments
	}
	return v
}
