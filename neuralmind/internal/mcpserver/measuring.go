package mcpserver

import "neuralmind/neuralmind/internal/measuring"

type benchmark struct{ common }

func (*benchmark) answer(c *call) (any, error) {
	var result passed
	err := c.run(&result, measuring.Benchmark, nil, c.project.Root)
	return result, err
}
