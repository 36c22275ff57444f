// Command neuralmind-serve serves the page, and the driver's commands over HTTP.
package main

import (
	"neuralmind/neuralmind/internal/httpserver"
	"neuralmind/neuralmind/internal/launch"
	"neuralmind/schema/cli"
)

func main() {
	launch.Main(launch.Serve, func() cli.Command { return new(httpserver.Command) })
}
