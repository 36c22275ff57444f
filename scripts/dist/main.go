// Command dist gathers everything that an installation holds, and packs it as a
// tarball or copies it under a prefix. The Makefile runs it from the project's root.
//
// Usage: dist --bin DIR [--platform OS/ARCH] (--pack DIR | --install PREFIX) PACKAGE...
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"neuralmind/schema/cli"
)

// release is what to gather.
type release struct {
	// bin holds the programs, and hostBin a build of them that runs on this machine.
	bin, hostBin string
	system, arch string
	// packages are the programs' main packages.
	packages []string
	// packing is set for a tarball, which needs ONNX Runtime unless wordsAlone is set too.
	packing, wordsAlone bool
}

func (r release) name() string {
	return strings.Join([]string{"neuralmind", cli.Version, r.system, r.arch}, "-")
}

func main() {
	var r release
	flag.StringVar(&r.bin, "bin", "bin", "the `folder` of the programs")
	flag.StringVar(&r.hostBin, "host-bin", "bin", "a `folder` of programs that run here, to write the manual and completions")
	platform := flag.String("platform", runtime.GOOS+"/"+runtime.GOARCH, "the `OS/ARCH` that the programs are for")
	folder := flag.String("pack", "", "write a tarball and its checksum to this `folder`")
	prefix := flag.String("install", "", "install under this `prefix`")
	flag.BoolVar(&r.wordsAlone, "words-alone", false, "pack even without ONNX Runtime")
	flag.Parse()
	r.system, r.arch, _ = strings.Cut(*platform, "/")
	r.packages, r.packing = flag.Args(), *folder != ""
	if err := r.deliver(*folder, *prefix); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func (r release) deliver(folder, prefix string) error {
	if (folder == "") == (prefix == "") || len(r.packages) == 0 {
		return errors.New("give the programs' packages, and one of --pack and --install")
	}
	files, err := r.gather()
	if err != nil {
		return err
	}
	if prefix != "" {
		if err = files.install(prefix); err == nil {
			fmt.Println(installedIn(filepath.Join(prefix, "bin"), os.Getenv("PATH")))
		}
		return err
	}
	tarball, err := files.pack(folder, r.name())
	if err == nil {
		fmt.Println(tarball)
	}
	return err
}

// installedIn tells a newcomer where the programs are, and whether the shell will find them.
func installedIn(bin, path string) string {
	if slices.ContainsFunc(filepath.SplitList(path), func(folder string) bool { return filepath.Clean(folder) == bin }) {
		return "Installed in " + bin + `. Next, run "neuralmind init" in a project.`
	}
	return "Installed in " + bin + `. Add that folder to your PATH, then run "neuralmind init" in a project.`
}
