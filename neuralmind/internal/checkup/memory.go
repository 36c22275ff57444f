package checkup

import "neuralmind/neuralmind/internal/learned"

// checkMemory only warns, because everything but learning works without one.
func checkMemory(memory learned.State) check {
	const name = "Memory"
	if memory.Problem != "" {
		return check{name, warn, memory.Describe(), "mend that; until then search works, and nothing new is learned"}
	}
	return check{Name: name, Status: ok, Detail: memory.Describe() + "; history: " + memory.DescribeHistory()}
}
