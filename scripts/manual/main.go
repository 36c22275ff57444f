// Command manual writes the man pages and the commands page from what the programs say of themselves.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"neuralmind/schema/cli"
)

// driver is the program whose commands each get a page.
const driver = "neuralmind"

func main() {
	cli.Tool{Name: "manual", Verbs: []cli.Verb{{
		Summary: "Write the man pages and the commands page from the programs' declarations",
		Example: "go run ./scripts/manual --bin bin --man share/man/man1",
		New:     func() cli.Command { return new(manual) },
	}}}.Main()
}

type manual struct {
	Bin      string `long:"bin" value-name:"FOLDER" default:"bin" description:"Where the built programs are"`
	Man      string `long:"man" value-name:"FOLDER" description:"Write the man pages here"`
	Markdown string `long:"markdown" value-name:"FILE" description:"Write the commands page here"`
}

func (m *manual) Run(ctx context.Context, _ cli.IO) error {
	if m.Man == "" && m.Markdown == "" {
		return cli.Usagef("nothing to write; give --man or --markdown")
	}
	programs, err := describe(ctx, m.Bin)
	if err != nil {
		return err
	}
	if m.Markdown != "" {
		if err := os.WriteFile(m.Markdown, []byte(commandsPage(programs)), 0o644); err != nil {
			return err
		}
	}
	if m.Man == "" {
		return nil
	}
	if err := os.MkdirAll(m.Man, 0o755); err != nil {
		return err
	}
	for name, page := range manPages(programs) {
		if err := os.WriteFile(filepath.Join(m.Man, name), []byte(page), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// describe asks each program in bin for its declarations. The driver comes first.
func describe(ctx context.Context, bin string) ([]cli.Declaration, error) {
	entries, _ := os.ReadDir(bin) // a missing folder has no driver either
	var programs []cli.Declaration
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, driver) && !strings.HasPrefix(name, "nm-") || filepath.Ext(name) != "" {
			continue
		}
		path, err := filepath.Abs(filepath.Join(bin, name))
		if err != nil {
			return nil, err
		}
		var program cli.Declaration
		output, err := exec.CommandContext(ctx, path, "help", "--json").Output()
		if err == nil {
			err = json.Unmarshal(output, &program)
		}
		if err != nil {
			return nil, fmt.Errorf(`%s does not describe itself (%w); run "make build"`, path, err)
		}
		programs = append(programs, program)
	}
	if len(programs) == 0 || programs[0].Name != driver {
		return nil, fmt.Errorf(`%s is not in %s; run "make build"`, driver, bin)
	}
	return programs, nil
}
