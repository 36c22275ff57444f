package pipeline

// Option adds name=value to the stage, unless the value is empty.
func (s Stage) Option(name, value string) Stage { return s.If(value != "", name+"="+value) }

// Options adds name=value to the stage for each value.
func (s Stage) Options(name string, values []string) Stage { return s.And(Repeat(name, values)...) }

// Repeat spells name=value for each value.
func Repeat(name string, values []string) (args []string) {
	for _, value := range values {
		args = append(args, name+"="+value)
	}
	return args
}
